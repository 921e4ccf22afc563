package dev.roundhouse.api.live;

import java.util.Arrays;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Stream;

public final class SecretMask {
    private static final Pattern SEPARATOR = Pattern.compile("[,\\r\\n]");
    private static final int SHORTEST_PART = 4;

    private SecretMask() {}

    /** Hides secrets as Trino and its connectors quote them: whole, trimmed, in another case, or a line or item. */
    public static String mask(String text, Collection<String> secrets) {
        boolean[] hidden = new boolean[text.length()];
        for (String quote : secrets.stream().flatMap(SecretMask::quotes).toList()) {
            for (int start = 0; start < text.length(); start++) {
                if (text.regionMatches(true, start, quote, 0, quote.length())) {
                    Arrays.fill(hidden, start, start + quote.length(), true);
                }
            }
        }
        StringBuilder masked = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            if (!hidden[index]) {
                masked.append(text.charAt(index));
            } else if (index == 0 || !hidden[index - 1]) {
                masked.append("***");
            }
        }
        return masked.toString();
    }

    private static Stream<String> quotes(String secret) {
        Stream<String> parts =
                SEPARATOR.splitAsStream(secret).map(String::strip).filter(part -> part.length() >= SHORTEST_PART);
        return Stream.concat(Stream.of(secret.strip()), parts);
    }
}
