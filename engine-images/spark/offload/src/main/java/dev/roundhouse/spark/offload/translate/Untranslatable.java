package dev.roundhouse.spark.offload.translate;

import com.google.errorprone.annotations.CompileTimeConstant;

/** Why a statement stays on Spark. Its kind and subject label a metric, so neither may hold a user's text. */
public final class Untranslatable extends RuntimeException {
    public enum Kind {
        FUNCTION,
        OPERATOR,
        TYPE,
        TABLE,
        SETTING,
        /** The answer depends on an order of rows that only Spark would give. */
        ORDER,
        SIZE
    }

    private final Kind kind;
    private final String subject;

    /** The message is a sentence for the user. */
    public Untranslatable(Kind kind, String subject, String message) {
        super(message, null, false, false);
        this.kind = kind;
        this.subject = subject;
    }

    /** For a function that is on the list, but not as it is used: {@code with} is such as "a negative length". */
    public static Untranslatable function(String name, @CompileTimeConstant String with) {
        return new Untranslatable(Kind.FUNCTION, name, name + " is not translated with " + with + ".");
    }

    public static Untranslatable operator(@CompileTimeConstant String name) {
        return new Untranslatable(Kind.OPERATOR, name, name + " is not translated.");
    }

    public Kind kind() {
        return kind;
    }

    public String subject() {
        return subject;
    }
}
