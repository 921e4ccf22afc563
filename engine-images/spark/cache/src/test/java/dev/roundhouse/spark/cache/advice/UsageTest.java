package dev.roundhouse.spark.cache.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.model.Settings;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UsageTest {
    private static final String TOTALS = "SELECT shop, sum(units) AS units FROM sales GROUP BY shop";

    private final Shop shop = new Shop();

    @BeforeEach
    void createCache() {
        shop.run("CACHE TABLE totals USING parquet AS " + TOTALS);
    }

    @Test
    void onlyAStatementThatReadTheCacheToItsEndCounts() {
        shop.run("REFRESH CACHE totals FULL");
        shop.run("EXPLAIN " + TOTALS);
        shop.spark.sql(TOTALS).queryExecution().executedPlan();
        shop.spark.sql(TOTALS).toLocalIterator();
        assertThatThrownBy(() -> shop.run("SELECT raise_error(string(units)) FROM (" + TOTALS + ")"))
                .hasMessageContaining("USER_RAISED_EXCEPTION");
        assertThat(shop.hits()).isZero();
        assertThat(shop.history()).isEmpty();

        shop.run(TOTALS);

        Definition definition = shop.store().list().get(0).definition();
        assertThat(shop.hits()).isOne();
        assertThat(Usage.of(shop.store()).of(definition).lastHit()).isPresent();
        assertThat(Meters.of(definition).hits).hasValue(1);
        assertThat(shop.history()).isEmpty();
    }

    @Test
    void aStatementCountsOnceWithItsSubqueriesAndWrites() {
        String own = Shop.SCHEMA.substring("lake.".length());
        String[] statements = {
            "SELECT (SELECT sum(units) FROM sales)",
            TOTALS + " UNION ALL " + TOTALS,
            "CREATE TABLE copy AS " + TOTALS,
            "INSERT INTO copy " + TOTALS,
            "CREATE TABLE spark_catalog." + own + ".copy USING parquet AS " + TOTALS,
            "INSERT INTO spark_catalog." + own + ".copy " + TOTALS
        };
        int hits = 0;
        for (String statement : statements) {
            shop.run(statement);
            assertThat(shop.hits()).as(statement).isEqualTo(++hits);
        }
        shop.run("MERGE INTO copy USING (" + TOTALS + ") t ON copy.shop = t.shop WHEN MATCHED THEN DELETE");
        assertThat(shop.history()).as("what no cache could serve").isEmpty();
    }

    @Test
    void whatTheCacheDidNotServeStaysInTheHistory() {
        shop.run(TOTALS + " UNION ALL SELECT max(id), count(*) FROM shops");

        assertThat(shop.hits()).isOne();
        assertThat(shop.history().keySet()).singleElement().asString().contains("shops");
    }

    @Test
    void newSessionsAndOtherDriversAddUp() {
        SparkSession fresh = shop.spark.newSession();
        fresh.conf().set(Settings.LOCATION, shop.location);
        fresh.sql(TOTALS.replace("sales", Shop.SCHEMA + ".sales")).collect();
        shop.run("SELECT count(*) FROM shops");
        assertThat(shop.hits()).isOne();
        Ledger.of(shop.store()).save();

        // Spelt differently, the location has a store and a ledger of its own.
        Shop successor = new Shop("file:" + shop.location);
        assertThat(successor.store()).isNotSameAs(shop.store());
        successor.run(TOTALS);
        successor.run("SELECT count(*) FROM shops");
        assertThat(successor.hits()).isEqualTo(2);
        Ledger.closeAll();

        Shop third = new Shop("file://" + shop.location + "/.");
        assertThat(third.hits()).isEqualTo(2);
        assertThat(shop.hits()).isEqualTo(2);
        assertThat(third.history().values()).extracting(Tally::queries).containsExactly(2L);
    }

    @Test
    void aNewCacheOfTheSameNameStartsAtZero() {
        shop.run(TOTALS);
        assertThat(shop.hits()).isOne();

        shop.run("DROP CACHE totals");
        createCache();

        assertThat(QueryListener.read(shop.store()).hits().totals()).isEmpty();
    }
}
