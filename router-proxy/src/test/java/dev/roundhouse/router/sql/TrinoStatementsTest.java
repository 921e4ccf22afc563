package dev.roundhouse.router.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.reflect.ClassPath;
import dev.roundhouse.router.rules.StatementFacts;
import dev.roundhouse.router.rules.TableName;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.trino.sql.tree.Execute;
import io.trino.sql.tree.ExecuteImmediate;
import io.trino.sql.tree.ExplainAnalyze;
import io.trino.sql.tree.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrinoStatementsTest {
    private static final TrinoStatements STATEMENTS = new TrinoStatements();
    private static final SqlSession SESSION = session("p=" + encode("DELETE FROM hr.pay WHERE a = ?"));

    @ParameterizedTest(name = "{3}")
    @CsvFileSource(resources = "statements.txt", delimiter = '|', quoteCharacter = '`')
    void findsTheFacts(String type, boolean writes, String tables, String sql) {
        StatementFacts.Analysed facts = analysed(sql, SESSION);
        assertThat(facts.type().name()).isEqualTo(type);
        assertThat(facts.writes()).isEqualTo(writes);
        assertThat(facts.tables())
                .map(TableName::toString)
                .containsExactlyInAnyOrderElementsOf(
                        tables == null ? List.of() : Splitter.on(' ').splitToList(tables));
    }

    /** A new parser's new statement needs a type, and a line in statements.txt that shows its targets. */
    @Test
    void everyKindOfStatementIsClassifiedAndHasACase() throws IOException {
        Set<Class<?>> kinds =
                ClassPath.from(Statement.class.getClassLoader())
                        .getTopLevelClasses(Statement.class.getPackageName())
                        .stream()
                        .<Class<?>>map(ClassPath.ClassInfo::load)
                        .filter(type -> Statement.class.isAssignableFrom(type) && type != Statement.class)
                        .collect(toSet());
        Set<Class<?>> classified = new HashSet<>(StatementTypes.classified());
        classified.addAll(Set.of(Execute.class, ExecuteImmediate.class, ExplainAnalyze.class));
        assertThat(classified).containsExactlyInAnyOrderElementsOf(kinds);

        BoundedParser parser = new BoundedParser();
        assertThat(cases().stream()
                        .<Class<?>>map(sql -> parser.parse(sql, budget()).getClass()))
                .containsAll(kinds);
    }

    @Test
    void leavesOpenWhatTheSessionLacks() {
        assertThat(analysed("SELECT * FROM t, s.u", new SqlSession(" ", null, List.of()))
                        .tables())
                .map(TableName::toString)
                .containsExactlyInAnyOrder("*.*.t", "*.s.u");
    }

    @Test
    void findsPropertiesThatTheStatementSets() {
        assertThat(analysed("WITH SESSION \"Query_Priority\" = 1, lake.x = 2 SELECT 1", SESSION)
                        .sessionProperties())
                .containsExactlyInAnyOrder("query_priority", "lake.x");
        assertThat(analysed("SET SESSION a = 1", SESSION).sessionProperties()).containsExactly("a");
        assertThat(STATEMENTS.lazily("SELECT session_id FROM t", SESSION).maySetProperties())
                .isFalse();
        assertThat(STATEMENTS.lazily("EXECUTE p USING 1", SESSION).maySetProperties())
                .isFalse();
    }

    @Test
    void readsTheHeaderAsTrinoDoes() {
        assertThat(onlyTable("EXECUTE q", "q=TABLE+a, r=TABLE+b,", " q = TABLE%20c"))
                .isEqualTo("c");
        assertThat(onlyTable("EXECUTE Q", "Q=TABLE+a,q=TABLE+b")).isEqualTo("a");
        assertThat(onlyTable("EXECUTE \"é ,\"", encode("é ,") + "=TABLE+a")).isEqualTo("a");
        assertThat(onlyTable("EXECUTE q", "q=" + encode(compress("TABLE a")))).isEqualTo("a");
        assertThat(reason("EXECUTE q", "q=TABLE+a,%71=TABLE+b")).contains("two prepared statements");
        assertThat(reason("EXECUTE q", "Q=TABLE+a")).isEqualTo("there is no prepared statement named q");
        assertThat(reason("EXECUTE q", "q=a=b")).contains("name=statement");
        assertThat(reason("EXECUTE q", "q=%zz")).contains("URL-encoded");
        assertThat(reason("EXECUTE q", "q=$zstd:AAAA")).contains("decompressed");
        assertThat(reason("EXECUTE q", "q=" + encode(compress(" ".repeat(5_000_000)))))
                .contains("5000000 bytes");
        assertThat(reason("EXECUTE q", "q=EXECUTE+q")).contains("more than 8 deep");
    }

    @Test
    void saysWhatItCannotAnalyse() {
        assertThat(reason("SELECT *\nFORM t")).startsWith("line 2:1: mismatched input 'FORM'");
        assertThat(reason("")).startsWith("line 1:1");
        assertThat(reason("TABLE a" + ".a".repeat(20_000))).contains("16 parts");
        assertThat(STATEMENTS.analyse("TABLE t", new SqlSession("c".repeat(2000), "s", List.of())))
                .isInstanceOf(StatementFacts.Unanalysable.class);
        assertThat(reason("TABLE a.b.c.d")).contains("a.b.c.d");
        assertThat(reason("SELECT '" + "x".repeat(1_000_000) + "'")).contains("1000000 characters");
        assertThat(reason("SELECT 1" + ",1".repeat(100_000))).contains("tokens");
        assertThat(reason("SELECT " + "(".repeat(10_000) + "1" + ")".repeat(10_000)))
                .contains("brackets nest");
        assertThat(reason("SELECT " + "NOT ".repeat(5000) + "a")).contains("levels deep");
        assertThat(reason("SELECT 1" + "+1".repeat(5000))).contains("levels deep");
    }

    @Test
    void analysesLongStatementsWithinTheLimits() {
        for (String sql : List.of(
                "SELECT * FROM t WHERE a IN (1" + ",1".repeat(10_000) + ")",
                "SELECT * FROM t WHERE a=1" + " OR a=1".repeat(3000),
                "TABLE t" + " UNION ALL TABLE t".repeat(900),
                "SELECT * FROM (".repeat(60) + "TABLE t" + ")".repeat(60))) {
            assertThat(onlyTable(sql)).isEqualTo("t");
        }
    }

    @Test
    void forgetsPredictionsBeforeTheyFillMemory() throws IOException {
        BoundedParser parser = new BoundedParser();
        Random random = new Random(1);
        List<String> wrappers = List.of(
                "(%s)",
                "f(%s)",
                "(SELECT %s)",
                "ARRAY[%s]",
                "(%s, 1)",
                "CAST(%s AS int)",
                "a[%s]",
                "f(x -> %s)",
                "(1 + %s)",
                "CASE WHEN a THEN %s END");
        int most = 0;
        for (int i = 0; i < 5000 && parser.rememberedConfigurations() >= most; i++) {
            most = parser.rememberedConfigurations();
            String expression = "1";
            for (int depth = 0; depth < 5; depth++) {
                expression = wrappers.get(random.nextInt(wrappers.size())).formatted(expression);
            }
            parser.parse("SELECT " + expression, budget());
        }
        assertThat(parser.rememberedConfigurations()).isLessThan(most);
        assertThat(most).isLessThanOrEqualTo(BoundedParser.MAX_CONFIGURATIONS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CALL system.runtime.kill_query('id')",
                "call/**/\"SYSTEM\" . Runtime.\"kill_query\"(message => 'no', query_id => U&'\\0069d')",
                "CALL kill_query('i' || CAST('d' AS varchar), 'no')",
                "EXECUTE IMMEDIATE U&'\\0043ALL kill_query(?, ?)' USING 'id', 'no'",
                "EXECUTE k USING 'no', 'id'"
            })
    void findsTheKilledQuery(String sql) {
        SqlSession session = new SqlSession(
                "system", "runtime", List.of("k=" + encode("CALL kill_query(message => ?, query_id => ?)")));
        assertThat(STATEMENTS.killedQuery(sql, session)).contains("id");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CALL kill_query('id')",
                "CALL system.runtime.kill_query()",
                "CALL (",
                "PREPARE k FROM CALL system.runtime.kill_query('id')",
                "SELECT 1"
            })
    void killsNothing(String sql) {
        assertThat(STATEMENTS.killedQuery(sql, SESSION)).isEmpty();
    }

    static List<String> cases() throws IOException {
        try (InputStream file = TrinoStatementsTest.class.getResourceAsStream("statements.txt")) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.contains("|"))
                    .map(line -> line.substring(line.lastIndexOf('|') + 1).trim())
                    .toList();
        }
    }

    static ParseBudget budget() {
        return new ParseBudget(new Semaphore(1));
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    static String compress(String text) {
        byte[] input = text.getBytes(UTF_8);
        ZstdCompressor compressor = ZstdCompressor.create();
        byte[] output = new byte[compressor.maxCompressedLength(input.length)];
        int length = compressor.compress(input, 0, input.length, output, 0, output.length);
        return "$zstd:" + Base64.getUrlEncoder().encodeToString(Arrays.copyOf(output, length));
    }

    private static SqlSession session(String... headers) {
        return new SqlSession("C", "S", List.of(headers));
    }

    private static String onlyTable(String sql, String... headers) {
        return Iterables.getOnlyElement(analysed(sql, session(headers)).tables())
                .table();
    }

    private static StatementFacts.Analysed analysed(String sql, SqlSession session) {
        return switch (STATEMENTS.analyse(sql, session)) {
            case StatementFacts.Analysed facts -> facts;
            case StatementFacts.Unanalysable failure -> throw new AssertionError(failure.reason());
        };
    }

    private static String reason(String sql, String... headers) {
        return ((StatementFacts.Unanalysable) STATEMENTS.analyse(sql, session(headers))).reason();
    }
}
