package dev.roundhouse.spark.offload.sql;

/** How tightly an expression holds together in Trino's grammar, loosest first. */
enum Binding {
    OR,
    AND,
    NOT,
    TEST,
    SUM,
    PRODUCT,
    SIGN,
    WHOLE;

    static Binding of(Sql sql) {
        if (sql instanceof Sql.Unary unary) {
            return unary.operator() == Operator.MINUS ? SIGN : of(unary.operator());
        } else if (sql instanceof Sql.Infix infix) {
            return of(infix.operator());
        }
        return sql instanceof Sql.Condition ? TEST : WHOLE;
    }

    private static Binding of(Operator operator) {
        return switch (operator) {
            case OR -> OR;
            case AND -> AND;
            case NOT -> NOT;
            case PLUS, MINUS -> SUM;
            case TIMES, DIVIDE, MODULO -> PRODUCT;
            default -> TEST;
        };
    }
}
