package dev.roundhouse.router.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.router.manifest.InvalidManifestException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRangesTest {
    @ParameterizedTest
    @CsvSource({
        "10.1.0.0/16, 10.1.255.255, 10.2.0.0",
        "10.0.0.128/25, 10.0.0.255, 10.0.0.127",
        "10.0.0.1, ::ffff:10.0.0.1, 10.0.0.2",
        "0.0.0.0/0, 255.0.0.1, ::1",
        "::/0, ::1, 10.0.0.1",
        "fc00::/7, fdff::1, fe00::",
        "::ffff:10.0.0.0/104, 10.9.9.9, 11.0.0.0"
    })
    void contains(String range, String inside, String outside) {
        AddressRanges ranges = AddressRanges.parse("field", List.of(range));
        assertThat(ranges.contains(AddressRanges.address(inside).orElseThrow())).isTrue();
        assertThat(ranges.contains(AddressRanges.address(outside).orElseThrow()))
                .isFalse();
        assertThat(ranges.contains(null)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "10.1",
                "010.0.0.1",
                "256.0.0.0",
                "10.0.0.0/",
                "10.0.0.0/-1",
                "::/129",
                "::1%lo",
                "::ffff:1.0.0.0/8"
            })
    void refuses(String range) {
        assertThatThrownBy(() -> AddressRanges.parse("field", List.of(range)))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageContainingAll("field: ", range);
    }
}
