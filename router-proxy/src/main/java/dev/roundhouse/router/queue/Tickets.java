package dev.roundhouse.router.queue;

import dev.roundhouse.api.live.LiveChannel;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The paths at which clients poll waiting queries. They are sealed, so only a replica can make or read one. */
public final class Tickets {
    public static final String PATH_START = "/queue/";

    private static final int MAX_PATH_LENGTH = 512;

    private final LiveChannel channel;

    public Tickets(LiveChannel channel) {
        this.channel = channel;
    }

    /**
     * What a path says.
     *
     * @param holder the live address of the replica that had the query, absent on a router without peers
     * @param misses how many polls in a row have found the query on no replica
     */
    public record Ticket(String id, @Nullable String holder, int misses) {}

    public String path(Ticket ticket) {
        return PATH_START + Base64.getUrlEncoder().withoutPadding().encodeToString(channel.seal(ticket));
    }

    /** Takes the path as the client wrote it, not decoded. */
    public Optional<Ticket> read(String rawPath) {
        if (!rawPath.startsWith(PATH_START) || rawPath.length() > MAX_PATH_LENGTH) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    channel.open(Base64.getUrlDecoder().decode(rawPath.substring(PATH_START.length())), Ticket.class));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
