package dev.roundhouse.api.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
    @Test
    void hidesASecretHoweverItIsQuoted() {
        assertThat(SecretMask.mask("Invalid value 'hunter2' or HUNTER2", List.of(" hunter2\r\n")))
                .isEqualTo("Invalid value '***' or ***");
        assertThat(SecretMask.mask("No such item: second", List.of("first, second")))
                .isEqualTo("No such item: ***");
    }

    @Test
    void leavesNothingOfSecretsThatOverlap() {
        assertThat(SecretMask.mask("<abcdef>", List.of("abcd", "cdef"))).isEqualTo("<***>");
    }

    @Test
    void passesOverABlankSecret() {
        assertThat(SecretMask.mask("must not be empty", List.of("", " "))).isEqualTo("must not be empty");
    }
}
