package dev.roundhouse.spark.cache.advice;

import com.google.common.base.Throwables;
import dev.roundhouse.spark.cache.layout.Layouts;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Block;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.rewrite.Rewrites;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the real analysis and rewriting about caches and queries that exist only as drafts. It runs no job. */
final class Trials {
    private static final Logger LOG = LoggerFactory.getLogger(Trials.class);

    private final SparkSession session;
    private final List<Cache> existing;
    private final Query context;
    private final Map<Query, Optional<Shape>> shapes = new HashMap<>();
    private final Map<Outline, Optional<Block>> probes = new HashMap<>();

    Trials(SparkSession session, List<Cache> existing) {
        this.session = session;
        this.existing = existing;
        this.context = Analysis.capture(session, "SELECT 1");
    }

    /** False once a table or column of it has gone. */
    boolean isValid(Outline outline) {
        return probe(outline).isPresent();
    }

    /** One that is stale or unbuilt wants a refresh, and not a twin. */
    boolean hasCache(Outline outline) {
        return existing.stream()
                .filter(cache -> cache.definition().rewrite() && mayConcern(cache.version(), outline))
                .anyMatch(cache -> serves(cache.definition().query(), outline));
    }

    boolean serves(Draft draft, Outline outline) {
        return isAccepted(draft, List.of()) && serves(query(draft), outline);
    }

    boolean isAccepted(Draft draft, List<String> zOrder) {
        Query query = query(draft);
        Layout layout = new Layout(Layout.Format.PARQUET, Map.of(), List.of(), List.of(), 0, zOrder);
        Definition definition = new Definition(
                "draft", new Name(List.of("draft")), query, Definition.Refresh.DEMAND, true, layout, null, Map.of());
        return !draft.columns().isEmpty()
                && shape(query)
                        .flatMap(shape -> attempt(() -> {
                            Layouts.check(shape, definition);
                            return shape;
                        }))
                        .isPresent();
    }

    private boolean serves(Query cache, Outline outline) {
        return shape(cache)
                .flatMap(shape -> probe(outline).filter(block -> Rewrites.couldServe(session, shape, block)))
                .isPresent();
    }

    private Optional<Shape> shape(Query query) {
        return shapes.computeIfAbsent(
                query, absent -> attempt(() -> Analysis.of(session, query).shape()));
    }

    private Optional<Block> probe(Outline outline) {
        return probes.computeIfAbsent(
                outline,
                absent -> attempt(() -> Analysis.of(session, query(Draft.probe(outline)))
                                .plan())
                        .flatMap(Block::of));
    }

    private Query query(Draft draft) {
        return new Query(draft.sql(), context.catalog(), context.namespace(), context.settings());
    }

    private static boolean mayConcern(@Nullable Version version, Outline outline) {
        return version == null
                || version.sources().stream()
                        .anyMatch(read -> outline.from().sources().stream()
                                .anyMatch(source ->
                                        source.table().id().equals(read.table().id())));
    }

    private static <T> Optional<T> attempt(Callable<T> analysis) {
        try {
            return Optional.of(analysis.call());
        } catch (Exception e) {
            // A catalog that is down, or a cancel, must not pass for an absence of advice.
            if (!(e instanceof AnalysisException || e instanceof CacheException)) {
                Throwables.throwIfUnchecked(e);
                throw new IllegalStateException(e.getMessage(), e);
            }
            LOG.debug("No advice comes of a draft", e);
            return Optional.empty();
        }
    }
}
