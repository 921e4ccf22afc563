package dev.roundhouse.router.rules;

/** Whether a match, or a field of it, holds. */
record Verdict(Kind kind, String reason) {
    static final Verdict HOLDS = new Verdict(Kind.HOLDS, "every field holds");
    static final Verdict NEEDS_STATEMENT = new Verdict(Kind.NEEDS_STATEMENT, "the statement is not analysed yet");

    /** Of two fields, the one whose kind comes later speaks for both. */
    enum Kind {
        HOLDS,
        UNKNOWN,
        ERROR,
        NEEDS_STATEMENT,
        FAILS
    }

    static Verdict fails(String field) {
        return new Verdict(Kind.FAILS, field + " does not match");
    }

    static Verdict unanalysable(StatementFacts.Unanalysable statement) {
        return new Verdict(Kind.UNKNOWN, "the statement can't be analysed: " + statement.reason());
    }

    static Verdict mayReach(TableName table) {
        return new Verdict(Kind.UNKNOWN, "the statement may reach any table that fits " + table);
    }

    Verdict and(Verdict other) {
        return other.kind.compareTo(kind) > 0 ? other : this;
    }
}
