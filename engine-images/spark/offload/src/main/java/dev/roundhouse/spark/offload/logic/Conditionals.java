package dev.roundhouse.spark.offload.logic;

import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.translate.Comparison.less;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Decode;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.NaNvl;
import org.apache.spark.sql.catalyst.expressions.NullIf;
import org.apache.spark.sql.catalyst.expressions.NullIfZero;
import org.apache.spark.sql.catalyst.expressions.Nvl;
import org.apache.spark.sql.catalyst.expressions.Nvl2;
import org.apache.spark.sql.catalyst.expressions.ZeroIfNull;

final class Conditionals {
    static final Family FAMILY = new Family("Conditionals")
            .function(CaseWhen.class, "`CASE`", Conditionals::choice)
            .function(
                    If.class,
                    "`if`",
                    (node, scope) ->
                            when(scope.of(node.predicate()), scope.of(node.trueValue()), scope.of(node.falseValue())))
            .function(
                    Coalesce.class,
                    "`coalesce`",
                    (node, scope) -> coalesce(scope.of(node.children()).toArray(Sql[]::new)))
            .replaced(Nvl.class, "`nvl`, `ifnull`")
            .replaced(Nvl2.class, "`nvl2`")
            .replaced(NullIf.class, "`nullif`")
            .replaced(NullIfZero.class, "`nullifzero`")
            .replaced(ZeroIfNull.class, "`zeroifnull`")
            .replaced(Decode.class, "`decode` with values to look up")
            .function(
                    NaNvl.class,
                    "`nanvl`",
                    (node, scope) -> scope.let(
                            scope.of(node.left()), value -> when(Keys.isNan(value), scope.of(node.right()), value)))
            .function(
                    Greatest.class,
                    "`greatest`",
                    (node, scope) -> best(scope.of(node.children()), scope, (held, next) -> less(held, next, scope)))
            .function(
                    Least.class,
                    "`least`",
                    (node, scope) -> best(scope.of(node.children()), scope, (held, next) -> less(next, held, scope)));

    private Conditionals() {}

    private static Sql choice(CaseWhen choice, Scope scope) {
        return new Sql.Case(
                asJava(choice.branches()).stream()
                        .map(branch -> new Sql.When(scope.of(branch._1()), scope.of(branch._2())))
                        .toList(),
                choice.elseValue().isDefined()
                        ? scope.of(choice.elseValue().get())
                        : nothing(Types.of(choice.dataType())));
    }

    /** Spark passes over nulls, and keeps the first of two zeros. */
    private static Sql best(List<Sql> values, Scope scope, BinaryOperator<Sql> beaten) {
        return values.stream()
                .reduce((first, second) -> scope.let(
                        first, second, (held, next) -> when(held.isNull().or(beaten.apply(held, next)), next, held)))
                .orElseThrow();
    }
}
