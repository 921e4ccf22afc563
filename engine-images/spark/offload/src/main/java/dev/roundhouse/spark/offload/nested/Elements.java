package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.SqlWriter;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Trino's own array functions, with their types. */
final class Elements {
    /** The most that Trino's sequence and repeat give. */
    private static final long CHUNK = 10_000;

    private static final Type POSITIONS = new Type.ArrayOf(Type.BIGINT);

    private Elements() {}

    static Type elementOf(Sql array) {
        return ((Type.ArrayOf) array.type()).element();
    }

    static Sql cardinality(Sql collection) {
        return call("cardinality", Type.BIGINT, collection);
    }

    /** From 1, or from the end if negative. Null outside the array, and an error for 0. */
    static Sql elementAt(Sql array, Sql index) {
        return call("element_at", elementOf(array), array, index);
    }

    static Sql concat(Sql... arrays) {
        return call("concat", arrays[0].type(), arrays);
    }

    static Sql reverse(Sql array) {
        return call("reverse", array.type(), array);
    }

    static Sql single(Sql element) {
        return array(element.type(), List.of(element));
    }

    static Sql transform(Sql array, Scope scope, UnaryOperator<Sql> change) {
        Sql.Name element = scope.fresh(elementOf(array));
        Sql changed = change.apply(element);
        return changed.equals(element)
                ? array
                : call("transform", new Type.ArrayOf(changed.type()), array, new Sql.Lambda(List.of(element), changed));
    }

    static Sql filter(Sql array, Scope scope, UnaryOperator<Sql> test) {
        return call("filter", array.type(), array, scope.lambda(elementOf(array), test));
    }

    static Sql anyMatch(Sql array, Scope scope, UnaryOperator<Sql> test) {
        return call("any_match", Type.BOOLEAN, array, scope.lambda(elementOf(array), test));
    }

    /** The shorter array is filled with nulls. */
    static Sql zipWith(Sql left, Sql right, Scope scope, BinaryOperator<Sql> merge) {
        Sql.Lambda lambda = lambda(elementOf(left), elementOf(right), scope, merge);
        return call("zip_with", new Type.ArrayOf(lambda.body().type()), left, right, lambda);
    }

    static Sql.Lambda lambda(Type first, Type second, Scope scope, BinaryOperator<Sql> body) {
        List<Sql.Name> names = List.of(scope.fresh(first), scope.fresh(second));
        return new Sql.Lambda(names, body.apply(names.get(0), names.get(1)));
    }

    /** So many bigints from 0, up to 100,000,000. None for a count that is null or negative. */
    static Sql positions(Sql count, Scope scope) {
        if (isWithin(count, 1, CHUNK)) {
            return call("sequence", POSITIONS, bigint(0), count.minus(bigint(1)));
        }
        return scope.let(count, size -> {
            Sql last = size.minus(bigint(1));
            Sql chunks = transform(
                    call("sequence", POSITIONS, bigint(0), last, bigint(CHUNK)),
                    scope,
                    first -> call(
                            "sequence",
                            POSITIONS,
                            first,
                            call("least", Type.BIGINT, first.plus(bigint(CHUNK - 1)), last)));
            return when(size.gt(bigint(0)), call("flatten", POSITIONS, chunks), array(Type.BIGINT, List.of()));
        });
    }

    /** Whether it is a literal in this range. */
    static boolean isWithin(Sql value, long least, long most) {
        return value instanceof Sql.Literal literal
                && literal.value() instanceof Number number
                && number.longValue() >= least
                && number.longValue() <= most;
    }

    /**
     * Null if an argument is, and then those after it are not computed, as in Spark. The body may use each many times,
     * and inside lambdas.
     */
    static Sql present(List<Sql> arguments, Scope scope, Function<List<Sql>, Sql> body) {
        // Trino allows no subquery in a lambda.
        return arguments.stream().skip(1).anyMatch(SqlWriter::mayHaveSubquery)
                ? scope.evaluated(arguments, names -> inTurn(names, scope, body))
                : inTurn(arguments, scope, body);
    }

    static Sql present(Sql first, Sql second, Scope scope, BinaryOperator<Sql> body) {
        return present(List.of(first, second), scope, both -> body.apply(both.get(0), both.get(1)));
    }

    private static Sql inTurn(List<Sql> arguments, Scope scope, Function<List<Sql>, Sql> body) {
        if (arguments.isEmpty()) {
            return body.apply(List.of());
        }
        return scope.evaluated(arguments.subList(0, 1), first -> {
            Sql result = inTurn(
                    arguments.subList(1, arguments.size()),
                    scope,
                    rest -> body.apply(
                            Stream.concat(first.stream(), rest.stream()).toList()));
            return first.get(0) instanceof Sql.Literal literal && literal.value() != null
                    ? result
                    : when(first.get(0).isNotNull(), result);
        });
    }
}
