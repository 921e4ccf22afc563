package dev.roundhouse.router.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class MissedGroupsTest {
    private Instant now = Instant.EPOCH;
    private final MissedGroups missed = new MissedGroups(() -> now);

    @Test
    void aGroupIsForgottenSoonAfterItsLastQuery() {
        missed.note("once");
        missed.note("again");
        now = now.plus(MissedGroups.REMEMBERED_FOR);
        assertThat(missed.lately()).containsOnly("once", "again");
        missed.note("again");
        now = now.plusSeconds(1);
        assertThat(missed.lately()).containsOnly("again");
    }
}
