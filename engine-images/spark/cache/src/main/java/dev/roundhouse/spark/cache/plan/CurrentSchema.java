package dev.roundhouse.spark.cache.plan;

import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import scala.Option;
import scala.runtime.BoxedUnit;

/** Spark's own setter asks the catalog whether the schema exists, and has no way not to. */
public final class CurrentSchema {
    private CurrentSchema() {}

    public static void set(CatalogManager manager, List<String> namespace) {
        if (manager.currentCatalog().name().equals(CatalogManager.SESSION_CATALOG_NAME())) {
            manager.v1SessionCatalog()
                    .setCurrentDatabaseWithNameCheck(String.join(".", namespace), name -> BoxedUnit.UNIT);
        }
        try {
            FieldUtils.writeField(manager, "_currentNamespace", Option.apply(namespace.toArray(String[]::new)), true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
