package dev.roundhouse.audit.writer;

import dev.roundhouse.api.audit.QueryFilter;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.QueryRecord.Client;
import dev.roundhouse.api.audit.QueryRecord.Failure;
import dev.roundhouse.api.audit.QueryRecord.Outcome;
import dev.roundhouse.api.audit.QueryRecord.Route;
import dev.roundhouse.api.audit.QueryRecord.Statement;
import dev.roundhouse.api.audit.QueryRecord.Usage;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

final class Records {
    @SuppressWarnings("TimeInStaticInitializer") // The stores stamp files by the real clock.
    static final Instant NOW = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    static final QueryFilter ALL = withId(null);

    private static final AtomicInteger SERIAL = new AtomicInteger();

    private Records() {}

    static QueryFilter withId(String id) {
        return new QueryFilter(id, null, false, null, null, Set.of(), null, null, 1000, true);
    }

    static String id(Instant time) {
        return DateTimeFormatter.ofPattern("uuuuMMdd_HHmmss").format(time.atOffset(ZoneOffset.UTC))
                + "_%05d_abcde".formatted(SERIAL.incrementAndGet());
    }

    static List<QueryRecord> some(int count, Instant started) {
        return IntStream.range(0, count)
                .mapToObj(_ -> of(id(started), started, "ana", Outcome.FINISHED, "SELECT 1"))
                .toList();
    }

    static QueryRecord of(String id, Instant started, String user, Outcome outcome, String sql) {
        return new QueryRecord(
                id,
                outcome,
                started,
                null,
                new Client(user, user.equals("ana"), null, List.of(), null, null, List.of()),
                new Route(null, null, null, "group-of-" + user, null, null, null, null),
                new Statement(sql, null, false, null, List.of(), null, null, null, Map.of()),
                null,
                Usage.ofTime(0, 0));
    }

    /** No two of its fields are equal, so none can stand in for another. */
    static QueryRecord awkward() {
        String text = " 'größe' \"日本語\" 😀 \\ \0 \r\n\t\u2028 <b>%_";
        return new QueryRecord(
                id(NOW),
                Outcome.FAILED,
                NOW.plusNanos(123_456_000),
                NOW.plusSeconds(5).plusNanos(1000),
                new Client("user" + text, true, "login", List.of("g1", text), "::1", "source", List.of("", "tag")),
                new Route(
                        "main",
                        id(NOW),
                        "rule",
                        "adhoc",
                        "cluster",
                        "cluster-x",
                        "trino",
                        "global.a",
                        new QueryRecord.Offload("why", "to", "from")),
                new Statement(
                        "EXECUTE confidential" + text.repeat(2000),
                        "SELECT confidential" + text,
                        true,
                        "SELECT",
                        List.of("a.b.c", "a.b." + text),
                        "catalog",
                        "schema",
                        "Asia/Kolkata",
                        Map.of(text, "", "plain", text)),
                new Failure("SYNTAX_ERROR", "confidential" + text),
                new Usage(1, 2, 3, 4, 5, 6, 7, 8, -9, Long.MAX_VALUE));
    }
}
