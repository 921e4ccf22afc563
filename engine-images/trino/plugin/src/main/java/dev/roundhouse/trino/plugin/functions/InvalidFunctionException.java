package dev.roundhouse.trino.plugin.functions;

/** The message is for the author of the function. */
final class InvalidFunctionException extends Exception {
    InvalidFunctionException(String message) {
        super(message);
    }
}
