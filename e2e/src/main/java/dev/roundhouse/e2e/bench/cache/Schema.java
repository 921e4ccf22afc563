package dev.roundhouse.e2e.bench.cache;

import static com.google.common.base.Preconditions.checkState;

import dev.roundhouse.spark.testing.SparkProcess;
import dev.roundhouse.spark.testing.ssb.SsbData;
import dev.roundhouse.spark.testing.ssb.SsbQuery;
import dev.roundhouse.spark.testing.tpch.Answer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables of one scale, through a connection that rewrites and one that does not. */
record Schema(String name, Connection rewriting, Connection plain) implements AutoCloseable {
    static final String CATALOG = "lake";

    /** How a plan shows that it reads an Iceberg table. A cache's files are read by another operator. */
    private static final String SOURCE_SCAN = "BatchScan " + CATALOG + ".";

    /** One query's equal answers. */
    record Pair(Answer cached, Answer plain) {
        /** A sum over no rows is NULL. */
        boolean isEmpty() {
            return plain.rows().isEmpty() || plain.rows().equals(List.of("null"));
        }
    }

    /** Generates the tables that are missing. */
    static Schema open(SparkProcess driver, SsbData data) throws SQLException {
        Schema schema = new Schema(
                "scale_" + String.valueOf(data.scale()).replace('.', '_'),
                driver.connect("bench"),
                driver.connect("bench", Map.of("sessionProperties", "spark_sql_cache_queryRewrite:false")));
        for (Connection connection : List.of(schema.rewriting, schema.plain)) {
            connection.setCatalog(CATALOG);
            connection.setSchema(schema.name);
        }
        System.out.println("Preparing the tables at scale " + data.scale());
        schema.execute("CREATE SCHEMA IF NOT EXISTS " + schema.name);
        for (String statement : data.statements("iceberg")) {
            schema.execute(statement);
        }
        return schema;
    }

    /** Gives the seconds that it took. */
    double execute(String sql) throws SQLException {
        long start = System.nanoTime();
        try (Statement statement = rewriting.createStatement()) {
            if (statement.execute(sql)) {
                values(statement.getResultSet(), 1);
            }
        }
        return (System.nanoTime() - start) / 1e9;
    }

    List<String> column(String sql, String name) throws SQLException {
        return column(rewriting, sql, name);
    }

    /** Fails if the answers differ. */
    Pair run(SsbQuery query, boolean cachedFirst) throws SQLException {
        Answer first = Answer.of(cachedFirst ? rewriting : plain, query.sql(), query.sortColumns());
        Answer second = Answer.of(cachedFirst ? plain : rewriting, query.sql(), query.sortColumns());
        Pair pair = cachedFirst ? new Pair(first, second) : new Pair(second, first);
        pair.cached().requireEqual(describe(query), pair.plain());
        return pair;
    }

    /** Whether rewriting leaves the query no source to read. */
    boolean hits(SsbQuery query) throws SQLException {
        checkState(plan(plain, query).contains(SOURCE_SCAN), "%s reads no source without rewriting", describe(query));
        return !plan(rewriting, query).contains(SOURCE_SCAN);
    }

    void requireHit(SsbQuery query) throws SQLException {
        if (!hits(query)) {
            throw new IllegalStateException("No cache serves " + describe(query) + "\n" + plan(rewriting, query));
        }
    }

    String describe(SsbQuery query) {
        return "%s in %s (%s)".formatted(query.name(), name, query.sql().strip().replaceAll("\\s+", " "));
    }

    @Override
    public void close() throws SQLException {
        rewriting.close();
        plain.close();
    }

    private static String plan(Connection connection, SsbQuery query) throws SQLException {
        return String.join("\n", column(connection, "EXPLAIN " + query.sql(), "plan"));
    }

    private static List<String> column(Connection connection, String sql, String name) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return values(result, result.findColumn(name));
        }
    }

    private static List<String> values(ResultSet result, int column) throws SQLException {
        List<String> values = new ArrayList<>();
        while (result.next()) {
            values.add(result.getString(column));
        }
        return values;
    }
}
