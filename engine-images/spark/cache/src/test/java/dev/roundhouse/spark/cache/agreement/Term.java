package dev.roundhouse.spark.cache.agreement;

/**
 * An expression over the aliases t0, t1 and so on.
 *
 * @param mayFail such a term is never filtered by, as Spark does not say which rows a filter gets to see
 */
record Term(String sql, Type type, boolean mayFail) {
    Term(String sql, Type type) {
        this(sql, type, false);
    }

    /** @param form has $ for this term */
    Term in(String form, Type result) {
        return new Term(form.replace("$", sql), result, mayFail);
    }

    Term failing() {
        return new Term(sql, type, true);
    }
}
