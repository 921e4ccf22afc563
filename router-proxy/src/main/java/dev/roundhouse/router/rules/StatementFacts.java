package dev.roundhouse.router.rules;

import com.google.common.collect.ImmutableSet;
import dev.roundhouse.api.router.StatementType;
import java.util.Set;

/** What an engine's parser or planner found out about a statement. */
public sealed interface StatementFacts {
    /** The session properties are the names of those that the statement itself sets. */
    record Analysed(StatementType type, boolean writes, Set<TableName> tables, Set<String> sessionProperties)
            implements StatementFacts {
        public Analysed {
            tables = ImmutableSet.copyOf(tables);
            sessionProperties = ImmutableSet.copyOf(sessionProperties);
        }
    }

    /** The reason is a clause for the user, such as the parser's message */
    record Unanalysable(String reason) implements StatementFacts {}
}
