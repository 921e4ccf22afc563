package dev.roundhouse.router.proxy;

import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.table.Backend;
import io.vertx.core.MultiMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A transaction lives on one coordinator. Clients treat its id as plain text, so the id can say which. */
record Transaction(String backend, String id) {
    static final String REQUEST_HEADER = "X-Trino-Transaction-Id";
    private static final String STARTED_HEADER = "X-Trino-Started-Transaction-Id";

    /** Only a UUID will do: with a tag on NONE, any query could choose its cluster. */
    private static final Pattern TAGGED =
            Pattern.compile("([-a-z0-9]+)\\.(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");

    static void tag(MultiMap responseHeaders, Backend backend) {
        String id = responseHeaders.get(STARTED_HEADER);
        if (id != null) {
            responseHeaders.set(STARTED_HEADER, backend.name() + "." + id);
        }
    }

    /** Leaves the headers with the id that the backend knows, and no other. */
    static Optional<Transaction> untag(MultiMap requestHeaders) {
        List<String> values = requestHeaders.getAll(REQUEST_HEADER);
        if (values.isEmpty()) {
            return Optional.empty();
        }
        String value = values.getFirst().trim();
        if (value.isEmpty() || value.equalsIgnoreCase("NONE")) {
            requestHeaders.set(REQUEST_HEADER, "NONE");
            return Optional.empty();
        }
        Matcher tagged = TAGGED.matcher(value);
        if (!tagged.matches()) {
            throw new Refusal(Refusal.Code.UNKNOWN_TRANSACTION, "The transaction was not started through the router.");
        }
        Transaction transaction = new Transaction(tagged.group(1), tagged.group(2));
        requestHeaders.set(REQUEST_HEADER, transaction.id());
        return Optional.of(transaction);
    }
}
