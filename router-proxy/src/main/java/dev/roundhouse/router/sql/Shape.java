package dev.roundhouse.router.sql;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its strings, short numbers and comments blanked. Two statements of one shape have the same tokens
 * but for the values of those literals. Whatever would take more of Trino's lexer to be sure of has no shape.
 */
final class Shape {
    static final int MAX_CHARACTERS = 16 * 1024;

    /** A longer number may be out of range, which is a syntax error. */
    private static final int MAX_DIGITS = 9;

    private Shape() {}

    static @Nullable String of(String sql) {
        if (sql.length() > MAX_CHARACTERS) {
            return null;
        }
        StringBuilder shape = new StringBuilder(sql.length());
        int at = 0;
        while (at < sql.length()) {
            at = appendToken(sql, at, shape);
            if (at < 0) {
                return null;
            }
        }
        return shape.toString();
    }

    static boolean isWordCharacter(char character) {
        return Ascii.isLowerCase(character) || Ascii.isUpperCase(character) || isDigit(character) || character == '_';
    }

    /** Gives the token's end, or -1 to give up. A doubled quote reads as two tokens, which comes to the same. */
    private static int appendToken(String sql, int start, StringBuilder shape) {
        char first = sql.charAt(start);
        if (isWordCharacter(first)) {
            return appendWord(sql, start, shape);
        }
        if (first == '\'') {
            // After X or U& the contents can be a syntax error.
            if (start > 0 && "xX&".indexOf(sql.charAt(start - 1)) >= 0) {
                return -1;
            }
            shape.append("''");
            return after(sql, "'", start + 1);
        }
        if (first == '"') {
            int end = after(sql, "\"", start + 1);
            shape.append(sql, start, Math.max(start, end));
            return end;
        }
        if (first == '-' && sql.startsWith("--", start)) {
            int end = start;
            while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
                end++;
            }
            shape.append("--");
            return end;
        }
        if (first == '/' && sql.startsWith("/*", start)) {
            shape.append("/**/");
            return after(sql, "*/", start + 2);
        }
        shape.append(first);
        // $$ and ` quote text, and {- is a token, so that {-- starts no comment.
        return first == '$' || first == '`' || first == '{' ? -1 : start + 1;
    }

    private static int appendWord(String sql, int start, StringBuilder shape) {
        int end = start;
        boolean number = true;
        while (end < sql.length() && isWordCharacter(sql.charAt(end))) {
            number &= isDigit(sql.charAt(end));
            end++;
        }
        if (number && end - start <= MAX_DIGITS) {
            shape.append('1');
        } else {
            shape.append(sql, start, end);
        }
        return end;
    }

    private static int after(String sql, String closer, int from) {
        int found = sql.indexOf(closer, from);
        return found < 0 ? -1 : found + closer.length();
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
