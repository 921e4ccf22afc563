package dev.roundhouse.router.sql;

import com.google.common.base.Ascii;
import io.trino.grammar.sql.SqlBaseLexer;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tokens of a {@link PlainQuery}: a keyword in lower case, a symbol, or one of the kinds below. */
final class PlainTokens {
    static final String NAME = "<name>";
    static final String QUOTED_NAME = "<quoted name>";
    static final String STRING = "<string>";
    static final String INTEGER = "<integer>";
    static final String DECIMAL = "<decimal>";
    static final String END = "<end>";

    private static final int MAX_TOKENS = 1000;
    private static final int MAX_DIGITS = 18;
    private static final Set<String> KEYWORDS = IntStream.rangeClosed(1, SqlBaseLexer.VOCABULARY.getMaxTokenType())
            .mapToObj(SqlBaseLexer.VOCABULARY::getLiteralName)
            .filter(Objects::nonNull)
            .map(literal -> Ascii.toLowerCase(literal.substring(1, literal.length() - 1)))
            .collect(Collectors.toUnmodifiableSet());

    private final String sql;
    private int at;
    private int count;
    private String kind = END;
    private String text = "";

    PlainTokens(String sql) {
        this.sql = sql;
        advance();
    }

    static void require(boolean plain) {
        if (!plain) {
            throw new UnanalysableException("it is not a plain query");
        }
    }

    String kind() {
        return kind;
    }

    boolean is(String expected) {
        return kind.equals(expected);
    }

    boolean accept(String expected) {
        return is(expected) && skip();
    }

    boolean acceptAny(Set<String> expected) {
        return expected.contains(kind) && skip();
    }

    void expect(String expected) {
        require(accept(expected));
    }

    /** Moves on, and gives the word or name that it passed, in lower case. */
    String take() {
        String passed = text;
        advance();
        return passed;
    }

    private boolean skip() {
        advance();
        return true;
    }

    private void advance() {
        require(++count <= MAX_TOKENS);
        skipGaps();
        int start = at;
        char first = peek(0);
        if (at == sql.length()) {
            kind = END;
        } else if (isDigit(first)) {
            number();
        } else if (Shape.isWordCharacter(first)) {
            while (Shape.isWordCharacter(peek(0))) {
                at++;
            }
            text = Ascii.toLowerCase(sql.substring(start, at));
            kind = KEYWORDS.contains(text) ? text : NAME;
        } else if (first == '\'') {
            while (peek(0) == '\'') {
                skipPast("'", 1);
            }
            kind = STRING;
        } else if (first == '"') {
            skipPast("\"", 1);
            text = sql.substring(start + 1, at - 1).toLowerCase(Locale.ROOT);
            require(!text.isEmpty() && peek(0) != '"');
            kind = QUOTED_NAME;
        } else {
            char second = peek(1);
            boolean pair = (second == '=' && "<>!".indexOf(first) >= 0)
                    || (first == '<' && second == '>')
                    || (first == '|' && second == '|');
            at += pair ? 2 : 1;
            kind = sql.substring(start, at);
        }
    }

    private void number() {
        int start = at;
        kind = INTEGER;
        while (isDigit(peek(0)) || (peek(0) == '.' && is(INTEGER))) {
            kind = peek(0) == '.' ? DECIMAL : kind;
            at++;
        }
        require(at - start <= MAX_DIGITS && !Shape.isWordCharacter(peek(0)));
    }

    private void skipGaps() {
        while (true) {
            char next = peek(0);
            if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
                at++;
            } else if (next == '/' && peek(1) == '*') {
                skipPast("*/", 2);
            } else if (next == '-' && peek(1) == '-') {
                while (at < sql.length() && peek(0) != '\n' && peek(0) != '\r') {
                    at++;
                }
            } else {
                return;
            }
        }
    }

    private void skipPast(String closer, int openerLength) {
        int found = sql.indexOf(closer, at + openerLength);
        require(found >= 0);
        at = found + closer.length();
    }

    private char peek(int ahead) {
        return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
