package dev.roundhouse.spark.cache;

import dev.roundhouse.spark.cache.advice.QueryListener;
import dev.roundhouse.spark.cache.layout.SharedCode;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.refresh.Commits;
import dev.roundhouse.spark.cache.rewrite.Rewrites;
import dev.roundhouse.spark.cache.rewrite.Served;
import dev.roundhouse.spark.cache.sql.CacheParser;
import dev.roundhouse.spark.cache.sql.CachesAsViews;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.classic.SparkSession;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** For spark.sql.extensions, after Iceberg's. */
public final class CacheExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        Settings.register();
        extensions.injectColumnar(session -> new SharedCode());
        Commits.watch(extensions);
        QueryListener.watch(extensions);
        extensions.injectParser((session, parser) -> new CacheParser((SparkSession) session, parser));
        extensions.injectResolutionRule(session -> new CachesAsViews((SparkSession) session));
        extensions.injectPlanNormalizationRule(session -> new Rewrites((SparkSession) session));
        extensions.injectOptimizerRule(session -> new Served.Unwrap());
        return BoxedUnit.UNIT;
    }
}
