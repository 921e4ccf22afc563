package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.model.Settings;
import java.util.Set;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.AddConstraint;
import org.apache.spark.sql.catalyst.plans.logical.DropConstraint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.junit.jupiter.api.Test;

class KeyStatementsTest extends Statements {
    private final String regions = schema.replace("lake", "spark_catalog") + ".regions";

    @Test
    void declaresKeysUnderTheColumnsRealNames() {
        declare();
        assertThat(lines("SHOW KEYS"))
                .containsExactly(
                        schema + ".sales sales_region_fk FOREIGN KEY (region) REFERENCES " + regions + " (Code)",
                        regions + " regions_pk PRIMARY KEY (Code)");
        assertThat(column("SHOW KEYS ON SALES", "name")).containsExactly("sales_region_fk");
        refused(
                "ALTER TABLE sales ADD FOREIGN KEY (region) REFERENCES " + regions + " (code)",
                ALREADY_EXISTS,
                "sales_region_fk");
    }

    @Test
    void describesWhatABuildFoundOfAKey() {
        declare();
        fill();
        run("CACHE TABLE c USING parquet AS SELECT price, code FROM sales JOIN " + regions + " ON region = code");
        assertThat(describe("c").get("key")).contains("sales_region_fk", "does not hold");
        run("INSERT INTO " + regions + " VALUES ('n'), ('s')");
        run("REFRESH CACHE c");
        assertThat(describe("c").get("key")).endsWith("holds");
    }

    @Test
    void dropsKeysEvenOfDroppedTables() {
        declare();
        run("DROP TABLE " + regions);
        refused("ALTER TABLE sales DROP CONSTRAINT other", NOT_FOUND, "other");
        run("ALTER TABLE sales DROP CONSTRAINT IF EXISTS other");
        refused("ALTER TABLE " + regions + " DROP CONSTRAINT regions_pk", INVALID, "sales_region_fk");
        run("ALTER TABLE " + regions + " DROP CONSTRAINT regions_pk CASCADE");
        assertThat(run("SHOW KEYS")).isEmpty();
    }

    @Test
    void refusesWhatIsNoColumnOrNoTable() {
        refused("ALTER TABLE sales ADD CONSTRAINT k PRIMARY KEY (id)", INVALID, "It has (region, year, price)");
        assertThatThrownBy(() -> run("ALTER TABLE absent ADD PRIMARY KEY (id)")).hasMessageContaining("absent");
        run("CREATE VIEW " + regions + " AS SELECT * FROM sales");
        refused("ALTER TABLE " + regions + " ADD PRIMARY KEY (region)", NOT_SUPPORTED, "no view");
        assertThat(run("SHOW KEYS")).isEmpty();
    }

    @Test
    void asksForTheColumnsThatAKeyRefersTo() {
        for (String name : new String[] {"", "CONSTRAINT k"}) {
            assertThatThrownBy(
                            () -> run("ALTER TABLE sales ADD " + name + " FOREIGN KEY (region) REFERENCES " + regions))
                    .isInstanceOf(ParseException.class)
                    .hasMessageContaining("the columns that the key refers to");
        }
    }

    @Test
    void sparesTheKeysOfATableThatATemporaryViewHides() {
        run("ALTER TABLE sales ADD PRIMARY KEY (region)");
        run("CREATE TEMPORARY VIEW sales AS SELECT 1 AS region");
        assertThatThrownBy(() -> run("ALTER TABLE sales DROP CONSTRAINT sales_pk"))
                .hasMessageContaining("is a view");
        assertThat(run("SHOW KEYS")).hasSize(1);
    }

    @Test
    void leavesOtherConstraintsToSpark() throws ParseException {
        spark.conf().set("spark.sql.catalog.able", WithConstraints.class.getName());
        assertThat(parse("ALTER TABLE able.s.t ADD PRIMARY KEY (a)")).isInstanceOf(AddConstraint.class);
        assertThat(parse("ALTER TABLE able.s.t DROP CONSTRAINT k")).isInstanceOf(DropConstraint.class);
        assertThat(parse("ALTER TABLE sales ADD UNIQUE (region)")).isInstanceOf(AddConstraint.class);
        spark.conf().unset(Settings.LOCATION);
        assertThat(parse("ALTER TABLE sales ADD PRIMARY KEY (region)")).isInstanceOf(AddConstraint.class);
    }

    private LogicalPlan parse(String sql) throws ParseException {
        return spark.sessionState().sqlParser().parsePlan(sql);
    }

    private void declare() {
        run("CREATE TABLE " + regions + " (Code STRING) USING parquet");
        run("ALTER TABLE " + regions + " ADD PRIMARY KEY (CODE) RELY");
        run("ALTER TABLE sales ADD FOREIGN KEY (REGION) REFERENCES " + regions + " (code)");
    }

    /** No catalog on the class path keeps constraints. */
    public static final class WithConstraints extends DelegatingCatalogExtension {
        @Override
        public String name() {
            return "able";
        }

        @Override
        public Set<TableCatalogCapability> capabilities() {
            return Set.of(TableCatalogCapability.SUPPORT_TABLE_CONSTRAINT);
        }
    }
}
