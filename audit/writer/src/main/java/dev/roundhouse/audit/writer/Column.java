package dev.roundhouse.audit.writer;

import java.util.Locale;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** The table's columns, in order. Users' SQL depends on them, so none may be renamed, retyped or removed. */
enum Column {
    QUERY_ID(Kind.TEXT, "Unique in this table"),
    OUTCOME(Kind.TEXT, "FINISHED, FAILED, CANCELED, DENIED, REJECTED or FORWARDED"),
    STARTED_AT(Kind.TIME, "When the query reached the router, or else the engine"),
    ENDED_AT(Kind.TIME, "When it ended"),
    USER_NAME(Kind.TEXT, "Whom it ran as"),
    USER_VERIFIED(Kind.FLAG, "Whether a router proved that name"),
    AUTHENTICATED_USER(Kind.TEXT, "Who logged in, if that is not the user"),
    USER_GROUPS(Kind.LIST, "The user's groups"),
    CLIENT_ADDRESS(Kind.TEXT, "Where it came from"),
    SOURCE(Kind.TEXT, "What the client calls itself"),
    CLIENT_TAGS(Kind.LIST, "The client's tags"),
    ROUTER(Kind.TEXT, "The router that took it"),
    ROUTER_QUERY_ID(Kind.TEXT, "Its id while it waited in the router"),
    RULE(Kind.TEXT, "The router's rule that decided"),
    GROUP_NAME(Kind.TEXT, "The group of clusters"),
    CLUSTER(Kind.TEXT, "The cluster that got it"),
    GENERATION(Kind.TEXT, "That cluster's generation"),
    ENGINE(Kind.TEXT, "trino or spark"),
    RESOURCE_GROUP(Kind.TEXT, "The engine's resource group"),
    OFFLOAD_REASON(Kind.TEXT, "Why a statement of a Spark cluster that has offload ran on its engine"),
    OFFLOADED_TO(Kind.TEXT, "The id of its translation on Trino"),
    OFFLOADED_FROM(Kind.TEXT, "Of a translation, the id of the statement in Spark SQL"),
    SQL_TEXT(Kind.TEXT, "The statement, with credentials masked"),
    PREPARED_SQL(Kind.TEXT, "What an EXECUTE ran"),
    SQL_ALTERED(Kind.FLAG, "Whether a text or a session property was masked or cut"),
    STATEMENT_TYPE(Kind.TEXT, "As in a router's rules"),
    TABLES(Kind.LIST, "Those read or written, as catalog.schema.table"),
    SESSION_CATALOG(Kind.TEXT, "The session's catalog"),
    SESSION_SCHEMA(Kind.TEXT, "The session's schema"),
    TIME_ZONE(Kind.TEXT, "The session's time zone"),
    SESSION_PROPERTIES(Kind.MAP, "The session's properties, with credentials masked"),
    ERROR_NAME(Kind.TEXT, "The name of one of Trino's error codes"),
    ERROR_MESSAGE(Kind.TEXT, "With credentials masked"),
    QUEUED_MS(Kind.NUMBER, "Time waited in the router and in the engine"),
    ELAPSED_MS(Kind.NUMBER, "Time from start to end"),
    CPU_MS(Kind.NUMBER, "Processor time"),
    INPUT_ROWS(Kind.NUMBER, "Rows read"),
    INPUT_BYTES(Kind.NUMBER, "Bytes read"),
    OUTPUT_ROWS(Kind.NUMBER, "Rows of the result"),
    OUTPUT_BYTES(Kind.NUMBER, "Bytes of the result"),
    WRITTEN_ROWS(Kind.NUMBER, "Rows written to tables"),
    WRITTEN_BYTES(Kind.NUMBER, "Bytes written to tables"),
    PEAK_MEMORY_BYTES(Kind.NUMBER, "The most memory that it held");

    private enum Kind {
        TEXT,
        TIME,
        FLAG,
        NUMBER,
        LIST,
        MAP
    }

    private final Kind kind;
    private final String comment;
    private final String sqlName = name().toLowerCase(Locale.ROOT);

    Column(Kind kind, String comment) {
        this.kind = kind;
        this.comment = comment;
    }

    String sqlName() {
        return sqlName;
    }

    /** A catalog gives the fields new ids, so these need only differ. */
    Types.NestedField field(int id) {
        Type text = Types.StringType.get();
        Type type = switch (kind) {
            case TEXT -> text;
            case TIME -> Types.TimestampType.withZone();
            case FLAG -> Types.BooleanType.get();
            case NUMBER -> Types.LongType.get();
            case LIST -> Types.ListType.ofOptional(id + 1, text);
            case MAP -> Types.MapType.ofOptional(id + 1, id + 2, text, text);
        };
        return this == QUERY_ID || this == OUTCOME || this == STARTED_AT
                ? Types.NestedField.required(id, sqlName, type, comment)
                : Types.NestedField.optional(id, sqlName, type, comment);
    }
}
