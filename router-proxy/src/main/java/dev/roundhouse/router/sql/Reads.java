package dev.roundhouse.router.sql;

import io.trino.grammar.sql.SqlBaseLexer;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * Tells by its tokens alone that a statement can only read, so generated SQL of any depth needs no parse. By Trino's
 * grammar, what begins as a query is one, and a query can write only through a table function.
 */
public final class Reads {
    private static final Set<Integer> QUERY_STARTS =
            Set.of(SqlBaseLexer.SELECT, SqlBaseLexer.WITH, SqlBaseLexer.VALUES);

    private Reads() {}

    /** False also for a query with WITH SESSION, or with a table function other than sequence. Not for an I/O thread. */
    public static boolean isPlainRead(String sql) {
        if (sql.length() > BoundedParser.MAX_CHARACTERS) {
            return false;
        }
        SqlBaseLexer lexer = new SqlBaseLexer(CharStreams.fromString(sql));
        lexer.removeErrorListeners();
        Token token = next(lexer);
        while (token.getText().equals("(")) {
            token = next(lexer);
        }
        if (!QUERY_STARTS.contains(token.getType())) {
            return false;
        }
        for (; token.getType() != Token.EOF; token = next(lexer)) {
            if (token.getType() == SqlBaseLexer.SESSION
                    || (token.getType() == SqlBaseLexer.TABLE && !callsSequence(lexer))) {
                return false;
            }
        }
        return true;
    }

    private static boolean callsSequence(SqlBaseLexer lexer) {
        return List.of("(", "sequence", "(").stream()
                .allMatch(text -> next(lexer).getText().equals(text));
    }

    private static Token next(SqlBaseLexer lexer) {
        Token token = lexer.nextToken();
        while (token.getChannel() != Token.DEFAULT_CHANNEL) {
            token = lexer.nextToken();
        }
        return token;
    }
}
