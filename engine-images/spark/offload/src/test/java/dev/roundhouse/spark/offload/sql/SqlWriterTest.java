package dev.roundhouse.spark.offload.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.GenericLiteral;
import io.trino.sql.tree.Identifier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SqlWriterTest {
    private static final SqlParser PARSER = new SqlParser();

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "'", "''", "\"", "\\", "\\+", "`", "--", "/*", "*/", ";", "\n", "\0", "?", "a", "c1", " ", "é",
                        "😀", "U&'", "\u2028")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "9", tries = 500)
    void textStaysText(@ForAll("texts") String text) {
        assertThat(((GenericLiteral) PARSER.createExpression(write(Build.text(text)))).getValue())
                .isEqualTo(text);
    }

    @Property(seed = "9", tries = 500)
    void aNameStaysAName(@ForAll("texts") String name) {
        assertThat(((Identifier) PARSER.createExpression(write(new Sql.Name(name, Type.BIGINT)))).getValue())
                .isEqualTo(name);
    }

    @Test
    void aTreeThatDoublesAtEachLevelIsCutShort() {
        Sql sql = Build.integer(1);
        for (int level = 0; level < 100; level++) {
            sql = sql.plus(sql);
        }
        assertThat(SqlWriter.write(sql, 10_000)).isEmpty();
    }

    @Test
    void bracketsStandOnlyWhereTheyCount() {
        Sql a = new Sql.Name("c1", Type.BIGINT);
        Sql sum = a.plus(a);
        assertThat(write(a.minus(sum)
                        .times(a.negate())
                        .plus(a.divide(a.times(a)))
                        .negate()))
                .isEqualTo("- ((c1 - (c1 + c1)) * - c1 + c1 / (c1 * c1))");
        assertThat(write(sum.lt(a)
                        .eq(sum.isNull())
                        .not()
                        .and(a.eq(a).or(a.eq(a).not().isNull()))))
                .isEqualTo("NOT (c1 + c1 < c1) = (c1 + c1 IS NULL) AND (c1 = c1 OR (NOT c1 = c1) IS NULL)");
    }

    @Test
    void twoSignsAreNoComment() {
        assertThat(write(Build.integer(-1).negate().negate())).doesNotContain("--");
    }

    private static String write(Sql sql) {
        return SqlWriter.write(sql, 1000).orElseThrow();
    }
}
