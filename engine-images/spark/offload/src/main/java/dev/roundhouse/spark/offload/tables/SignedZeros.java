package dev.roundhouse.spark.offload.tables;

import static scala.jdk.javaapi.CollectionConverters.asJava;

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
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.types.DataTypes;
import scala.runtime.BoxedUnit;

/**
 * To Iceberg, -0.0 is less than 0.0, so it has Spark skip a row group whose only match is the other zero. Trino returns
 * those rows. This finds what Spark's optimizer may turn into such a filter.
 */
final class SignedZeros {
    private final Scope scope;
    private final Set<Expression> compared;

    SignedZeros(Scope scope) {
        this.scope = scope;
        Origins origins = scope.statement().origins();
        List<Expression> operands = new ArrayList<>();
        origins.all().filter(this::mayTellZerosApart).forEach(node -> operands.addAll(asJava(node.children())));
        scope.statement().plan().foreachWithSubqueries(node -> {
            if (node instanceof SetOperation) {
                asJava(node.children()).forEach(side -> operands.addAll(asJava(side.output())));
            }
            return BoxedUnit.UNIT;
        });
        compared = origins.of(operands.stream().filter(SignedZeros::isFloating).toList(), Cast.class::isInstance);
    }

    boolean mayMeetZero(Attribute column) {
        return compared.stream()
                .anyMatch(node ->
                        node instanceof NamedExpression named && named.exprId().equals(column.exprId()));
    }

    boolean hasNegativeZero() {
        return compared.stream().anyMatch(node -> is(node, -0d));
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
