package dev.roundhouse.spark.cache.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.model.CacheException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class Refusals {
    private Refusals() {}

    static void assertRefused(ThrowingCallable call, CacheException.Kind kind, String... reasons) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        CacheException.class,
                        refusal -> assertThat(refusal.kind()).isEqualTo(kind))
                .hasMessageContainingAll(reasons);
    }
}
