package dev.roundhouse.router;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    @Test
    void listensOnLoopbackAloneAndEverywhereWhenManaged() {
        assertThat(CommandLine.parse(List.of("a.yaml")))
                .isEqualTo(new CommandLine(Path.of("a.yaml"), false, "127.0.0.1", null, 9080));
        assertThat(CommandLine.parse(List.of("--managed", "a.json")))
                .isEqualTo(new CommandLine(Path.of("a.json"), true, "0.0.0.0", null, 9080));
        assertThat(CommandLine.parse(List.of("a.yaml", "--bind", "::1")).bind()).isEqualTo("::1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a b              | Name one file
            --port 1         | Name one file
            a --managed b    | Name one file
            a --bnid x       | Unknown option --bnid
            a --bind         | --bind takes one value
            a --port 65536   | --port must be a number
            a --live-port 1  | --live-port needs --managed
            """)
    void explainsMisuse(String arguments, String message) {
        assertThatThrownBy(() -> CommandLine.parse(Splitter.on(' ').splitToList(arguments)))
                .hasMessageStartingWith(message)
                .hasMessageContaining("Usage:");
    }
}
