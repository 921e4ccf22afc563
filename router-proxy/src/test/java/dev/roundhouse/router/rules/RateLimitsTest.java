package dev.roundhouse.router.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.router.Rule.RateLimit;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateLimitsTest {
    private final AtomicLong now = new AtomicLong(-5);
    private final RateLimits limits = new RateLimits(now::get, 100);

    @Test
    void allowsABurstAndThenTheRate() {
        Decision.Route route = route("r", 6, 2);
        assertThat(admitted(route, "ana")).isEqualTo(2);
        assertThat(limits.admit(route, "ana"))
                .contains("Rule r limits each user to 6 queries a minute. Try again in 10 s.");
        now.addAndGet(Duration.ofSeconds(9).toNanos());
        assertThat(admitted(route, "ana")).isZero();
        now.addAndGet(Duration.ofSeconds(2).toNanos());
        assertThat(admitted(route, "ana")).isOne();
        now.addAndGet(Duration.ofDays(1).toNanos());
        assertThat(admitted(route, "ana")).isEqualTo(2);
    }

    @Test
    void countsByRuleAndUserAcrossEdits() {
        assertThat(admitted(route("r", 6, null), "ana")).isEqualTo(6);
        assertThat(admitted(route("r", 6, null), "bob")).isEqualTo(6);
        assertThat(admitted(route("s", 6, null), "ana")).isEqualTo(6);
        assertThat(admitted(route("r", 8, null), "ana")).isEqualTo(2);
        assertThat(admitted(new Decision.Route("r", "a"), "ana")).isEqualTo(20);
    }

    @Test
    void keepsABoundedNumberOfUsers() {
        IntStream.range(0, 1000).forEach(i -> limits.admit(route("r", 1, null), "user" + i));
        assertThat(limits.size()).isBetween(1, 100);
    }

    private long admitted(Decision.Route route, String user) {
        return IntStream.range(0, 20)
                .filter(_ -> limits.admit(route, user).isEmpty())
                .count();
    }

    private static Decision.Route route(String rule, int rate, Integer burst) {
        return new Decision.Route(rule, "a", Map.of(), new RateLimit(rate, burst));
    }
}
