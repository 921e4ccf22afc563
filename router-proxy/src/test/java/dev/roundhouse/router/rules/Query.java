package dev.roundhouse.router.rules;

import com.google.common.net.InetAddresses;
import dev.roundhouse.api.router.StatementType;
import java.util.Set;

/** Facts for tests, by default of a user whose statement must not be asked for. */
final class Query {
    private Query() {}

    static QueryFacts unread() {
        return of(() -> {
            throw new AssertionError("The statement was asked for");
        });
    }

    static QueryFacts reading(TableName... tables) {
        return of(() -> new StatementFacts.Analysed(StatementType.SELECT, false, Set.of(tables), Set.of()));
    }

    static QueryFacts broken() {
        return of(() -> new StatementFacts.Unanalysable("line 1:8: no good"));
    }

    static QueryFacts of(LazyStatement statement) {
        return new QueryFacts(
                "ana",
                Set.of("staff"),
                Set.of("admin"),
                "cli",
                Set.of("x", "bulk-1"),
                "Lake",
                "Sales",
                InetAddresses.forString("10.1.2.3"),
                statement);
    }
}
