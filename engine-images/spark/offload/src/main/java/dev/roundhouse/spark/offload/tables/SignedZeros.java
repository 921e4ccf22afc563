package dev.roundhouse.spark.offload.tables;

import static dev.roundhouse.spark.offload.tables.Scans.refusal;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Origins;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.ListQuery;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.types.DataTypes;
import scala.runtime.BoxedUnit;

/**
 * To Iceberg and Parquet, -0.0 is less than 0.0, so Spark skips a row group whose only match is the other zero. Trino
 * returns those rows. This guards the columns on which Spark's optimizer may put such a filter.
 */
final class SignedZeros {
    private final String table;
    private final Scope scope;
    private final Set<Expression> compared;

    SignedZeros(String table, Scope scope) {
        this.table = table;
        this.scope = scope;
        Origins origins = scope.statement().origins();
        List<Expression> operands = new ArrayList<>();
        origins.all().filter(this::mayTellZerosApart).forEach(node -> operands.addAll(asJava(node.children())));
        origins.all().filter(ListQuery.class::isInstance).forEach(list -> operands.addAll(origins.sources(list)));
        scope.statement().plan().foreachWithSubqueries(node -> {
            if (node instanceof SetOperation) {
                asJava(node.children()).forEach(side -> operands.addAll(asJava(side.output())));
            }
            return BoxedUnit.UNIT;
        });
        compared = origins.of(operands.stream().filter(SignedZeros::isFloating).toList(), Cast.class::isInstance);
    }

    /** A column that is or holds floating-point numbers. It is signed unless the table rules out -0.0. */
    Sql read(Attribute column, boolean signed) {
        Sql value = Scans.column(column);
        if (compared.stream()
                .noneMatch(node ->
                        node instanceof NamedExpression named && named.exprId().equals(column.exprId()))) {
            return value;
        }
        if (compared.stream().anyMatch(node -> is(node, -0d))) {
            throw refusal(table, "is asked for a column that may be compared with -0.0");
        }
        if (!signed) {
            return value;
        }
        if (!value.isFloating()) {
            throw refusal(table, "is asked to compare a nested number that may be -0.0");
        }
        return Build.when(
                Keys.isNegativeZero(value), scope.giveUp(value.type(), "-0.0 in a column that is compared"), value);
    }

    private boolean mayTellZerosApart(Expression node) {
        if (node instanceof BinaryComparison test) {
            // Both zeros are on the same side of x > 0, also when it is negated.
            boolean cutsAboveZero =
                    ((test instanceof GreaterThan || test instanceof LessThanOrEqual) && is(test.right(), 0))
                            || ((test instanceof LessThan || test instanceof GreaterThanOrEqual) && is(test.left(), 0));
            return !cutsAboveZero && !isNonZero(test.left()) && !isNonZero(test.right());
        }
        return node instanceof InSubquery
                || (node instanceof In in && !in.list().forall(this::isNonZero));
    }

    private boolean is(Expression node, double zero) {
        return constant(node).equals(Optional.of(zero));
    }

    private boolean isNonZero(Expression node) {
        return constant(node).filter(value -> value != 0).isPresent();
    }

    private Optional<Double> constant(Expression node) {
        return isFloating(node) && node.foldable()
                ? scope.constant(node, node).map(value -> ((Number) value).doubleValue())
                : Optional.empty();
    }

    private static boolean isFloating(Expression node) {
        return node.dataType().equals(DataTypes.DoubleType) || node.dataType().equals(DataTypes.FloatType);
    }
}
