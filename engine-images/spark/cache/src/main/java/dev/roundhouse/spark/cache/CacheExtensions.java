package dev.roundhouse.spark.cache;

import dev.roundhouse.spark.cache.advice.QueryListener;
import dev.roundhouse.spark.cache.layout.SharedCode;
import dev.roundhouse.spark.cache.refresh.Commits;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** For spark.sql.extensions, after Iceberg's. */
public final class CacheExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectColumnar(session -> new SharedCode());
        Commits.watch(extensions);
        QueryListener.watch(extensions);
        return BoxedUnit.UNIT;
    }
}
