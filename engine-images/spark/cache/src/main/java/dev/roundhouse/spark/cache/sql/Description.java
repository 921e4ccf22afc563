package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Column;
import dev.roundhouse.spark.cache.plan.Measure;
import dev.roundhouse.spark.cache.plan.RowOrder;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.refresh.Background;
import dev.roundhouse.spark.cache.sources.Tables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** The rows of DESCRIBE CACHE. A cache whose query no longer works still has most of them. */
final class Description {
    private final List<Row> rows = new ArrayList<>();

    private Description() {}

    static List<Row> of(SparkSession session, Cache cache, Optional<Background.Failure> failure) {
        Description description = new Description();
        description.addAll(session, cache, failure);
        return description.rows;
    }

    private void addAll(SparkSession session, Cache cache, Optional<Background.Failure> failure) {
        Definition definition = cache.definition();
        Version version = cache.version();
        State state = State.of(session, cache);
        add("name", definition.name());
        add("state", state.word());
        state.reason().ifPresent(reason -> add("stale because", reason));
        addDefinition(definition);
        Shape shape = null;
        try {
            shape = Analysis.of(session, definition.query()).shape();
        } catch (Exception e) {
            if (version == null) {
                add("note", "Its query no longer works: " + e.getMessage());
            }
        }
        sources(version, shape).distinct().sorted().forEach(table -> add("source", table));
        if (version != null) {
            addVersion(version, shape);
        }
        failure.ifPresent(last -> add("last background error", last.message()));
        if (shape != null && isInexact(shape)) {
            add("note", "Its floating-point sums are served only with " + Settings.INEXACT_SUMS + ".");
        }
    }

    private void addDefinition(Definition definition) {
        Query query = definition.query();
        add("ddl", Ddl.of(definition));
        add(
                "schema",
                WholeName.quoted(Stream.concat(Stream.of(query.catalog()), query.namespace().stream())
                        .toList()));
        new TreeMap<>(query.settings()).forEach((key, value) -> add("setting", key + " = " + value));
    }

    private static Stream<String> sources(@Nullable Version version, @Nullable Shape shape) {
        if (shape != null) {
            return shape.relations().stream()
                    .flatMap(relation -> Tables.of(relation).stream())
                    .map(table -> table.sql());
        }
        return version == null
                ? Stream.empty()
                : version.sources().stream().map(source -> source.table().sql());
    }

    private void addVersion(Version version, @Nullable Shape shape) {
        add("rows", version.files().stream().mapToLong(DataFile::rows).sum());
        add("bytes", version.files().stream().mapToLong(DataFile::bytes).sum());
        add("files", version.files().size());
        if (shape != null
                && shape.digest().equals(version.digest())
                && shape.groupings().size() > 1) {
            addGroupings(version, shape);
        }
        version.keys().forEach(check -> add("key", finding(check)));
        add("built at", Instant.ofEpochMilli(version.builtAt()));
        add("full build seconds", version.fullBuildMillis() / 1000.0);
    }

    private void addGroupings(Version version, Shape shape) {
        long[] counts = new long[shape.groupings().size()];
        version.files().forEach(file -> counts[file.grouping()] += file.rows());
        for (int i = 0; i < counts.length; i++) {
            Set<String> grouping = shape.groupings().get(i);
            List<String> keys = shape.keys().stream()
                    .filter(key -> grouping.contains(key.name()))
                    .map(key -> nameInQuery(shape, key))
                    .toList();
            add(
                    "grouping",
                    "(%s): %d %s".formatted(String.join(", ", keys), counts[i], counts[i] == 1 ? "row" : "rows"));
        }
    }

    private static String nameInQuery(Shape shape, Column key) {
        return shape.outputs().entrySet().stream()
                .filter(output -> output.getValue().contains(key.name()))
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder())
                .orElseGet(() -> key.expression().sql());
    }

    private static String finding(KeyCheck check) {
        return "%s of %s %s"
                .formatted(
                        check.key().name(),
                        check.key().table().sql(),
                        check.violation() == null ? "holds" : "does not hold: " + check.violation());
    }

    /** A magnitude is a sum of doubles too, but is never served. */
    private static boolean isInexact(Shape shape) {
        List<Measure> measures = shape.measures().stream()
                .map(measure -> new Measure((AggregateExpression) measure.expression()))
                .toList();
        List<AggregateExpression> magnitudes = measures.stream()
                .filter(measure -> measure.kind() == Measure.Kind.SUM)
                .flatMap(measure -> measure.magnitude().stream())
                .toList();
        return shape.inexact()
                || measures.stream()
                        .filter(measure -> magnitudes.stream().noneMatch(measure.aggregate()::semanticEquals))
                        .anyMatch(measure -> RowOrder.of(measure.function()) == RowOrder.ROUNDING);
    }

    private void add(String item, Object value) {
        rows.add(RowFactory.create(item, value.toString()));
    }
}
