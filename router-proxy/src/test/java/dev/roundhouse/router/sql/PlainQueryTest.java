package dev.roundhouse.router.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.base.Splitter;
import dev.roundhouse.router.rules.StatementFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Whenever the shortcut answers, Trino's parser must accept the text and give the same facts. */
class PlainQueryTest {
    private static final SqlSession SESSION = new SqlSession("c", "s", List.of());
    private static final List<String> QUERIES = List.of(
            "SELECT DISTINCT a . b AS c , count ( * ) n , * FROM lake . \"HR\" . t x LEFT OUTER JOIN u ON a = 1 , v WHERE NOT a IS NOT NULL",
            "WITH t AS ( SELECT 1 FROM t ) , u AS ( SELECT 2 FROM t , v ) SELECT ( SELECT a FROM u ) FROM s . u ORDER BY ( SELECT 1 FROM t ) DESC LIMIT 5",
            "SELECT a FROM ( WITH t AS ( SELECT 1 ) SELECT a FROM t ) x JOIN t ON true UNION ALL SELECT - 1.5 FROM \"u$files\"",
            "SELECT sum ( DISTINCT a * 2 ) OVER ( PARTITION BY a , b ORDER BY c ) , coalesce ( a , 'x''y' ) FROM t GROUP BY 1 , a HAVING f ( ) > 0",
            "SELECT CASE WHEN a NOT LIKE 'x' THEN CAST ( a AS date ) ELSE NULL END WHERE a BETWEEN DATE 'x' AND b + INTERVAL '1' DAY",
            "SELECT 1 FROM t WHERE a NOT IN ( 1 , 2 ) OR EXISTS ( SELECT 1 FROM u ) AND ( a , b ) IN ( SELECT a || b FROM v )");
    private static final List<String> WORDS = Stream.concat(
                    QUERIES.stream().flatMap(Splitter.on(' ')::splitToStream),
                    Splitter.on(' ')
                            .splitToStream(
                                    "if nullif try format \"coalesce\" \"try\" \"\" ` ' \" -- /* */ /**/ \n ; ? @ & U& x 1e 1. .5 0x1 1_ 99999999999999999999 < > ! | % / $$ é year month hour data type timestamp double table unnest lateral recursive values except intersect inner right full asc"))
            .toList();

    private final BoundedParser parser = new BoundedParser();

    @Test
    void readsEverydayQueries() {
        assertThat(QUERIES).allSatisfy(sql -> assertThat(agrees(sql)).as(sql).isTrue());
    }

    @Test
    void agreesOnEveryKindOfStatement() throws IOException {
        assertThat(TrinoStatementsTest.cases().stream().filter(this::agrees)).isNotEmpty();
    }

    @Property(seed = "6", tries = 20)
    void agreesOnMutations(@ForAll Random random) {
        int answered = 0;
        for (int i = 0; i < 10_000; i++) {
            List<String> words =
                    new ArrayList<>(Splitter.on(' ').splitToList(QUERIES.get(random.nextInt(QUERIES.size()))));
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int at = random.nextInt(words.size() - 1);
                String word = WORDS.get(random.nextInt(WORDS.size()));
                switch (random.nextInt(4)) {
                    case 0 -> words.remove(at);
                    case 1 -> words.add(at, word);
                    case 2 -> words.set(at, word);
                    default -> words.set(at, words.get(at) + words.remove(at + 1));
                }
            }
            answered += agrees(String.join(" ", words)) ? 1 : 0;
        }
        assertThat(answered).isGreaterThan(500);
    }

    private boolean agrees(String sql) {
        Optional<StatementFacts> plain = PlainQuery.read(sql, SESSION);
        plain.ifPresent(facts -> assertThatCode(() -> assertThat(facts)
                        .isEqualTo(new Analysis(parser, TrinoStatementsTest.budget(), SESSION).facts(sql)))
                .as(sql)
                .doesNotThrowAnyException());
        return plain.isPresent();
    }
}
