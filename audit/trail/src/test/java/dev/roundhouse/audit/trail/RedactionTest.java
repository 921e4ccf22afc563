package dev.roundhouse.audit.trail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.audit.Batch;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.QueryRecord.Statement;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
    /** In each, what stands between « and » is the credential. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE CATALOG db USING postgresql WITH (\"connection-user\" = 'ana', \"connection-password\" = '«a b»')",
                "CREATE CATALOG s USING hive WITH (\"s3.aws-access-key\"='«abc»', \"s3.aws-secret-key\"='«it''s»', \"s3.region\"='eu')",
                "CREATE TABLE t USING jdbc OPTIONS (user 'ana', password '«a\\'b»')",
                "CREATE TABLE t USING jdbc OPTIONS (PASSWORD \"«a'b»\", dbtable \"x\")",
                "CREATE TABLE t OPTIONS ('password' /* why */ = '«x»', `fs.s3a.secret.key` '«y»')",
                "CREATE TABLE t OPTIONS (url 'jdbc:postgresql://db/x?user=ana&password=«1234»&ssl=true')",
                "CREATE TABLE t OPTIONS (url 'jdbc:sqlserver://db;password=«{a;b}»;encrypt=true')",
                "CREATE TABLE t OPTIONS (url 'host=db password = «abc» dbname=x')",
                "CREATE TABLE t OPTIONS (url 'jdbc:oracle:thin:ana/«tiger»@db:1521/x')",
                "SELECT * FROM parquet.`s3a://key:«se/cr@et»@bucket/path`",
                "SELECT 'https://a.blob/x?sv=1&sig=«abc%2F»&se=2'",
                "SET fs.azure.account.key.lake.dfs.core.windows.net = «two words==»",
                "/* set up */ set spark.hadoop.fs.s3a.secret.key=«abc/def»",
                "SET SESSION lake.api_key = '«abc»'",
                "CALL system.execute(query => 'ALTER USER ana IDENTIFIED BY ''«a''''b»''')",
                "EXECUTE IMMEDIATE 'SELECT 1 FROM users WHERE password = ''«, a»'' AND id = 1'",
                "EXECUTE IMMEDIATE 'SELECT 1 FROM users WHERE password = ?' USING «'abc'»",
                "SELECT map('accessToken', '«abc»', 'region', 'eu')",
                "SELECT '{\"clientSecret\": \"«a\\\"b»\", \"id\": 1}'",
                "SELECT \"{\\\"token\\\":\\\"«abc»\\\"}\"",
                "SELECT aes_decrypt(unbase64(c), '«0123456789abcdef»'), 'x' FROM t",
                "SELECT http('Bearer «abcdef123456»', '«AKIAABCDEFGHIJKLMNOP»', '«eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjM0.c2ln»')",
                "SELECT '-----BEGIN RSA PRIVATE KEY-----«\nMIIE\n-----END RSA PRIVATE KEY-----»'",
                "SELECT 1 FROM users WHERE password == '«abc»' OR pwd <=> '«def»' OR token NOT ILIKE '«ghi»'",
                "SELECT 1 FROM users WHERE password = md5(to_utf8('«abc»')) AND name = 'ana'",
                "SELECT 1 FROM sessions WHERE token IN ('«abc»', '«def»') AND name = 'ana'",
                "DECLARE VARIABLE api_key STRING DEFAULT '«abc»'",
                "EXECUTE IMMEDIATE 'SELECT 1 FROM users WHERE password = «:p»' USING «'abc' AS p»",
                "CREATE CATALOG s USING hive WITH (\"s3.sse.customer-key\" = '«abc»')",
                "SELECT 1 -- password: «hunter2»",
                "-- don't\nUPDATE users SET password = U&'«\\0041»' WHERE id = 1",
                "CREATE CATALOG db WITH (password = '«never closed»"
            })
    void masks(String marked) {
        Statement masked = redacted(marked.replaceAll("[«»]", "")).statement();

        assertThat(masked.sql()).isEqualTo(marked.replaceAll("(?s)«.*?»", "***"));
        assertThat(masked.altered()).isTrue();
        assertThat(redacted(masked.sql()).statement().sql()).isEqualTo(masked.sql());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT orderkey, 'x' FROM orders WHERE custkey = 7 AND clerk = 'Ann'",
                "SELECT token, 'x' FROM words WHERE token_type = 'noun' AND secretary = 'Ann'",
                "SELECT \"password\", \"name\" FROM a JOIN b ON a.token=b.token AND a.secret = b.secret",
                "SELECT 1 FROM users WHERE password = '' OR password IS NULL OR note = 'forgot my password' OR x = 'y'",
                "SELECT 'reset the token ' || name, 'https://example.com:8443/a@b' FROM passengers",
                "SELECT input_tokens \"in\" FROM calls WHERE total_tokens=0 AND (is_secret=false OR customer_key='a')",
                "SELECT 1 FROM a WHERE token IN (SELECT token FROM b WHERE kind = 'x') ORDER BY token, lower('y')",
                "SELECT 'Zoë 数据 😀'"
            })
    void leavesAlone(String sql) {
        assertThat(redacted(sql)).isEqualTo(Records.of("q", sql));
    }

    @Property(tries = 500, seed = "7")
    void nothingIsLeftOfAPasswordHoweverDeeplyItIsQuoted(
            @ForAll("passwords") String password, @ForAll @IntRange(max = 3) int depth) {
        String sql =
                "CREATE CATALOG db USING x WITH (a = 'b', \"connection-password\" = " + quoted(password) + ", c = 'd')";
        for (int level = 0; level < depth; level++) {
            sql = "EXECUTE IMMEDIATE " + quoted(sql);
        }

        assertThat(redacted(sql).statement().sql()).doesNotContain("§").contains("connection-password");
    }

    @Provide
    Arbitrary<String> passwords() {
        return Arbitraries.strings()
                .withChars("§§§'\"\\ ,);=-/*\n")
                .ofMinLength(1)
                .ofMaxLength(8);
    }

    @Property(tries = 3000, seed = "7")
    void anyTextCanBeMasked(@ForAll("scraps") List<String> scraps) {
        String sql = String.join("", scraps);
        Statement masked = redacted(sql).statement();

        assertThat(masked.altered()).isEqualTo(!masked.sql().equals(sql));
    }

    @Provide
    Arbitrary<List<String>> scraps() {
        return Arbitraries.of(
                        "password",
                        "aes_encrypt",
                        "USING",
                        " IN ",
                        "SET ",
                        "'",
                        "\"",
                        "\\",
                        "=",
                        "?",
                        "(",
                        ")",
                        " ",
                        ",",
                        ":",
                        "x")
                .list()
                .ofMaxSize(12);
    }

    @Test
    void aSecretIsMaskedInParametersPropertiesAndTheErrorThatQuotesIt() {
        Statement statement = new Statement(
                "EXECUTE login USING 'ana', 'hunter2'",
                "SELECT 1 FROM users WHERE name = ? AND password = ?",
                false,
                "SELECT",
                List.of(),
                null,
                null,
                null,
                Map.of("lake.token", "abc123", "query_priority", "1"));

        QueryRecord record = Redaction.of(Records.of("q", statement, "Cannot cast 'hunter2' or abc123"));

        assertThat(record.statement().sql()).isEqualTo("EXECUTE login USING ***");
        assertThat(record.statement().preparedSql()).isEqualTo(statement.preparedSql());
        assertThat(record.statement().sessionProperties())
                .isEqualTo(Map.of("lake.token", "***", "query_priority", "1"));
        assertThat(record.failure().message()).isEqualTo("Cannot cast '***' or ***");
    }

    @Test
    void aColumnWithASecretNameMayBeUsedAnyNumberOfTimes() {
        leavesAlone("SELECT " + "count(token), ".repeat(500) + "1 FROM words");
    }

    @Test
    void aTableThatIsNamedByItsUrlIsMasked() {
        List<String> tables = List.of("lake.auth.token", "spark_catalog.parquet.s3a://key:hunter2@bucket/x");
        Statement statement = new Statement("", null, false, null, tables, null, null, null, Map.of());

        assertThat(Redaction.of(Records.of("q", statement, null)).statement().tables())
                .containsExactly("lake.auth.token", "spark_catalog.parquet.s3a://key:***@bucket/x");
    }

    @ParameterizedTest
    @CsvSource({"😀", "token=\\'", "password", "'password /*'", "://a:", "aes_encrypt(", "token=f("})
    void aHugeStatementIsCutAndStillFitsAMessage(String piece) {
        QueryRecord record = redacted("x " + piece.repeat(1_000_000 / piece.length()));

        assertThat(record.statement().altered()).isTrue();
        assertThat(record.statement().sql().length()).isLessThan(101_000);
        assertThat(Batch.of(List.of(record)).records()).containsExactly(record);
    }

    @Test
    void theReasonForAnEngineLosesWhatTheStatementLost() {
        QueryRecord record = offloaded(
                "SELECT 1 FROM t WHERE password = 'hunter2'",
                new QueryRecord.Offload("Trino failed: Cannot cast 'hunter2' to INT", "translation", null));

        assertThat(record.route().offload())
                .isEqualTo(new QueryRecord.Offload("Trino failed: Cannot cast '***' to INT", "translation", null));
    }

    @Test
    void aTranslationKeepsNoLiteralAndNoMessage() {
        QueryRecord record = offloaded(
                "SELECT \"it's $1\" c1 FROM t WHERE c2 IN ('hunter2', 1234) OR c2 = 'cut",
                new QueryRecord.Offload(null, null, "origin"));

        assertThat(record.statement().sql())
                .isEqualTo("SELECT \"it's $1\" c1 FROM t WHERE c2 IN ('***', '***') OR c2 = '***'");
        assertThat(record.failure().message()).isEqualTo("See the record of query origin.");
    }

    private static QueryRecord offloaded(String sql, QueryRecord.Offload offload) {
        QueryRecord plain = Records.of("q", sql);
        return Redaction.of(new QueryRecord(
                plain.id(),
                plain.outcome(),
                plain.started(),
                plain.ended(),
                plain.client(),
                new QueryRecord.Route(null, null, null, null, null, null, "trino", null, offload),
                plain.statement(),
                new QueryRecord.Failure("INVALID_CAST_ARGUMENT", "Not a date: hunter2"),
                plain.usage()));
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static QueryRecord redacted(String sql) {
        return Redaction.of(Records.of("q", sql));
    }
}
