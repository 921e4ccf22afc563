package dev.roundhouse.spark.testing.ssb;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;

/**
 * Times the planning of the 13 queries, from text to physical plan, in a session without caches and in one with many.
 * These have the queries' own joins and sums, and fail to serve them only for lack of a column.
 *
 * <p>Its arguments are the numbers of caches and of rounds, and a file. There it writes a line for each query: the
 * name, and the median seconds without and with the caches.
 */
public final class PlanningProgram {
    private static final Set<String> OTHER_COLUMNS = ImmutableSet.of(
            "d_month",
            "d_dayofweek",
            "d_sellingseason",
            "d_holidayfl",
            "lo_shipmode",
            "lo_orderpriority",
            "lo_tax",
            "lo_linenumber");

    private PlanningProgram() {}

    public static void main(String[] arguments) throws IOException {
        int rounds = Integer.parseInt(arguments[1]);
        SparkSession root = start();
        SparkSession without = session(root, "none");
        SparkSession with = session(root, "many");
        new SsbData(0.001).statements("iceberg").forEach(without::sql);
        build(with, Integer.parseInt(arguments[0]));

        List<Times> all = SsbQuery.all().stream().map(Times::new).toList();
        for (int round = -rounds; round < rounds; round++) {
            for (Times times : all) {
                boolean withFirst = round % 2 == 0;
                double first = secondsToPlan(withFirst ? with : without, times.query());
                double second = secondsToPlan(withFirst ? without : with, times.query());
                if (round >= 0) {
                    times.with().add(withFirst ? first : second);
                    times.without().add(withFirst ? second : first);
                }
            }
        }
        Files.write(Path.of(arguments[2]), all.stream().map(Times::line).toList());
        root.stop();
    }

    private record Times(SsbQuery query, List<Double> without, List<Double> with) {
        Times(SsbQuery query) {
            this(query, new ArrayList<>(), new ArrayList<>());
        }

        String line() {
            return query.name() + " " + Quantiles.median().compute(without) + " "
                    + Quantiles.median().compute(with);
        }
    }

    private static SparkSession start() {
        return SparkSession.builder()
                .master("local[2]")
                .config(
                        "spark.sql.extensions",
                        "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions,"
                                + "dev.roundhouse.spark.cache.CacheExtensions")
                .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.lake.type", "hadoop")
                .config("spark.sql.catalog.lake.cache-enabled", "false")
                .config("spark.sql.catalog.lake.warehouse", folder("lake"))
                .config("spark.sql.defaultCatalog", "lake")
                .config("spark.sql.shuffle.partitions", "2")
                .getOrCreate();
    }

    private static SparkSession session(SparkSession root, String location) {
        SparkSession session = root.newSession();
        session.conf().set("spark.sql.cache.location", folder(location));
        session.sql("CREATE SCHEMA IF NOT EXISTS ssb");
        session.sql("USE ssb");
        return session;
    }

    private static void build(SparkSession session, int caches) {
        Flight[] flights = Flight.values();
        List<Set<String>> pairs = List.copyOf(Sets.combinations(OTHER_COLUMNS, 2));
        for (int number = 0; number < caches; number++) {
            String keys = "d_year, " + String.join(", ", pairs.get(number / flights.length));
            String query = flights[number % flights.length].sumBy("lineorder", keys);
            session.sql("CACHE TABLE other_%d USING parquet AS %s".formatted(number, query));
            checkState(!readsOnlySources(session.sql(query).queryExecution()), "No cache serves %s", query);
        }
    }

    private static double secondsToPlan(SparkSession session, SsbQuery query) {
        SparkSession.setActiveSession(session);
        long start = System.nanoTime();
        QueryExecution execution = session.sql(query.sql()).queryExecution();
        execution.executedPlan();
        double seconds = (System.nanoTime() - start) / 1e9;
        checkState(readsOnlySources(execution), "A cache serves %s", query.name());
        return seconds;
    }

    private static boolean readsOnlySources(QueryExecution execution) {
        return execution.optimizedPlan().collectLeaves().forall(leaf -> leaf instanceof DataSourceV2ScanRelation);
    }

    private static String folder(String name) {
        return Path.of(name).toAbsolutePath().toString();
    }
}
