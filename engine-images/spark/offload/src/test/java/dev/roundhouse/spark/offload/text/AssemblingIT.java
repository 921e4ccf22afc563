package dev.roundhouse.spark.offload.text;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class AssemblingIT {
    private static final Input COUNT = Input.of("INT", "0", "1", "2", "7", "-1");
    private static final Input SHORT = Input.quoted("STRING", "", "a", " ,", "😀aé");
    private static final Input ARRAYS = Input.of("ARRAY<STRING>", "array()", "array('', NULL, 'b')");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Assembling.FAMILY);
    }

    @Test
    void concatenation() {
        engines.agreeOn(
                "(a || b || 'x', concat(), concat(a), 'x' || 'y', concat(c, c), concat(d, d, array(a)), reverse(a),"
                        + " reverse(d), concat_ws(a), concat_ws(a, b, NULL, b), concat_ws(a, d, b, d))",
                SHORT,
                SHORT,
                Input.BINARY,
                ARRAYS);
        engines.refuse("SELECT concat(" + "'a', ".repeat(120) + "'a')", "more than 120");
    }

    @Test
    void resultsMayBeLongerThanTrinosOwnFunctionsAllow() {
        engines.agreeOn(
                "(md5(repeat(a, 600000) || repeat('x', 600000)), md5(concat_ws(a, space(1100000), a)),"
                        + " md5(concat(CAST(repeat(a, 1100000) AS BINARY), X'FF')), repeat(left(a, 0), 2147483647))",
                Input.quoted("STRING", "é"));
    }

    @Test
    void elt() {
        Engines.inBothModes().agreeOn("(elt(a, b, 'x'), elt(a, X'00', X'01'))", COUNT, SHORT);
    }

    @Test
    void padding() {
        engines.agreeOn(
                "(lpad(a, b, c), rpad(a, b, c), lpad(a, b), rpad(a, b, ''), repeat(a, b), space(b))",
                Input.STRING,
                COUNT,
                SHORT);
        engines.agreeOn("(lpad(a, b, c), rpad(a, b, c), lpad(a, b))", Input.BINARY, COUNT, Input.BINARY);
    }

    @Test
    void charColumnsArePaddedButNeverCut() {
        // Spark pads only in a scan, and Iceberg has no CHAR, so a function stands for the scan.
        Metadata declared = Metadata.fromJson("{\"__CHAR_VARCHAR_TYPE_STRING\": \"char(3)\"}");
        engines.translate("SELECT 1");
        SparkSession.active()
                .sessionState()
                .functionRegistry()
                .createOrReplaceTempFunction(
                        "scanned",
                        arguments -> CharVarcharUtils.addPaddingForScan(
                                ((Attribute) arguments.head()).withMetadata(declared)),
                        "scala_udf");
        engines.agreeOn("scanned(a)", Input.STRING);
    }

    @Test
    void replacing() {
        engines.agreeOn(
                "(replace(a, b, c), replace(a, b), replace(a, '', c), translate(a, b, c))", Input.STRING, SHORT, SHORT);
        engines.giveUp("SELECT translate(a, 'a', chr(0)) FROM VALUES 'a' AS t(a)");
    }

    @Test
    void formatting() {
        engines.agreeOn(
                "(format_string('%s: %d%%s\\n%s', a, b, b > 0), printf('%s|%s', c, d), printf(''), printf('%%'))",
                SHORT,
                Input.of("BIGINT", "-1234567"),
                Input.quoted("DECIMAL(12,9)", "0", "0.000000012", "-1.5"),
                Input.quoted("FLOAT", "0.1", "1E7", "NaN"));
        for (String arguments :
                List.of("'%5d', 1", "'%d', 'a'", "'%s'", "'%', 1", "'%s', DATE '2020-01-01'", "'', 1")) {
            engines.refuse("SELECT printf(" + arguments + ")", "format");
        }
    }
}
