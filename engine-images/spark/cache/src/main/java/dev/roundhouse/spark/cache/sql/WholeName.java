package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.sources.Tables;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import scala.Tuple2;

/** A name, completed from the session's catalog and schema as Spark completes a table's. Nothing is looked up. */
record WholeName(CatalogPlugin catalog, Identifier identifier) {
    static WholeName of(SparkSession session, List<String> written) {
        Tuple2<CatalogPlugin, Identifier> found = session.sessionState()
                .analyzer()
                .CatalogAndIdentifier()
                .unapply(Scala.seq(written))
                .get();
        return new WholeName(found._1(), found._2());
    }

    static String quoted(List<String> written) {
        return QuotingUtils.quoted(written.toArray(String[]::new));
    }

    static Query selectAll(SparkSession session, String tableSql) {
        return Analysis.capture(session, "SELECT * FROM " + tableSql);
    }

    List<String> parts() {
        List<String> parts = new ArrayList<>(List.of(catalog.name()));
        parts.addAll(List.of(identifier.namespace()));
        parts.add(identifier.name());
        return parts;
    }

    Name cache() {
        return new Name(parts());
    }

    Table table() {
        return Tables.named(catalog, identifier);
    }
}
