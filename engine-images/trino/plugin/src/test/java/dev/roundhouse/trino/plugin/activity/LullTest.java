package dev.roundhouse.trino.plugin.activity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.trino.spi.connector.CatalogSchemaTableName;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LullTest {
    private volatile Instant now = Instant.EPOCH;
    private final PinnedQueries pinned = new PinnedQueries(() -> now);
    private final Lull lull = new Lull(pinned, () -> now);

    @Test
    void comesUnderASteadyStreamOfLongQueries() {
        Map<Integer, String> placedAt = new HashMap<>();
        int second = 0;
        do {
            now = Instant.EPOCH.plusSeconds(++second);
            if (!pinned.isHolding()) {
                pass("query" + second);
                placedAt.put(second + 100, "query" + second);
            }
            pinned.forget(Set.of(placedAt.getOrDefault(second, "")));
        } while (!lull.advance(true, false) && second < 3600);

        assertThat(pinned.unplaced()).isEmpty();
        assertThat(pinned.isHolding()).isTrue();
    }

    @Test
    void letsTheHeldThroughBeforeTheNextWorkerHasItsTurn() {
        assertThat(lull.advance(true, false)).isTrue();
        assertThat(lull.advance(true, true)).isTrue();
        CompletableFuture<Void> held = hold();
        pinned.noteSelect("other", new CatalogSchemaTableName("system", "runtime", "nodes"));
        assertThat(lull.advance(true, true)).isFalse();

        assertThat(lull.advance(true, false)).isFalse();
        held.join();
        assertThat(lull.unplaced()).containsExactly("held");
    }

    @Test
    void neverHoldsAQueryAtItsSecondTable() {
        pass("join");
        pinned.hold();
        pass("join");
        assertThat(pinned.unplaced()).containsOnlyKeys("join");
    }

    @Test
    void endsIfTheWorkerIsStuck() {
        assertThat(lull.advance(true, false)).isTrue();
        now = now.plusSeconds(59);
        assertThat(lull.advance(false, true)).isFalse();
        assertThat(pinned.isHolding()).isTrue();
        now = now.plusSeconds(2);
        assertThat(lull.advance(false, true)).isFalse();
        assertThat(pinned.isHolding()).isFalse();
    }

    @Test
    void lapsesIfTheAgentIsStuck() {
        assertThat(lull.advance(true, false)).isTrue();
        CompletableFuture<Void> held = hold();
        now = now.plusSeconds(46);
        held.join();
        assertThat(lull.unplaced()).containsExactly("held");
    }

    private CompletableFuture<Void> hold() {
        CompletableFuture<Void> held = CompletableFuture.runAsync(() -> pass("held"), Thread::startVirtualThread);
        await().until(pinned::isAnyHeld);
        return held;
    }

    private void pass(String queryId) {
        pinned.noteSelect(queryId, new CatalogSchemaTableName("system", "runtime", "tasks"));
    }
}
