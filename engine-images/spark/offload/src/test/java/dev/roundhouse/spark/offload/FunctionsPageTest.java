package dev.roundhouse.spark.offload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.translate.Entry;
import dev.roundhouse.spark.offload.translate.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** With {@code -Droundhouse.generate=true}, writes the page before it compares it. */
class FunctionsPageTest {
    private static final String OPENING = """
            # What runs on Trino

            <!-- `make generate` writes this page from the allow-list. -->

            A read is [offloaded](offload.md) only if all of it is listed here. The last column names the uses that stay on
            Spark all the same. Where it says "gives up", the query starts on Trino, and moves to Spark if such a value turns up.

            The types are `BOOLEAN`, the integers, `FLOAT`, `DOUBLE`, `DECIMAL`, `STRING` in the default collation, `BINARY`,
            `DATE`, `TIMESTAMP`, `TIMESTAMP_NTZ`, `VOID`, year-month and day-time intervals, and arrays, maps and structs of these.
            """;

    @Test
    void thePageListsTheAllowList() throws IOException {
        StringBuilder page = new StringBuilder(OPENING);
        for (Family family : Translator.FAMILIES) {
            page.append("\n## %s\n\n| Translated | Left to Spark |\n|---|---|\n".formatted(family.title()));
            for (Entry entry : family.entries()) {
                page.append("| %s | %s |\n"
                        .formatted(cell(entry.names()), cell(entry.limits()))
                        .replace("  |", " |"));
            }
        }
        Path file = Path.of(System.getProperty("roundhouse.root"), "docs/offload-functions.md");
        if (Boolean.getBoolean("roundhouse.generate")) {
            Files.writeString(file, page);
        }
        assertThat(file)
                .as("%s is stale: run `make generate`", file)
                .usingCharset(UTF_8)
                .hasContent(page.toString());
    }

    private static String cell(String text) {
        return text.replace("|", "\\|");
    }
}
