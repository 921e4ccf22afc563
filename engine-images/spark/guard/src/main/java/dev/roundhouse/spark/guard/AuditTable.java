package dev.roundhouse.spark.guard;

import dev.roundhouse.api.live.AuditSettings.Store;
import dev.roundhouse.api.live.SparkFacts;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/**
 * Keeps statements away from the audit log's table. It goes by names in any catalog, and by the folders that catalogs
 * give a table of that name: asking each catalog for the location would let a broken one hold up every path.
 */
public final class AuditTable {
    private final List<Folder> warehouses;

    public AuditTable(SparkConf conf) {
        warehouses = Folder.warehouses(conf);
    }

    /** Refuses a statement that reaches the store's table. For users who are not among its keepers. */
    public void check(Store store, Reach reach) {
        String name = store.schema() + "." + store.table();
        String refusal = " the audit log, which holds every user's queries. Only the router's spec.administrators may.";
        if (reach.tables().stream().anyMatch(table -> Words.overlap(dotted(table), Words.lowerCase(name) + "."))) {
            throw new RefusedException(
                    RefusedException.Code.PERMISSION_DENIED, "SQL may not use " + name + ": it is" + refusal);
        }
        if (reach.pastQueries()) {
            throw new RefusedException(
                    RefusedException.Code.PERMISSION_DENIED,
                    "SQL may not recommend caches: that tells of other users' queries, like" + refusal);
        }
        for (String path : reach.paths()) {
            if (Folder.of(path)
                    .filter(folder -> mayHold(folder.certain(), store))
                    .isPresent()) {
                throw new RefusedException(
                        RefusedException.Code.PERMISSION_DENIED,
                        "SQL may not use the path " + path + ": it may hold files of " + name + "," + refusal);
            }
        }
    }

    private boolean mayHold(Folder certain, Store store) {
        String schema = Words.lowerCase(store.schema());
        String table = Words.lowerCase(store.table());
        // A catalog may put a random suffix after the table's name.
        String anywhere =
                "/%s(\\.db)?/($|%s(-[-0-9a-f]{32,})?/)".formatted(Pattern.quote(schema), Pattern.quote(table));
        return Pattern.compile(anywhere).matcher(certain.text()).find()
                || warehouses.stream()
                        .flatMap(warehouse -> Stream.of(warehouse.child(schema), warehouse.child(schema + ".db")))
                        .anyMatch(schemaFolder -> certain.overlaps(schemaFolder.child(table)));
    }

    private static String dotted(SparkFacts.Table table) {
        List<String> parts = Stream.of(table.schema(), table.name())
                .filter(part -> part != null && !part.isEmpty())
                .toList();
        return Words.lowerCase(String.join(".", parts)) + ".";
    }
}
