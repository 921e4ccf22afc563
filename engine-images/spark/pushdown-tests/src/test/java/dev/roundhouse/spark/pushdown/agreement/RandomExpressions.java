package dev.roundhouse.spark.pushdown.agreement;

import dev.roundhouse.spark.pushdown.agreement.RandomTable.Leaf;
import dev.roundhouse.spark.testing.Dice;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;

/** The expressions of one query, as SQL. A few have parts that servers lack. */
final class RandomExpressions {
    private final Dice dice;
    private final RandomTable table;
    private final List<Leaf> flat;

    RandomExpressions(Dice dice, RandomTable table) {
        this.dice = dice;
        this.table = table;
        flat = table.leaves().stream().filter(leaf -> !isNested(leaf.type())).toList();
    }

    String column() {
        return dice.pick(table.leaves()).sql();
    }

    String scalar(int depth) {
        return dice.oneIn(8) ? condition(depth) : like(dice.pick(flat), depth);
    }

    String number(int depth) {
        List<Leaf> numbers =
                flat.stream().filter(leaf -> leaf.type() instanceof NumericType).toList();
        return numbers.isEmpty() || dice.oneIn(8) ? measure(dice.pick(flat), depth) : like(dice.pick(numbers), depth);
    }

    String condition(int depth) {
        return switch (dice.between(depth > 0 ? 0 : 4, 8)) {
            case 0, 1 ->
                "(" + String.join(dice.any(" AND ", " OR ", " OR "), dice.several(2, 4, () -> condition(depth - 1)))
                        + ")";
            case 2 -> "(NOT " + condition(depth - 1) + ")";
            case 3 -> test(dice.pick(flat), depth);
            case 4 ->
                dice.oneIn(2) ? "(" + column() + dice.any(" IS NULL)", " IS NOT NULL)") : test(dice.pick(flat), 0);
            default -> test(dice.pick(flat), 0);
        };
    }

    private String test(Leaf leaf, int depth) {
        String value = like(leaf, depth);
        if (leaf.type() instanceof StringType && dice.oneIn(2)) {
            return dice.oneIn(2)
                    ? "%s(%s, %s)".formatted(dice.any("startswith", "endswith", "contains"), value, operand(leaf, 0))
                    : "(%s LIKE '%s' ESCAPE '!')"
                            .formatted(
                                    value,
                                    String.join(
                                            "",
                                            dice.several(
                                                    1, 4, () -> dice.any("%", "%", "_", "a", "b", "é", "!%", "!_"))));
        }
        return switch (dice.between(0, 9)) {
            case 0, 1 ->
                "(%s %s (%s))"
                        .formatted(
                                value,
                                dice.any("IN", "IN", "NOT IN"),
                                String.join(", ", dice.several(1, dice.any(4, 25), () -> literal(leaf))));
            case 2 -> "(%s BETWEEN %s AND %s)".formatted(value, literal(leaf), literal(leaf));
            case 3 ->
                leaf.type().typeName().matches("float|double") ? "isnan(" + value + ")" : "(" + value + " IS NOT NULL)";
            default ->
                "(%s %s %s)"
                        .formatted(value, dice.any("=", "<=>", "<>", "<", "<=", ">", ">="), operand(leaf, depth - 1));
        };
    }

    /** An expression that can be compared with the leaf. */
    private String like(Leaf leaf, int depth) {
        if (depth <= 0 || dice.oneIn(4)) {
            return leaf.sql();
        }
        String value = like(leaf, depth - 1);
        if (dice.oneIn(4)) {
            return dice.oneIn(2)
                    ? "coalesce(%s, %s)".formatted(value, operand(leaf, depth - 1))
                    : "CASE WHEN %s THEN %s%s END"
                            .formatted(
                                    condition(depth - 1),
                                    value,
                                    dice.oneIn(3) ? "" : " ELSE " + operand(leaf, depth - 1));
        }
        return switch (leaf.type()) {
            case NumericType _ -> arithmetic(value, operand(leaf, depth - 1));
            case StringType _ -> text(value);
            case DateType _ -> "date_add(%s, %s)".formatted(value, dice.any("1", "-400", "2147483647"));
            case BooleanType _ -> "CAST(%s AS BOOLEAN)".formatted(number(depth - 1));
            case TimestampNTZType _ -> "CAST(CAST(%s AS DATE) AS TIMESTAMP_NTZ)".formatted(value);
            default -> value;
        };
    }

    private String arithmetic(String left, String right) {
        return switch (dice.between(0, 9)) {
            case 0 -> dice.any("(- %s)", "abs(%s)").formatted(left);
            case 1, 2 ->
                "CAST(%s AS %s)".formatted(left, new RandomTypes(dice).number().sql());
            case 3 ->
                "(CAST(%1$s AS %3$s) DIV CAST(%2$s AS %3$s))"
                        .formatted(left, right, dice.any("BIGINT", "DECIMAL(20, 2)"));
            default -> "(%s %s %s)".formatted(left, dice.any("+", "+", "-", "-", "*", "*", "/", "%"), right);
        };
    }

    private String text(String value) {
        return switch (dice.between(0, 5)) {
            case 0 -> dice.any("upper(", "lower(") + value + ")";
            case 1 -> "CAST(CAST(%s AS BINARY) AS STRING)".formatted(value);
            default ->
                "substring(%s, %d, %d)"
                        .formatted(value, dice.between(-4, 4), dice.any(-1, 0, 1, 2, 3, Integer.MAX_VALUE));
        };
    }

    /** A number from any leaf. */
    private String measure(Leaf leaf, int depth) {
        String value = like(leaf, depth - 1);
        if (dice.oneIn(4)) {
            return "hash(" + value + ")";
        }
        return switch (leaf.type()) {
            case StringType _, BinaryType _ -> "length(" + value + ")";
            case DateType _ ->
                dice.oneIn(4)
                        ? "datediff(%s, %s)".formatted(value, operand(leaf, 0))
                        : dice.any("year(", "month(", "day(") + value + ")";
            case BooleanType _ -> "CAST(" + value + " AS INT)";
            case NumericType _ -> "length(CAST(CAST(" + value + " AS BIGINT) AS STRING))";
            default -> "IF(" + value + " IS NULL, 0, 1)";
        };
    }

    private String operand(Leaf leaf, int depth) {
        if (!dice.oneIn(3)) {
            return literal(leaf);
        }
        return leaf.type() instanceof NumericType
                ? number(depth)
                : like(
                        dice.pick(flat.stream()
                                .filter(other -> other.type().equals(leaf.type()))
                                .toList()),
                        depth);
    }

    /** Mostly one of the leaf's own values, so that a test of it is true of some rows, and meets the statistics. */
    private String literal(Leaf leaf) {
        DataType type = leaf.type();
        if (dice.oneIn(40)) {
            return "CAST(NULL AS " + type.sql() + ")";
        }
        Object value = leaf.samples().isEmpty() || dice.oneIn(4)
                ? table.values().value(type, dice.oneIn(2))
                : dice.pick(leaf.samples());
        return switch (type) {
            case StringType _ ->
                "CAST(X'%s' AS STRING)".formatted(HexFormat.of().formatHex(((UTF8String) value).getBytes()));
            case BinaryType _ -> "X'%s'".formatted(HexFormat.of().formatHex((byte[]) value));
            case DateType _ -> "DATE'%s'".formatted(LocalDate.ofEpochDay((int) value));
            case TimestampType _, TimestampNTZType _ ->
                "CAST(timestamp_micros(%sL) AS %s)".formatted(value, type.sql());
            default -> "CAST('%s' AS %s)".formatted(value, type.sql());
        };
    }

    private static boolean isNested(DataType type) {
        return type instanceof StructType || type instanceof ArrayType || type instanceof MapType;
    }
}
