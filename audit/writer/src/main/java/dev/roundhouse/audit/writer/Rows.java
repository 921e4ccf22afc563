package dev.roundhouse.audit.writer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Enums;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.QueryRecord.Client;
import dev.roundhouse.api.audit.QueryRecord.Failure;
import dev.roundhouse.api.audit.QueryRecord.Offload;
import dev.roundhouse.api.audit.QueryRecord.Outcome;
import dev.roundhouse.api.audit.QueryRecord.Route;
import dev.roundhouse.api.audit.QueryRecord.Statement;
import dev.roundhouse.api.audit.QueryRecord.Usage;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.jspecify.annotations.Nullable;

/** Turns records into rows and back. A record's missing part gives nulls, and a row's nulls give an empty part. */
final class Rows {
    private final Record row;

    private Rows(Record row) {
        this.row = row;
    }

    static Record toRow(Schema schema, QueryRecord record) {
        Rows rows = new Rows(GenericRecord.create(schema));
        rows.set(Column.QUERY_ID, record.id());
        rows.set(Column.OUTCOME, record.outcome().name());
        rows.set(Column.STARTED_AT, record.started());
        rows.set(Column.ENDED_AT, record.ended());
        rows.setClient(record.client());
        rows.setRoute(record.route());
        rows.setStatement(record.statement());
        rows.setFailure(record.failure());
        rows.setUsage(record.usage());
        return rows.row;
    }

    static QueryRecord toRecord(Record row) {
        return new Rows(row).record();
    }

    private void setClient(@Nullable Client client) {
        if (client != null) {
            set(Column.USER_NAME, client.user());
            set(Column.USER_VERIFIED, client.verified());
            set(Column.AUTHENTICATED_USER, client.authenticatedUser());
            set(Column.USER_GROUPS, client.groups());
            set(Column.CLIENT_ADDRESS, client.address());
            set(Column.SOURCE, client.source());
            set(Column.CLIENT_TAGS, client.tags());
        }
    }

    private void setRoute(@Nullable Route route) {
        if (route != null) {
            set(Column.ROUTER, route.router());
            set(Column.ROUTER_QUERY_ID, route.routerQueryId());
            set(Column.RULE, route.rule());
            set(Column.GROUP_NAME, route.group());
            set(Column.CLUSTER, route.cluster());
            set(Column.GENERATION, route.generation());
            set(Column.ENGINE, route.engine());
            set(Column.RESOURCE_GROUP, route.resourceGroup());
            setOffload(route.offload());
        }
    }

    private void setOffload(@Nullable Offload offload) {
        if (offload != null) {
            set(Column.OFFLOAD_REASON, offload.reason());
            set(Column.OFFLOADED_TO, offload.to());
            set(Column.OFFLOADED_FROM, offload.from());
        }
    }

    private void setStatement(@Nullable Statement statement) {
        if (statement != null) {
            set(Column.SQL_TEXT, statement.sql());
            set(Column.PREPARED_SQL, statement.preparedSql());
            set(Column.SQL_ALTERED, statement.altered());
            set(Column.STATEMENT_TYPE, statement.type());
            set(Column.TABLES, statement.tables());
            set(Column.SESSION_CATALOG, statement.catalog());
            set(Column.SESSION_SCHEMA, statement.schema());
            set(Column.TIME_ZONE, statement.timeZone());
            set(Column.SESSION_PROPERTIES, statement.sessionProperties());
        }
    }

    private void setFailure(@Nullable Failure failure) {
        if (failure != null) {
            set(Column.ERROR_NAME, failure.name());
            set(Column.ERROR_MESSAGE, failure.message());
        }
    }

    private void setUsage(@Nullable Usage usage) {
        if (usage != null) {
            set(Column.QUEUED_MS, usage.queuedMillis());
            set(Column.ELAPSED_MS, usage.elapsedMillis());
            set(Column.CPU_MS, usage.cpuMillis());
            set(Column.INPUT_ROWS, usage.inputRows());
            set(Column.INPUT_BYTES, usage.inputBytes());
            set(Column.OUTPUT_ROWS, usage.outputRows());
            set(Column.OUTPUT_BYTES, usage.outputBytes());
            set(Column.WRITTEN_ROWS, usage.writtenRows());
            set(Column.WRITTEN_BYTES, usage.writtenBytes());
            set(Column.PEAK_MEMORY_BYTES, usage.peakMemoryBytes());
        }
    }

    private QueryRecord record() {
        String error = text(Column.ERROR_NAME);
        Offload offload =
                new Offload(text(Column.OFFLOAD_REASON), text(Column.OFFLOADED_TO), text(Column.OFFLOADED_FROM));
        return new QueryRecord(
                textOrEmpty(Column.QUERY_ID),
                // SQL can put any word there, which must not end every search that passes the row.
                Enums.getIfPresent(Outcome.class, textOrEmpty(Column.OUTCOME)).or(Outcome.FAILED),
                requireNonNull(time(Column.STARTED_AT)),
                time(Column.ENDED_AT),
                new Client(
                        textOrEmpty(Column.USER_NAME),
                        flag(Column.USER_VERIFIED),
                        text(Column.AUTHENTICATED_USER),
                        list(Column.USER_GROUPS),
                        text(Column.CLIENT_ADDRESS),
                        text(Column.SOURCE),
                        list(Column.CLIENT_TAGS)),
                new Route(
                        text(Column.ROUTER),
                        text(Column.ROUTER_QUERY_ID),
                        text(Column.RULE),
                        text(Column.GROUP_NAME),
                        text(Column.CLUSTER),
                        text(Column.GENERATION),
                        text(Column.ENGINE),
                        text(Column.RESOURCE_GROUP),
                        offload.equals(new Offload(null, null, null)) ? null : offload),
                new Statement(
                        textOrEmpty(Column.SQL_TEXT),
                        text(Column.PREPARED_SQL),
                        flag(Column.SQL_ALTERED),
                        text(Column.STATEMENT_TYPE),
                        list(Column.TABLES),
                        text(Column.SESSION_CATALOG),
                        text(Column.SESSION_SCHEMA),
                        text(Column.TIME_ZONE),
                        map(Column.SESSION_PROPERTIES)),
                error == null ? null : new Failure(error, textOrEmpty(Column.ERROR_MESSAGE)),
                new Usage(
                        number(Column.QUEUED_MS),
                        number(Column.ELAPSED_MS),
                        number(Column.CPU_MS),
                        number(Column.INPUT_ROWS),
                        number(Column.INPUT_BYTES),
                        number(Column.OUTPUT_ROWS),
                        number(Column.OUTPUT_BYTES),
                        number(Column.WRITTEN_ROWS),
                        number(Column.WRITTEN_BYTES),
                        number(Column.PEAK_MEMORY_BYTES)));
    }

    private void set(Column column, @Nullable Object value) {
        row.setField(column.sqlName(), value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
    }

    private @Nullable Object get(Column column) {
        return row.getField(column.sqlName());
    }

    private @Nullable String text(Column column) {
        return (String) get(column);
    }

    private String textOrEmpty(Column column) {
        return requireNonNullElse(text(column), "");
    }

    private @Nullable Instant time(Column column) {
        return get(column) instanceof OffsetDateTime time ? time.toInstant() : null;
    }

    private boolean flag(Column column) {
        return get(column) instanceof Boolean flag && flag;
    }

    private long number(Column column) {
        return get(column) instanceof Long number ? number : 0;
    }

    private List<String> list(Column column) {
        return get(column) instanceof List<?> items
                ? items.stream().filter(Objects::nonNull).map(Object::toString).toList()
                : List.of();
    }

    private Map<String, String> map(Column column) {
        Map<String, String> texts = new TreeMap<>();
        if (get(column) instanceof Map<?, ?> entries) {
            entries.forEach((name, value) -> texts.put(name.toString(), Objects.toString(value, "")));
        }
        return texts;
    }
}
