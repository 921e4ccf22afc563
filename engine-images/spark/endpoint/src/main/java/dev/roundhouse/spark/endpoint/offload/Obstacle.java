package dev.roundhouse.spark.endpoint.offload;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.guard.OffloadRefusedException;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;

/** What keeps Trino from answering a read. */
final class Obstacle extends Exception {
    private static final int MAX_QUOTED_LENGTH = 2000;

    private final Reason reason;
    private final String subject;
    private final String sentence;
    private final ErrorCode code;

    Obstacle(Reason reason, String sentence) {
        this(reason, "", sentence, reason.code());
    }

    private Obstacle(Reason reason, String subject, String sentence, ErrorCode code) {
        super(sentence, null, false, false);
        this.reason = reason;
        this.subject = subject;
        this.sentence = sentence;
        this.code = code;
    }

    static Obstacle of(Untranslatable refusal) {
        Reason reason = switch (refusal.kind()) {
            case FUNCTION -> Reason.FUNCTION;
            case OPERATOR -> Reason.OPERATOR;
            case TYPE -> Reason.TYPE;
            case TABLE -> Reason.TABLE;
            case SETTING -> Reason.SETTING;
            case ORDER -> Reason.ORDER;
            case SIZE -> Reason.SIZE;
        };
        return new Obstacle(reason, refusal.subject(), String.valueOf(refusal.getMessage()), reason.code());
    }

    static Obstacle of(OffloadRefusedException refusal) {
        return new Obstacle(
                refusal.reason() == OffloadRefusedException.Reason.UNFIT ? Reason.UNFIT : Reason.UNAVAILABLE,
                String.valueOf(refusal.getMessage()));
    }

    /** From the protocol's {@code error}. Its message may hold a user's text, so only its name is a subject. */
    static Obstacle ofTrino(JsonNode error) {
        String name = error.path("errorName").asText();
        String message = Ascii.truncate(error.path("message").asText(), MAX_QUOTED_LENGTH, "...");
        String ended = message.endsWith(".") ? message : message + ".";
        if (message.startsWith(Scope.GAVE_UP)) {
            return new Obstacle(Reason.GAVE_UP, "Trino gave up on " + ended.substring(Scope.GAVE_UP.length()));
        }
        int refusal = message.indexOf(Offload.REFUSED);
        if (refusal >= 0 && name.equals(ErrorCode.PERMISSION_DENIED.name())) {
            return new Obstacle(Reason.UNFIT, ended.substring(refusal));
        }
        ErrorCode nearest = switch (error.path("errorType").asText()) {
            case "USER_ERROR" -> ErrorCode.GENERIC_USER_ERROR;
            case "INSUFFICIENT_RESOURCES" -> ErrorCode.GENERIC_INSUFFICIENT_RESOURCES;
            default -> Reason.TRINO_FAILED.code();
        };
        return new Obstacle(
                Reason.TRINO_FAILED,
                name,
                "Trino failed with " + name + ": " + ended,
                Enums.getIfPresent(ErrorCode.class, name).or(nearest));
    }

    Reason reason() {
        return reason;
    }

    /** Such as a function's name, or empty. Never a user's text. */
    String subject() {
        return subject;
    }

    /** For the user, not yet masked. */
    String sentence() {
        return sentence;
    }

    ErrorCode code() {
        return code;
    }
}
