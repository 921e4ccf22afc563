package dev.roundhouse.router.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssertAlternative;

final class Outcomes {
    private Outcomes() {}

    static ThrowableAssertAlternative<?> assertFails(Future<Identity> result, Class<? extends RuntimeException> type) {
        return assertThat(result)
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .havingCause()
                .isInstanceOf(type);
    }

    static ThrowableAssertAlternative<?> assertRefused(Future<Identity> result) {
        return assertFails(result, NotAuthenticatedException.class);
    }
}
