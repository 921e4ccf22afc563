package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARBINARY;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.EMPTY;
import static dev.roundhouse.spark.offload.text.Strings.atLeast;
import static dev.roundhouse.spark.offload.text.Strings.bytes;
import static dev.roundhouse.spark.offload.text.Strings.concatenated;
import static dev.roundhouse.spark.offload.text.Strings.ifFilled;
import static dev.roundhouse.spark.offload.text.Strings.last;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.literalInteger;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static dev.roundhouse.spark.offload.text.Strings.substr;
import static dev.roundhouse.spark.offload.text.Strings.unlessNull;
import static dev.roundhouse.spark.offload.text.Strings.withArguments;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BitLength;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Left;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.OctetLength;
import org.apache.spark.sql.catalyst.expressions.Overlay;
import org.apache.spark.sql.catalyst.expressions.Right;
import org.apache.spark.sql.catalyst.expressions.SplitPart;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimBoth;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.SubstringIndex;

final class Slicing {
    static final Family FAMILY = new Family("Parts of text")
            .function(
                    Length.class,
                    "`length`, `len`, `char_length`, `character_length`",
                    (node, scope) -> length(scope.of(node.child())).cast(Type.INTEGER))
            .function(
                    OctetLength.class,
                    "`octet_length`",
                    (node, scope) -> length(bytes(scope.of(node.child()))).cast(Type.INTEGER))
            .function(
                    BitLength.class,
                    "`bit_length`",
                    (node, scope) -> length(bytes(scope.of(node.child())))
                            .times(integer(Byte.SIZE))
                            .cast(Type.INTEGER))
            .function(
                    Substring.class,
                    "`substring`, `substr`",
                    (node, scope) -> substring(scope.of(node.str()), scope.of(node.pos()), scope.of(node.len()), scope))
            .limits("Gives up on bytes if the position and the length overflow.")
            .replaced(Left.class, "`left`")
            .function(Right.class, "`right`", Slicing::right)
            .function(Overlay.class, "`overlay`", Slicing::overlay)
            .limits("Gives up if the position and the length overflow.")
            .function(StringTrim.class, "`trim`", (node, scope) -> call("trim", VARCHAR, trimmed(node, scope)))
            .function(StringTrimLeft.class, "`ltrim`", (node, scope) -> call("ltrim", VARCHAR, trimmed(node, scope)))
            .function(StringTrimRight.class, "`rtrim`", (node, scope) -> call("rtrim", VARCHAR, trimmed(node, scope)))
            .replaced(StringTrimBoth.class, "`btrim`")
            .function(SplitPart.class, "`split_part`", Slicing::splitPart)
            .function(SubstringIndex.class, "`substring_index`", Slicing::substringIndex);

    private Slicing() {}

    private static Sql substring(Sql whole, Sql position, Sql count, Scope scope) {
        Optional<Integer> first = literalInteger(position).filter(known -> known >= 0);
        if (first.isPresent()) {
            Sql start = integer(Math.max(first.get(), 1));
            return count.equals(integer(Integer.MAX_VALUE)) ? substr(whole, start) : part(whole, start, count, scope);
        }
        return scope.let(List.of(whole, position, count), values -> {
            Sql value = values.get(0);
            Sql from = values.get(1).cast(Type.BIGINT);
            // Counted from 0. Before the start of the value, the missing characters use up the count.
            Sql offset = when(from.lt(integer(0)), length(value).plus(from), atLeast(from.minus(integer(1)), 0));
            Sql result = part(
                    value,
                    atLeast(offset, 0).plus(integer(1)),
                    values.get(2).plus(call("least", Type.BIGINT, offset, integer(0))),
                    scope);
            if (value.type().equals(VARCHAR)) {
                return result;
            }
            Sql lowest = integer(Integer.MIN_VALUE);
            return when(
                    from.eq(lowest).or(offset.plus(values.get(2)).lt(lowest)),
                    scope.giveUp(VARBINARY, "a position that overflows"),
                    result);
        });
    }

    /** For bytes, Trino adds the count to the start in 32 bits. */
    private static Sql part(Sql whole, Sql start, Sql count, Scope scope) {
        return whole.type().equals(VARCHAR)
                ? substr(whole, start, count)
                : scope.let(whole, value -> substr(value, start, call("least", Type.BIGINT, count, length(value))));
    }

    private static Sql right(Right node, Scope scope) {
        return scope.let(scope.of(node.str()), scope.of(node.len()), (value, count) -> last(value, count));
    }

    private static Sql overlay(Overlay node, Scope scope) {
        return withArguments(node, scope, values -> {
            Sql value = values.get(0);
            Sql position = values.get(2);
            Sql count = values.get(3);
            Sql end = when(count.lt(integer(0)), length(values.get(1)), count.cast(Type.BIGINT))
                    .plus(position);
            Sql result = concatenated(
                    List.of(
                            part(value, integer(1), position.minus(bigint(1)), scope),
                            values.get(1),
                            substring(value, end, integer(Integer.MAX_VALUE), scope)),
                    scope);
            boolean small = Stream.of(position, count)
                    .allMatch(number -> literalInteger(number)
                            .filter(known -> known == (short) known.intValue())
                            .isPresent());
            Sql overflows = position.eq(integer(Integer.MIN_VALUE)).or(end.gt(integer(Integer.MAX_VALUE)));
            return small ? result : when(overflows, scope.giveUp(value.type(), "a position that overflows"), result);
        });
    }

    /** Unless told otherwise, Trino trims all white space, and Spark only spaces. */
    private static List<Sql> trimmed(Expression node, Scope scope) {
        List<Sql> arguments = scope.of(node.children());
        return List.of(arguments.get(0), arguments.size() > 1 ? repaired(arguments.get(1)) : text(" "));
    }

    private static Sql splitPart(SplitPart node, Scope scope) {
        return withArguments(node, scope, values -> {
            Sql value = values.get(0);
            Sql parts = ifFilled(
                    values.get(1),
                    call("split", Strings.TEXTS, repaired(value), values.get(1)),
                    array(VARCHAR, List.of(value)));
            Sql index = values.get(2);
            Sql part = coalesce(call("element_at", VARCHAR, parts, index), EMPTY);
            // Both fail on the index 0, and Spark on the one that it can't negate.
            return unlessNull(
                    values,
                    when(
                            index.eq(integer(Integer.MIN_VALUE)),
                            raise(VARCHAR, "The index of split_part overflows"),
                            part));
        });
    }

    private static Sql substringIndex(SubstringIndex node, Scope scope) {
        return withArguments(node, scope, values -> {
            Sql value = values.get(0);
            Sql delimiter = values.get(1);
            Sql count = values.get(2).cast(Type.BIGINT);
            Sql backwards = call("reverse", VARCHAR, value);
            Sql after = call(
                    "reverse", VARCHAR, before(backwards, call("reverse", VARCHAR, delimiter), count.negate(), scope));
            // Spark can't negate the lowest count, and then fails.
            Sql result = when(
                    count.gt(integer(0)),
                    before(value, delimiter, count, scope),
                    when(
                            count.eq(integer(Integer.MIN_VALUE)),
                            raise(VARCHAR, "The count of substring_index overflows"),
                            when(count.lt(integer(0)), after, EMPTY)));
            return unlessNull(values, ifFilled(delimiter, result, EMPTY));
        });
    }

    /** Both engines count occurrences that overlap. */
    private static Sql before(Sql value, Sql delimiter, Sql occurrence, Scope scope) {
        return scope.let(
                call("strpos", Type.BIGINT, value, delimiter, occurrence),
                found -> when(found.eq(integer(0)), value, substr(value, integer(1), found.minus(integer(1)))));
    }
}
