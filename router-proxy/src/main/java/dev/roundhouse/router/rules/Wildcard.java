package dev.roundhouse.router.rules;

import com.google.common.base.Splitter;
import java.util.List;

/** A pattern in which {@code *} stands for any text and all else for itself. Matching never backtracks. */
public final class Wildcard {
    private final List<String> literals;

    public Wildcard(String pattern) {
        literals = Splitter.on('*').splitToList(pattern);
    }

    boolean matchesEverything() {
        return literals.size() > 1 && literals.stream().allMatch(String::isEmpty);
    }

    public boolean matches(String text) {
        String first = literals.getFirst();
        if (literals.size() == 1) {
            return text.equals(first);
        }
        if (!text.startsWith(first)) {
            return false;
        }
        int position = first.length();
        for (int i = 1; i < literals.size() - 1; i++) {
            int found = text.indexOf(literals.get(i), position);
            if (found < 0) {
                return false;
            }
            position = found + literals.get(i).length();
        }
        String last = literals.getLast();
        return text.length() - last.length() >= position && text.endsWith(last);
    }
}
