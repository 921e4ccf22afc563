package dev.roundhouse.e2e.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SqlTest {
    @Test
    void readsAStatementAsEditorsSaveIt() {
        assertThat(Sql.statement("\uFEFFSELECT ';';\r\n")).isEqualTo("SELECT ';'");
    }

    @Test
    void alignsColumnsToTheirWidestCell() {
        Table table = new Table(List.of("name", "key"), List.of(List.of("ALGERIA", "0"), List.of("", "17")));

        assertThat(table.format()).isEqualTo("""
                name     key
                -------  ---
                ALGERIA  0
                         17
                """);
    }
}
