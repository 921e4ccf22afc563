package dev.roundhouse.spark.cache.agreement;

import com.google.common.collect.ImmutableList;
import dev.roundhouse.spark.testing.Dice;

/** A column's type with the few values that it takes, so that rows meet in groups and on the edges of filters. */
enum Type {
    ID("INT", "0", "1", "2", "3", "4", "5"),
    LONG_ID("BIGINT", "0L", "1L", "2L", "3L", "4L", "5L"),
    CODE("STRING", "'k0'", "'k1'", "'k2'", "'k3'", "'k4'", "'k5'"),
    DAY(
            "DATE",
            "DATE'2023-12-30'",
            "DATE'2023-12-31'",
            "DATE'2024-01-01'",
            "DATE'2024-02-29'",
            "DATE'2024-03-01'",
            "DATE'2025-01-01'"),
    INT("INT", "-2", "0", "1", "2", "3", "7"),
    /** Its sums overflow. With a single sign, whether they do is the same in any order. */
    HUGE("BIGINT", "1L", "2L", "4000000000L", "9007199254740993L", "2305843009213693952L"),
    MONEY("DECIMAL(7, 2)", "-1.50", "0.00", "0.01", "1.00", "33.33", "99999.99"),
    WIDE("DECIMAL(38, 10)", "0.0000000001", "1.0", "2.3333333333", "77.5", "2000000000000000000000000000.0"),
    STRING("STRING", "''", "'a'", "'A'", "'a '", "'b/c=d'", "'it\\'s'", "'é😀'", "'null'", "'7'", "'10'"),
    DATE("DATE", "DATE'1582-10-04'", "DATE'1969-12-31'", "DATE'2024-01-01'", "DATE'2024-01-31'", "DATE'2024-03-10'"),
    TIMESTAMP(
            "TIMESTAMP",
            "TIMESTAMP'1969-12-31 23:59:59.999999Z'",
            "TIMESTAMP'2023-12-31 23:30:00Z'",
            "TIMESTAMP'2024-01-01 00:00:00Z'",
            "TIMESTAMP'2024-01-01 00:00:00.000001Z'",
            "TIMESTAMP'2024-03-10 10:00:00'"),
    BOOLEAN("BOOLEAN", "true", "false"),
    /** Sums of these are exact in any order. */
    DOUBLE("DOUBLE", "-2.5D", "double('-0.0')", "0.0D", "0.25D", "1.0D", "3.0D", "double('NaN')", "double('Infinity')");

    final String sql;
    final ImmutableList<String> values;

    Type(String sql, String... values) {
        this.sql = sql;
        this.values = ImmutableList.copyOf(values);
    }

    boolean isNumber() {
        return isWhole() || this == MONEY || this == WIDE || this == DOUBLE;
    }

    boolean isWhole() {
        return this == ID || this == LONG_ID || this == INT || this == HUGE;
    }

    /** Something to compare with, now and then of another type or between two values. */
    String constant(Dice dice) {
        if (!dice.oneIn(8)) {
            return dice.pick(values);
        }
        return switch (this) {
            case ID, LONG_ID, INT, HUGE, MONEY -> dice.any("1.5", "2L", "1.0D", "'2'", "0.005", "3000000000L");
            case WIDE, DOUBLE -> dice.any("1", "0", "2.5");
            case CODE, STRING -> dice.any("'b'", "'k'", "'k2 '");
            case DAY, DATE, TIMESTAMP -> dice.any("'2024-01-01'", "DATE'2024-01-01'", "TIMESTAMP'2024-01-01 05:00:00'");
            case BOOLEAN -> "CAST(NULL AS BOOLEAN)";
        };
    }
}
