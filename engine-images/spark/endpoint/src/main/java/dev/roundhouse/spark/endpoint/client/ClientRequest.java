package dev.roundhouse.spark.endpoint.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A statement, and the session that its client keeps.
 *
 * @param address of the connection, which is a router's if the statement came through one
 * @param properties in the order of their headers, where a later one wins
 * @param prepared statements by name, as {@link PreparedText} has encoded them
 * @param rulingOrder the router's order to ask before the statement runs
 * @param offloadOrder the router's leave to run it on Trino
 * @param bytes about how much memory this takes
 */
public record ClientRequest(
        String sql,
        Caller caller,
        String address,
        String source,
        List<String> tags,
        Optional<String> catalog,
        Optional<String> schema,
        Optional<String> timeZone,
        List<Map.Entry<String, String>> properties,
        Map<String, String> prepared,
        boolean parametricDatetime,
        Optional<String> rulingOrder,
        Optional<String> offloadOrder,
        long bytes) {
    /** As in Trino. */
    public static final int MAX_STATEMENT_LENGTH = 1_000_000;
}
