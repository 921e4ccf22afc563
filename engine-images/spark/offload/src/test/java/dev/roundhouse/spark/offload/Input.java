package dev.roundhouse.spark.offload;

import java.util.List;
import java.util.stream.Stream;

/** The values of one column, as Spark SQL that is cast to its type. Null is always among them. */
public record Input(String type, List<String> values) {
    public static final Input BOOLEAN = of("BOOLEAN", "true", "false");
    public static final Input TINYINT = of("TINYINT", "0", "1", "-1", "7", "127", "-128");
    public static final Input SMALLINT = of("SMALLINT", "0", "1", "-1", "300", "32767", "-32768");
    public static final Input INT = of("INT", "0", "1", "-1", "2", "-7", "46341", "2147483647", "-2147483648");
    public static final Input BIGINT = quoted(
            "BIGINT",
            "0",
            "1",
            "-1",
            "-7",
            "3037000500",
            "9007199254740993",
            "9223372036854775807",
            "-9223372036854775808");
    public static final Input FLOAT = quoted(
            "FLOAT", "0", "-0.0", "0.1", "-2.5", "16777217", "3.4028235E38", "1.4E-45", "NaN", "Infinity", "-Infinity");
    public static final Input DOUBLE = quoted(
            "DOUBLE",
            "0",
            "-0.0",
            "0.1",
            "-2.5",
            "1.005",
            "1E7",
            "9.3E18",
            "1.7976931348623157E308",
            "4.9E-324",
            "NaN",
            "Infinity",
            "-Infinity");
    public static final Input DECIMAL =
            quoted("DECIMAL(10,2)", "0", "0.01", "-0.5", "2.5", "-7.35", "99999999.99", "-99999999.99");
    public static final Input WIDE_DECIMAL = quoted(
            "DECIMAL(38,10)",
            "0",
            "0.0000000001",
            "-1.5",
            "3",
            "12345678901234567.1234567895",
            "9999999999999999999999999999.9999999999",
            "-9999999999999999999999999999.9999999999");
    public static final Input STRING = quoted(
            "STRING", "", " ", "a", "Ab cD", " 12 ", "-1.50", "a,b,,c", "it's", "50%_\\", "x\ty\n", "Straße İ", "日本😀");
    public static final Input BINARY = of("BINARY", "X''", "X'00'", "X'61'", "X'FF80'");
    public static final Input DATE = quoted(
            "DATE",
            "1970-01-01",
            "1969-12-31",
            "2000-02-29",
            "2021-01-03",
            "2023-03-31",
            "1582-10-10",
            "0001-01-01",
            "9999-12-31");
    public static final Input TIMESTAMP = quoted(
            "TIMESTAMP",
            "1970-01-01 00:00:00Z",
            "1969-12-31 23:59:59.999999Z",
            "2020-02-29 12:34:56.789012Z",
            "2021-03-14 10:00:00Z",
            "2021-11-07 08:30:00Z",
            "2021-11-07 09:30:00Z",
            "1850-06-01 00:00:00Z",
            "9999-12-31 23:59:59.999999Z");
    public static final Input TIMESTAMP_NTZ = quoted(
            "TIMESTAMP_NTZ",
            "1970-01-01 00:00:00",
            "1969-12-31 23:59:59.999999",
            "2020-02-29 12:34:56.789012",
            "2021-03-14 02:30:00",
            "2021-11-07 01:30:00",
            "0001-01-01 00:00:00",
            "9999-12-31 23:59:59.999999");

    public static Input of(String type, String... values) {
        return new Input(
                type, Stream.concat(Stream.of(values), Stream.of("NULL")).toList());
    }

    /** Each value is cast from this very text. */
    public static Input quoted(String type, String... texts) {
        return of(
                type,
                Stream.of(texts)
                        .map(text -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'")
                        .toArray(String[]::new));
    }
}
