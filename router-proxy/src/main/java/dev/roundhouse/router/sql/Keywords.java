package dev.roundhouse.router.sql;

import com.google.common.base.Ascii;

/** Proves without a parse that a keyword is in neither a statement nor any text that it executes. */
final class Keywords {
    private static final int MAX_HEADER_CHARACTERS = 16 * 1024;

    private Keywords() {}

    static boolean mayOccur(String keyword, String sql, SqlSession session) {
        if (hasWord(sql, keyword)) {
            return true;
        }
        if (!hasWord(sql, "execute")) {
            return false;
        }
        if (hasEscapes(sql)) {
            return true;
        }
        int characters = 0;
        for (String header : session.preparedStatements()) {
            characters += header.length();
            if (characters > MAX_HEADER_CHARACTERS || mayOccurInHeader(keyword, header)) {
                return true;
            }
        }
        return false;
    }

    /** False only if the first token, after white space and comments, is a word that begins with none of these. */
    static boolean mayBeginWith(String sql, String... keywords) {
        int start = 0;
        while (start < sql.length() && !Ascii.isLowerCase(Ascii.toLowerCase(sql.charAt(start)))) {
            if (sql.startsWith("/*", start)) {
                int end = sql.indexOf("*/", start + 2);
                start = end < 0 ? sql.length() : end + 2;
            } else if (sql.startsWith("--", start)) {
                while (start < sql.length() && sql.charAt(start) != '\n' && sql.charAt(start) != '\r') {
                    start++;
                }
            } else {
                start++;
            }
        }
        for (String keyword : keywords) {
            if (sql.regionMatches(true, start, keyword, 0, keyword.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayOccurInHeader(String keyword, String header) {
        try {
            String text = PreparedStatements.urlDecode(header);
            return hasWord(text, keyword) || hasEscapes(text) || text.contains(PreparedStatements.COMPRESSED);
        } catch (UnanalysableException e) {
            return true;
        }
    }

    private static boolean hasEscapes(String text) {
        return text.contains("&'");
    }

    private static boolean hasWord(String text, String word) {
        char first = word.charAt(0);
        for (int start = 0, end = word.length(); end <= text.length(); start++, end++) {
            if (Ascii.toLowerCase(text.charAt(start)) == first
                    && text.regionMatches(true, start, word, 0, word.length())
                    && (end == text.length() || !Shape.isWordCharacter(text.charAt(end)))) {
                return true;
            }
        }
        return false;
    }
}
