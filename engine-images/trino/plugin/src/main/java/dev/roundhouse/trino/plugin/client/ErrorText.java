package dev.roundhouse.trino.plugin.client;

public final class ErrorText {
    private static final int MAX_LENGTH = 1000;

    private ErrorText() {}

    /** One line that fits in a resource's status. */
    public static String brief(String message) {
        String line = message.replaceAll("\\s+", " ").strip();
        return line.length() <= MAX_LENGTH ? line : line.substring(0, MAX_LENGTH - 3) + "...";
    }
}
