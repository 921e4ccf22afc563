package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of a datetime pattern: a run of one letter, such as {@code MM}, or text that stands for itself. */
record Token(String content, boolean isText) {
    private static final int MAX_TOKENS = 60;
    private static final Pattern NEXT =
            Pattern.compile("\\G(?:(([A-Za-z])\\2*+)|'([^']++)'(?!')|([^A-Za-z'\\[\\]{}#]++))");

    static List<Token> split(String pattern) {
        List<Token> tokens = new ArrayList<>();
        Matcher matcher = NEXT.matcher(pattern);
        int end = 0;
        while (matcher.find()) {
            boolean isText = matcher.group(1) == null;
            tokens.add(new Token(matcher.group(3) == null ? matcher.group() : matcher.group(3), isText));
            end = matcher.end();
        }
        if (tokens.isEmpty() || tokens.size() > MAX_TOKENS || end < pattern.length()) {
            throw refusal();
        }
        return tokens;
    }

    static Untranslatable refusal() {
        return Untranslatable.function("A date or a timestamp", "this pattern");
    }

    char letter() {
        return content.charAt(0);
    }

    boolean isFraction() {
        return !isText && content.matches("S{1,9}");
    }
}
