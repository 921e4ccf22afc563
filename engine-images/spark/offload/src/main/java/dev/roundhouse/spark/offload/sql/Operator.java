package dev.roundhouse.spark.offload.sql;

import java.util.List;

public enum Operator {
    AND("AND"),
    OR("OR"),
    NOT("NOT"),
    IS_NULL("IS NULL"),
    IS_NOT_NULL("IS NOT NULL"),
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    NOT_DISTINCT("IS NOT DISTINCT FROM"),
    PLUS("+"),
    MINUS("-"),
    TIMES("*"),
    DIVIDE("/"),
    MODULO("%");

    private static final List<Type> WIDENING =
            List.of(Type.TINYINT, Type.SMALLINT, Type.INTEGER, Type.BIGINT, Type.REAL, Type.DOUBLE);

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    String symbol() {
        return symbol;
    }

    public Sql test(Sql left, Sql right) {
        return new Sql.Infix(this, Type.BOOLEAN, List.of(left, right));
    }

    public Sql compute(Sql left, Sql right) {
        int first = WIDENING.indexOf(left.type());
        int second = WIDENING.indexOf(right.type());
        Type type = Math.min(first, second) < 0 ? Type.UNSTATED : WIDENING.get(Math.max(first, second));
        return new Sql.Infix(this, type, List.of(left, right));
    }
}
