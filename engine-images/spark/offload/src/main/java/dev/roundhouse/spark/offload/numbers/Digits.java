package dev.roundhouse.spark.offload.numbers;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;

/** How many digits an integer or decimal type has before and after the point. */
record Digits(int whole, int scale) {
    static final int MAX = 38;

    /** Trino keeps a decimal with up to this many in 64 bits. */
    static final int SHORT = 18;

    static Digits of(Type type) {
        return type instanceof Type.Decimal decimal
                ? new Digits(decimal.precision() - decimal.scale(), decimal.scale())
                : new Digits(Long.toString(Integers.max(type)).length(), 0);
    }

    static Digits of(Sql value) {
        return of(value.type());
    }

    static Type.Decimal widest(int scale) {
        return new Type.Decimal(MAX, scale);
    }

    int precision() {
        return whole + scale;
    }

    Type.Decimal type() {
        return new Type.Decimal(Math.max(1, precision()), scale);
    }

    /** Rounding can carry into another digit. */
    boolean fits(Type target) {
        Digits room = of(target);
        return whole + (scale > room.scale ? 1 : 0) <= room.whole;
    }
}
