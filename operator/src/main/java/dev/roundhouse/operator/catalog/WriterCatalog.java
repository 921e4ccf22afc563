package dev.roundhouse.operator.catalog;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.catalog.CatalogRendering;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.operator.cluster.Engine;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The catalog of an AuditLog, whose writer reads it as Spark does, and is in no group. */
public final class WriterCatalog {
    private static final String FIELD = "spec.catalog";

    private WriterCatalog() {}

    /** Throws a {@link ProblemException} if the Catalog or one of its Secrets is missing, or it can't hold the table. */
    public static CatalogSettings resolve(
            String name,
            List<Catalog> catalogs,
            Function<String, Optional<Map<String, String>>> secrets,
            String sharedSecret) {
        Catalog catalog = catalogs.stream()
                .filter(found -> found.getMetadata().getName().equals(name) && !found.isMarkedForDeletion())
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        new Problem("CatalogMissing", FIELD, "there is no Catalog " + name + " in this namespace")));
        if (catalog.getSpec().iceberg() == null) {
            throw new ProblemException(new Problem(
                    "Unsupported",
                    FIELD,
                    "the Catalog " + name + " needs connector: iceberg, and the section iceberg"));
        }
        try {
            return CatalogValues.resolve(
                            catalog,
                            Engine.SPARK,
                            _ -> CatalogRendering.forSpark(catalog.sqlName(), catalog.getSpec()),
                            secrets)
                    .settings(sharedSecret);
        } catch (ProblemException e) {
            Problem problem = e.problem();
            throw new ProblemException(
                    new Problem(problem.reason(), problem.subject() + " of the Catalog " + name, problem.cause()));
        }
    }
}
