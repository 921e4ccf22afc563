package dev.roundhouse.spark.cache.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.model.Query;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.junit.jupiter.api.Test;

class AccessTest extends Statements {
    @Test
    void tellsWhatEachStatementConcernsWithoutAnalysingIt() throws ParseException {
        run("CACHE LAZY TABLE c USING parquet AS TABLE sales");
        run("DROP TABLE sales");

        assertThat(access("CACHE TABLE d USING orc AS TABLE absent")).isEqualTo("writes jobs d [TABLE absent]");
        assertThat(access("CACHE LAZY TABLE d USING orc")).isEqualTo("writes d [SELECT * FROM d]");
        assertThat(access("REFRESH CACHE c")).isEqualTo("writes jobs c [TABLE sales]");
        assertThat(access("ALTER CACHE c COMMENT ''")).isEqualTo("writes c [TABLE sales]");
        assertThat(access("DROP CACHE c")).isEqualTo("writes c [TABLE sales]");
        assertThat(access("DROP CACHE IF EXISTS d")).isEqualTo("writes d []");
        assertThat(access("DESCRIBE CACHE c")).isEqualTo("c [TABLE sales]");
        assertThat(access("SHOW CACHES")).isEqualTo("[]");
        assertThat(access("ALTER TABLE t ADD FOREIGN KEY (a) REFERENCES u (b)"))
                .isEqualTo("writes [SELECT * FROM t, SELECT * FROM u]");
        assertThat(access("ALTER TABLE t DROP CONSTRAINT k")).isEqualTo("writes [SELECT * FROM t]");
        assertThat(access("SHOW KEYS ON t")).isEqualTo("[SELECT * FROM t]");
        assertThat(access("SHOW KEYS")).isEqualTo("any []");
        assertThat(access("RECOMMEND CACHES")).isEqualTo("jobs any []");
    }

    @Test
    void actsOnlyOnTheDefinitionThatWasChecked() throws ParseException {
        CacheCommand dropOfNothing = bind("DROP CACHE IF EXISTS c");
        run("CACHE LAZY TABLE c USING parquet AS SELECT region FROM sales");
        List<CacheCommand> checked = new ArrayList<>();
        for (String sql : List.of("REFRESH CACHE c", "ALTER CACHE c DISABLE REWRITE", "DESC CACHE c", "DROP CACHE c")) {
            checked.add(bind(sql));
        }
        run("DROP CACHE c");
        run("CACHE LAZY TABLE c USING parquet AS SELECT price FROM sales");

        for (CacheCommand command : checked) {
            assertThatThrownBy(() -> command.run(spark)).hasMessageContaining("was replaced");
        }
        dropOfNothing.run(spark);
        assertThat(lines("SHOW CACHES").getFirst()).startsWith(schema + ".c unbuilt demand true");
    }

    private String access(String sql) throws ParseException {
        Access access = bind(sql).access();
        return ((access.writes() ? "writes " : "")
                        + (access.runsJobs() ? "jobs " : "")
                        + (access.anyTable() ? "any " : "")
                        + access.name().map(name -> name + " ").orElse("")
                        + access.queries().stream().map(Query::sql).toList())
                .replace(schema + ".", "");
    }
}
