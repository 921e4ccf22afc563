package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.all;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARBINARY;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Pieces that the functions on text and bytes share. */
final class Strings {
    static final Sql EMPTY = text("");
    static final Type TEXTS = new Type.ArrayOf(VARCHAR);

    /** What Java holds as two chars. Joni has no escape for such a character. */
    static final String SUPPLEMENTARY = "[\ud800\udc00-\udbff\udfff]";

    private static final int MAX_CONCAT_BYTES = 1 << 20;

    private Strings() {}

    /** In characters for text, and in bytes for bytes. */
    static Sql length(Sql value) {
        return call("length", Type.BIGINT, value);
    }

    static Sql bytes(Sql value) {
        return value.type().equals(VARBINARY) ? value : call("to_utf8", VARBINARY, value);
    }

    /** With U+FFFD for bytes that are not UTF-8, as Spark reads them. Joni can loop for ever on such bytes. */
    static Sql repaired(Sql value) {
        return value instanceof Sql.Literal ? value : call("from_utf8", VARCHAR, bytes(value));
    }

    /** The first group of the first match, or null. */
    static Sql captured(Sql value, String pattern) {
        return call("regexp_extract", VARCHAR, value, text(pattern), integer(1));
    }

    static Sql rewritten(Sql value, String pattern, Sql replacement) {
        return call("regexp_replace", VARCHAR, value, text(pattern), replacement);
    }

    static Sql replace(Sql value, Sql search, Sql replacement) {
        return call("replace", VARCHAR, value, search, replacement);
    }

    static Sql position(Sql value, Sql search) {
        return call("strpos", Type.BIGINT, value, search);
    }

    static Sql holds(Sql value, Sql search) {
        return position(value, search).gt(integer(0));
    }

    static Sql substr(Sql value, Sql start, Sql count) {
        return call("substr", value.type(), value, start, count);
    }

    static Sql substr(Sql value, Sql start) {
        return call("substr", value.type(), value, start);
    }

    static Sql last(Sql value, Sql count) {
        return substr(value, atLeast(length(value).minus(count), 0).plus(integer(1)));
    }

    static Sql atLeast(Sql value, int bound) {
        return call("greatest", value.type(), value, integer(bound));
    }

    static Sql joined(Sql array, Sql separator) {
        return call("array_join", VARCHAR, array, separator);
    }

    /** Of texts, or of bytes. Trino's concat fails beyond a megabyte, and its slower array_join does not. */
    static Sql concatenated(List<Sql> parts, Scope scope) {
        Type type = parts.get(0).type();
        if (parts.size() == 1) {
            return parts.get(0);
        }
        if (parts.stream().allMatch(Sql.Literal.class::isInstance)) {
            return call("concat", type, parts);
        }
        return scope.let(parts, values -> {
            Sql size = values.stream()
                    .map(value -> length(bytes(value)))
                    .reduce(Sql::plus)
                    .orElseThrow();
            Sql large = type.equals(VARCHAR)
                    ? joined(array(VARCHAR, values), EMPTY)
                    : call(
                            "from_hex",
                            VARBINARY,
                            joined(
                                    array(
                                            VARCHAR,
                                            values.stream().map(Strings::hex).toList()),
                                    EMPTY));
            return when(size.gt(integer(MAX_CONCAT_BYTES)), large, call("concat", type, values));
        });
    }

    static Sql mapped(Sql array, UnaryOperator<Sql> toText, Scope scope) {
        return call("transform", TEXTS, array, scope.lambda(((Type.ArrayOf) array.type()).element(), toText));
    }

    static Sql startsWith(Sql value, String prefix) {
        return call("starts_with", Type.BOOLEAN, value, text(prefix));
    }

    static Sql hex(Sql value) {
        return call("to_hex", VARCHAR, bytes(value));
    }

    /** The result, or null if one of the values is. */
    static Sql unlessNull(List<Sql> values, Sql result) {
        Sql present = all(values.stream()
                .filter(value -> !(value instanceof Sql.Literal literal && literal.value() != null))
                .map(Sql::isNotNull)
                .toList());
        return present.equals(TRUE) ? result : when(present, result);
    }

    static Optional<String> literalText(Sql value) {
        return value instanceof Sql.Literal literal && literal.value() instanceof String known
                ? Optional.of(known)
                : Optional.empty();
    }

    static Optional<Integer> literalInteger(Sql value) {
        return value instanceof Sql.Literal literal && literal.value() instanceof Integer known
                ? Optional.of(known)
                : Optional.empty();
    }

    /** The first, unless this text or these bytes are empty. */
    static Sql ifFilled(Sql value, Sql filled, Sql empty) {
        return literalText(value)
                .map(known -> known.isEmpty() ? empty : filled)
                .orElseGet(() -> when(length(bytes(value)).eq(integer(0)), empty, filled));
    }

    /** Gives the body the translations of the node's children, which it may use many times. */
    static Sql withArguments(Expression node, Scope scope, Function<List<Sql>, Sql> body) {
        return scope.let(scope.of(node.children()), body);
    }
}
