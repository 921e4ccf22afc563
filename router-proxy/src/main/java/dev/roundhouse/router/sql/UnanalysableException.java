package dev.roundhouse.router.sql;

import com.google.common.base.Ascii;

/** Its message is a clause for the user. */
final class UnanalysableException extends RuntimeException {
    private static final int MAX_LENGTH = 500;

    UnanalysableException(String reason) {
        super(Ascii.truncate(reason, MAX_LENGTH, "..."), null, false, false);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
