package dev.roundhouse.api.resourcegroups;

/** Trino's spellings of durations and sizes, as patterns that both Java and the API server read. */
final class Formats {
    static final String DURATION = "^\\s*\\d+(\\.\\d+)?\\s*(ns|us|ms|s|m|h|d)\\s*$";
    static final String SIZE = "^\\s*\\d+(\\.\\d+)?\\s*(B|kB|MB|GB|TB|PB)\\s*$";
    static final String SIZE_OR_PERCENT =
            "^(\\s*\\d+(\\.\\d+)?\\s*(B|kB|MB|GB|TB|PB)\\s*|(100(\\.0+)?|\\d{1,2}(\\.\\d+)?)%)$";

    private Formats() {}
}
