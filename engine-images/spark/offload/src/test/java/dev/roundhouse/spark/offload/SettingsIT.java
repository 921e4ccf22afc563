package dev.roundhouse.spark.offload;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsIT {
    @ParameterizedTest
    @CsvSource({
        "spark.sql.legacy.nullInEmptyListBehavior, true",
        "spark.sql.crossJoin.enabled, false",
        "spark.sql.optimizer.decorrelateInnerQuery.enabled, false"
    })
    void aChangedSettingKeepsAllOnSpark(String name, String value) {
        Engines.ansi(true).given("SET " + name + " = " + value).refuse("SELECT 1", name);
    }

    @Test
    void aSettingAtItsDefaultDoesNot() {
        Engines.ansi(true).given("SET spark.sql.legacy.sizeOfNull = true").agree("SELECT 1");
    }

    @Test
    void viewsAndFunctionsKeepTheirSettings() {
        String name = "spark.sql.legacy.castComplexTypesToString.enabled";
        Engines engines = Engines.ansi(true)
                .given(
                        "SET " + name + " = true",
                        "CREATE TEMPORARY VIEW old AS SELECT string(array(1, NULL)) AS a",
                        "CREATE TEMPORARY FUNCTION older() RETURNS TABLE (a STRING) RETURN SELECT string(array(1, NULL))",
                        "CREATE TEMPORARY FUNCTION oldest() RETURNS STRING RETURN string(array(1, NULL))",
                        "RESET " + name);
        engines.refuse("SELECT oldest()", "not translated");
        engines.refuse("SELECT (SELECT a FROM old)", name);
        engines.refuse("SELECT * FROM older()", name);
    }
}
