package dev.roundhouse.spark.offload.sql;

import java.util.List;
import java.util.function.Consumer;

/** SQL as it is written. Parts of a tree are shared, so only its text shows that it has grown too large. */
final class Text {
    private final StringBuilder text = new StringBuilder();
    private final int limit;

    Text(int limit) {
        this.limit = limit;
    }

    static final class TooLong extends RuntimeException {
        TooLong() {
            super(null, null, false, false);
        }
    }

    void add(String part) {
        if (text.length() + part.length() > limit) {
            throw new TooLong();
        }
        text.append(part);
    }

    /** Nothing, not even the opening, if there are no items. */
    <T> void clause(String opening, List<T> items, Consumer<T> writer) {
        if (!items.isEmpty()) {
            list(opening, items, ", ", writer, "");
        }
    }

    <T> void list(String opening, List<T> items, String separator, Consumer<T> writer, String closing) {
        add(opening);
        String before = "";
        for (T item : items) {
            add(before);
            writer.accept(item);
            before = separator;
        }
        add(closing);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
