package dev.roundhouse.router.queue;

import dev.roundhouse.router.queue.Peers.PeerRequest;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves the queries of a replica that is stopping to one that is not. Its methods block. */
public final class HandOver {
    private static final Logger LOG = LoggerFactory.getLogger(HandOver.class);

    private final WaitingRoom room;
    private final Peers peers;

    HandOver(WaitingRoom room, Peers peers) {
        this.room = room;
        this.peers = peers;
    }

    /** Whether a client would lose its query if this replica exited now. */
    public boolean unfinished() {
        return room.owesAnswers();
    }

    /** Moves what it can. What stays goes on being served here. */
    public void attempt() {
        if (room.hasAnythingToMove()) {
            willingPeer().ifPresent(this::moveTo);
        }
    }

    /** Asking first keeps the line from standing still for a peer that is gone. */
    private Optional<String> willingPeer() {
        Promise<Optional<String>> first = Promise.promise();
        Future.join(peers.others().stream()
                        .map(peer -> offer(peer, List.of()).andThen(adopted -> {
                            if (adopted.result()) {
                                first.tryComplete(Optional.of(peer));
                            }
                        }))
                        .toList())
                .onComplete(_ -> first.tryComplete(Optional.empty()));
        return first.future().await();
    }

    private void moveTo(String peer) {
        long waiting = 0;
        for (List<HeldQuery> batch = room.beginMove(); !batch.isEmpty(); batch = room.beginMove()) {
            boolean adopted = offer(peer, batch).await();
            room.endMove(batch, adopted ? peer : null);
            if (!adopted) {
                break;
            }
            waiting += batch.stream().filter(query -> query.status().waits()).count();
        }
        if (waiting > 0) {
            LOG.info("Handed {} waiting queries to {}", waiting, peer);
        }
    }

    private Future<Boolean> offer(String peer, List<HeldQuery> batch) {
        return peers.call(peer, new PeerRequest(null, batch))
                .map(Peers.PeerReply::adopted)
                .otherwise(false);
    }
}
