package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.text.Strings.bytes;
import static dev.roundhouse.spark.offload.text.Strings.holds;
import static dev.roundhouse.spark.offload.text.Strings.ifFilled;
import static dev.roundhouse.spark.offload.text.Strings.last;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.position;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static dev.roundhouse.spark.offload.text.Strings.substr;
import static dev.roundhouse.spark.offload.text.Strings.unlessNull;
import static dev.roundhouse.spark.offload.text.Strings.withArguments;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.FindInSet;
import org.apache.spark.sql.catalyst.expressions.Levenshtein;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.StringInstr;
import org.apache.spark.sql.catalyst.expressions.StringLocate;

final class Searching {
    /** Trino's limit on the product of two lengths. */
    private static final int MAX_DISTANCE_CELLS = 1_000_000;

    static final Family FAMILY = new Family("Searching text")
            .function(
                    Contains.class, "`contains`", (node, scope) -> holds(scope.of(node.left()), scope.of(node.right())))
            .function(
                    StartsWith.class,
                    "`startswith`",
                    (node, scope) -> call("starts_with", Type.BOOLEAN, scope.of(node.children())))
            .function(
                    EndsWith.class,
                    "`endswith`",
                    (node, scope) -> scope.let(
                            bytes(scope.of(node.left())),
                            bytes(scope.of(node.right())),
                            (value, suffix) -> last(value, length(suffix)).eq(suffix)))
            .function(
                    StringInstr.class,
                    "`instr`",
                    (node, scope) -> position(scope.of(node.str()), scope.of(node.substr()))
                            .cast(Type.INTEGER))
            .function(StringLocate.class, "`locate`, `position`", Searching::locate)
            .function(
                    FindInSet.class,
                    "`find_in_set`",
                    (node, scope) -> call(
                                    "array_position",
                                    Type.BIGINT,
                                    call("split", Strings.TEXTS, scope.of(node.right()), text(",")),
                                    scope.of(node.left()))
                            .cast(Type.INTEGER))
            .function(Levenshtein.class, "`levenshtein`", Searching::levenshtein)
            .limits(
                    "A threshold that varies or is negative. Gives up if the product of the lengths is over a million.");

    private Searching() {}

    private static Sql locate(StringLocate node, Scope scope) {
        if (scope.of(node.start()).equals(integer(1))) {
            return position(scope.of(node.str()), scope.of(node.substr())).cast(Type.INTEGER);
        }
        return withArguments(node, scope, values -> {
            Sql search = values.get(0);
            Sql start = values.get(2);
            Sql found = scope.let(
                    position(substr(values.get(1), start), search),
                    place -> when(place.eq(integer(0)), place, place.plus(start).minus(integer(1))));
            Sql result = when(start.lt(integer(1)), bigint(0), ifFilled(search, found, bigint(1)));
            return when(start.isNull(), bigint(0), unlessNull(values.subList(0, 2), result))
                    .cast(Type.INTEGER);
        });
    }

    private static Sql levenshtein(Levenshtein node, Scope scope) {
        Sql distance = scope.let(
                scope.of(node.left()),
                scope.of(node.right()),
                (left, right) -> when(
                        length(left)
                                .times(length(right))
                                .gt(integer(MAX_DISTANCE_CELLS))
                                .or(repaired(left).ne(left))
                                .or(repaired(right).ne(right)),
                        scope.giveUp(Type.INTEGER, "levenshtein of long or malformed text"),
                        call("levenshtein_distance", Type.BIGINT, left, right).cast(Type.INTEGER)));
        if (node.threshold().isEmpty()) {
            return distance;
        }
        int threshold = scope.constant(node.threshold().get(), node)
                .map(Integer.class::cast)
                .filter(known -> known >= 0)
                .orElseThrow(() -> Untranslatable.function("levenshtein", "a threshold that is null or negative"));
        return scope.let(distance, found -> when(found.gt(integer(threshold)), integer(-1), found));
    }
}
