package dev.roundhouse.spark.cache.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final SparkSession spark = TestingSpark.session();

    @ParameterizedTest
    @CsvSource({
        "spark.sql.cache.queryRewrite, yes, boolean",
        "spark.sql.cache.inexactSums, 1, boolean",
        "spark.sql.cache.smallScanRows, many, long",
        "spark.sql.cache.smallScanRows, -1, number of rows",
        "spark.sql.cache.retention, 1h, static"
    })
    void aValueThatCannotTakeEffectIsRefused(String name, String value, String reason) {
        assertThatThrownBy(() -> spark.sql("SET " + name + " = " + value)).hasMessageContainingAll(name, reason);
    }

    @Test
    void sparkListsThePropertiesAndResetsThem() {
        Settings.register();
        Settings settings = new Settings(spark.sessionState().conf());
        spark.sql("SET spark.sql.cache.queryRewrite = FALSE");
        assertThat(settings.queryRewrite()).isFalse();
        spark.sql("RESET spark.sql.cache.queryRewrite");
        assertThat(settings.queryRewrite()).isTrue();

        assertThat(spark.sql("SET -v").collectAsList())
                .map(row -> row.getString(0) + " " + row.getString(1))
                .contains(
                        Settings.LOCATION + " " + settings.location().orElseThrow(),
                        Settings.RETENTION + " 24h",
                        Settings.QUERY_REWRITE + " true",
                        Settings.INEXACT_SUMS + " " + settings.inexactSums(),
                        Settings.SMALL_SCAN_ROWS + " " + settings.smallScanRows());
    }
}
