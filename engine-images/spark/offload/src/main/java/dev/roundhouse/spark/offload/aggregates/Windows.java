package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.nothing;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import org.apache.spark.sql.catalyst.expressions.CumeDist;
import org.apache.spark.sql.catalyst.expressions.DenseRank;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FrameLessOffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.Lag;
import org.apache.spark.sql.catalyst.expressions.Lead;
import org.apache.spark.sql.catalyst.expressions.NTile;
import org.apache.spark.sql.catalyst.expressions.NthValue;
import org.apache.spark.sql.catalyst.expressions.PercentRank;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.types.NullType;

/** The functions that only a window has. */
final class Windows {
    /** Trino's min_by keeps no more values. */
    private static final int MAX_NTH = 10_000;

    static final Family FAMILY = new Family("Windows")
            .operator(Window.class, "`OVER`, with `ROWS` or `RANGE`", Partitions::of)
            .limits("A `RANGE` of timestamps whose offset has months, parts of a"
                    + " millisecond, or days in a zone whose clocks change. A `RANGE` with an offset gives up on NaN, and"
                    + " where a bound overflows.")
            .aggregate(
                    RowNumber.class,
                    "`row_number`",
                    (node, scope, window) -> whole(call("row_number", Type.BIGINT), window))
            .aggregate(Rank.class, "`rank`", (node, scope, window) -> whole(call("rank", Type.BIGINT), window))
            .aggregate(
                    DenseRank.class,
                    "`dense_rank`",
                    (node, scope, window) -> whole(call("dense_rank", Type.BIGINT), window))
            .aggregate(
                    PercentRank.class,
                    "`percent_rank`",
                    (node, scope, window) -> window.column(call("percent_rank", Type.DOUBLE)))
            .aggregate(
                    CumeDist.class,
                    "`cume_dist`",
                    (node, scope, window) -> window.column(call("cume_dist", Type.DOUBLE)))
            .aggregate(
                    NTile.class,
                    "`ntile`",
                    (node, scope, window) -> whole(call("ntile", Type.BIGINT, scope.of(node.buckets())), window))
            .aggregate(Lag.class, "`lag`", Windows::neighbour)
            .aggregate(Lead.class, "`lead`", Windows::neighbour)
            .aggregate(NthValue.class, "`nth_value`", Windows::nth)
            .limits("Beyond the 10,000th value.");

    private Windows() {}

    private static Sql whole(Sql.Call call, Aggregator window) {
        return window.column(call).cast(Type.INTEGER);
    }

    private static Sql neighbour(FrameLessOffsetWindowFunction function, Scope scope, Aggregator window) {
        Expression fallback = function.children().last();
        Sql value = scope.of(function.input());
        long offset = offset(function.offset(), function, scope);
        return offset == 0
                ? window.input(value)
                : window.column(call(
                        offset < 0 ? "lag" : "lead",
                        value.type(),
                        value,
                        bigint(Math.abs(offset)),
                        fallback.dataType() instanceof NullType ? nothing(value.type()) : scope.of(fallback)));
    }

    private static Sql nth(NthValue function, Scope scope, Aggregator window) {
        long offset = offset(function.offset(), function, scope);
        if (offset > MAX_NTH) {
            throw Untranslatable.function("nth_value", "an offset beyond " + MAX_NTH);
        }
        Sql value = window.input(scope.of(function.input()));
        Sql place = Picks.place(value, function.ignoreNulls(), "nth_value", window);
        Sql firsts = window.column(call("min_by", new Type.ArrayOf(value.type()), value, place, bigint(offset)));
        return call("element_at", value.type(), firsts, bigint(offset));
    }

    private static long offset(Expression offset, Expression function, Scope scope) {
        return ((Number) scope.constant(offset, function)
                        .orElseThrow(() -> Untranslatable.function(function.prettyName(), "a null offset")))
                .longValue();
    }
}
