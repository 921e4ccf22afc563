package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.filter;
import static dev.roundhouse.spark.offload.nested.Elements.positions;
import static dev.roundhouse.spark.offload.nested.Elements.present;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.ArrayRepeat;
import org.apache.spark.sql.catalyst.expressions.Sequence;
import org.apache.spark.sql.types.IntegralType;

/** Arrays whose length is an argument's choice. */
final class Sequences {
    /** One value much longer than this may not fit the pages that Trino's nodes exchange. */
    static final long MAX_ELEMENTS = 1_000_000;

    private static final String TOO_LONG = "Gives up on over 1,000,000 elements.";

    static final Family FAMILY = new Family("Sequences")
            .function(Sequence.class, "`sequence`", Sequences::sequence)
            .limits(
                    TOO_LONG + " Gives up when falling timestamps pass the end by under a millisecond."
                            + " For dates and timestamps: a step that varies, is zero, is over 1,000 years, or is not"
                            + " whole days (dates) or milliseconds (timestamps). Timestamps by days in a zone whose clocks"
                            + " change, or by months outside UTC. Dates by months in a zone whose clocks have changed at midnight.")
            .function(ArrayRepeat.class, "`array_repeat`", Sequences::repeat)
            .limits(TOO_LONG);

    private Sequences() {}

    static Sql limited(Sql count, Sql array, Scope scope) {
        return Elements.isWithin(count, Long.MIN_VALUE, MAX_ELEMENTS)
                ? array
                : when(count.gt(bigint(MAX_ELEMENTS)), scope.giveUp(array.type(), "a very long array"), array);
    }

    static Sql repeat(Sql element, Sql count, Scope scope) {
        return transform(positions(count, scope), scope, position -> element);
    }

    private static Sql repeat(ArrayRepeat node, Scope scope) {
        return scope.evaluated(scope.of(node.children()), arguments -> {
            Sql count = arguments.get(1);
            return when(count.isNotNull(), limited(count, repeat(arguments.get(0), count, scope), scope));
        });
    }

    private static Sql sequence(Sequence node, Scope scope) {
        if (node.start().dataType() instanceof IntegralType) {
            return present(scope.of(node.children()), scope, arguments -> integers(arguments, scope));
        }
        TimeStep step = TimeStep.of(node, scope);
        return present(scope.of(node.start()), scope.of(node.stop()), scope, (start, stop) -> {
            Sql amount = node.stepOpt().isEmpty() ? direction(start, stop) : bigint(step.amount());
            // Trino's difference may be one short, so one more is made and then tested.
            Sql count = call("date_diff", Type.BIGINT, text(step.unit()), start, stop)
                    .divide(amount)
                    .plus(bigint(2));
            Sql candidates =
                    transform(positions(count, scope), scope, position -> step.add(position.times(amount), start));
            Sql times = filter(candidates, scope, time -> isReached(time, stop, amount, scope));
            return checked(start, stop, amount, limited(count.minus(bigint(1)), times, scope));
        });
    }

    private static Sql isReached(Sql time, Sql stop, Sql step, Scope scope) {
        if (time.type().equals(Type.DATE)) {
            return leadsTo(time, stop, step);
        }
        // Going down by days or months, Spark also takes the microsecond before the end.
        Sql justPast = step.lt(bigint(0))
                .and(time.lt(stop))
                .and(call("date_add", time.type(), text("millisecond"), bigint(1), time)
                        .gt(stop));
        return when(justPast, scope.giveUp(Type.BOOLEAN, "a sequence just missed its end"), leadsTo(time, stop, step));
    }

    private static Sql integers(List<Sql> arguments, Scope scope) {
        Sql start = arguments.get(0).cast(Type.BIGINT);
        Sql stop = arguments.get(1).cast(Type.BIGINT);
        Sql step = arguments.size() > 2 ? arguments.get(2).cast(Type.BIGINT) : direction(start, stop);
        Sql count =
                when(start.eq(stop), bigint(1), stop.minus(start).divide(step).plus(bigint(1)));
        Sql numbers = transform(
                positions(count, scope),
                scope,
                position ->
                        start.plus(position.times(step)).cast(arguments.get(0).type()));
        boolean surelyShort = arguments.subList(0, 2).stream()
                .allMatch(end -> Elements.isWithin(end, 1 - MAX_ELEMENTS / 2, MAX_ELEMENTS / 2));
        return checked(start, stop, step, surelyShort ? numbers : limited(count, numbers, scope));
    }

    private static Sql direction(Sql start, Sql stop) {
        return when(start.le(stop), bigint(1), bigint(-1));
    }

    private static Sql leadsTo(Sql start, Sql stop, Sql step) {
        return when(step.gt(bigint(0)), start.le(stop), when(step.lt(bigint(0)), start.ge(stop), start.eq(stop)));
    }

    private static Sql checked(Sql start, Sql stop, Sql step, Sql sequence) {
        return when(leadsTo(start, stop, step), sequence, raise(sequence.type(), "Illegal sequence boundaries"));
    }
}
