package dev.roundhouse.router.sql;

import io.trino.grammar.sql.SqlBaseLexer;
import io.trino.grammar.sql.SqlBaseParser;
import io.trino.sql.parser.ParsingException;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.Statement;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;

/**
 * Trino's parser within bounds of time and memory. ANTLR remembers each path that it has predicted, in static tables
 * that only grow; here the tables belong to the instance, and are dropped when they get large.
 */
final class BoundedParser {
    /** Trino's default for query.max-length. */
    static final int MAX_CHARACTERS = 1_000_000;

    static final int MAX_CONFIGURATIONS = 400_000;

    private volatile Predictions predictions = new Predictions();

    Statement parse(String sql, ParseBudget budget) {
        if (sql.length() > MAX_CHARACTERS) {
            throw new UnanalysableException("it has more than " + MAX_CHARACTERS + " characters");
        }
        try {
            return new SqlParser((lexer, parser) -> prepare(lexer, parser, budget)).createStatement(sql);
        } catch (ParsingException e) {
            budget.rethrowIfSpent();
            throw new UnanalysableException(String.valueOf(e.getMessage()));
        }
    }

    int rememberedConfigurations() {
        return predictions.configurations.get();
    }

    private void prepare(SqlBaseLexer lexer, SqlBaseParser parser, ParseBudget budget) {
        budget.watch(lexer, parser);
        Predictions current = predictions;
        parser.setInterpreter(new ParserATNSimulator(parser, parser.getATN(), current.decisions, current.contexts) {
            @Override
            protected DFAState addDFAState(DFA decision, DFAState state) {
                int known = decision.states.size();
                DFAState kept = super.addDFAState(decision, state);
                if (decision.states.size() > known) {
                    int added = state.configs.size();
                    int total = current.configurations.addAndGet(added);
                    if (total > MAX_CONFIGURATIONS && total - added <= MAX_CONFIGURATIONS) {
                        predictions = new Predictions();
                    }
                    budget.predicted(added);
                }
                return kept;
            }
        });
    }

    private static final class Predictions {
        private final PredictionContextCache contexts = new PredictionContextCache();
        private final AtomicInteger configurations = new AtomicInteger();
        private final DFA[] decisions;

        Predictions() {
            ATN grammar = SqlBaseParser._ATN;
            decisions = new DFA[grammar.getNumberOfDecisions()];
            Arrays.setAll(decisions, i -> new DFA(grammar.getDecisionState(i), i));
        }
    }
}
