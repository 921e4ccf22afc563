package dev.roundhouse.verifier.workload;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.verifier.engine.Endpoint;
import dev.roundhouse.verifier.engine.QueryFailure;
import dev.roundhouse.verifier.engine.Side;
import dev.roundhouse.verifier.engine.Sides;
import dev.roundhouse.verifier.replay.Item;
import dev.roundhouse.verifier.sql.BadInput;
import dev.roundhouse.verifier.sql.Dialect;
import dev.roundhouse.verifier.sql.Query;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Past queries of the control's kind of engine, read through the control.
 *
 * @param name the catalog, schema and table
 */
public record AuditTable(
        List<String> name,
        Instant since,
        Instant until,
        @Nullable String group,
        Order order,
        int limit) {
    private static final String STATEMENT =
            "sql_text, prepared_sql, session_catalog, session_schema, time_zone, session_properties";
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSS 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    public enum Order {
        FREQUENT,
        RECENT
    }

    public List<Item> read(Sides sides) {
        Side control = sides.control();
        try {
            return control
                    .engine()
                    .rows(control.session(), query(control.dialect()).sql())
                    .stream()
                    .map(row -> pastQuery(row).item((String) row.getFirst(), sides))
                    .toList();
        } catch (QueryFailure e) {
            throw new BadInput("Cannot read the audit table %s: %s".formatted(String.join(".", name), e.getMessage()));
        }
    }

    private Query query(Dialect dialect) {
        List<String> arguments = new ArrayList<>(List.of(timestamp(since), timestamp(until)));
        if (group != null) {
            arguments.add(Query.literal(group));
        }
        String text = """
                SELECT max_by(query_id, started_at), %1$s
                FROM %2$s
                WHERE started_at >= ? AND started_at < ? %3$s
                  AND outcome = 'FINISHED' AND statement_type = 'SELECT' AND NOT sql_altered AND offloaded_from IS NULL
                  AND CASE WHEN offloaded_to IS NULL THEN engine ELSE 'spark' END = '%4$s'
                  AND source IS DISTINCT FROM '%5$s' AND NOT coalesce(%6$s(client_tags, '%5$s'), false)
                GROUP BY %1$s
                ORDER BY %7$s max(started_at) DESC
                LIMIT %8$s""".formatted(
                        STATEMENT,
                        name.stream().map(dialect::identifier).collect(joining(".")),
                        group == null ? "" : "AND group_name = ?",
                        dialect.name().toLowerCase(Locale.ROOT),
                        Endpoint.OWN_MARK,
                        dialect == Dialect.SPARK ? "array_contains" : "contains",
                        order == Order.FREQUENT ? "count(*) DESC," : "",
                        limit);
        return new Query(text, String.join(", ", arguments));
    }

    private static String timestamp(Instant time) {
        return "TIMESTAMP " + Query.literal(TIMESTAMP.format(time));
    }

    private static PastQuery pastQuery(List<Object> row) {
        Map<String, String> properties = new HashMap<>();
        if (row.get(6) instanceof Map<?, ?> recorded) {
            recorded.forEach((key, value) -> properties.put(String.valueOf(key), String.valueOf(value)));
        }
        return new PastQuery(
                (String) row.get(1),
                (String) row.get(2),
                (String) row.get(3),
                (String) row.get(4),
                (String) row.get(5),
                properties);
    }
}
