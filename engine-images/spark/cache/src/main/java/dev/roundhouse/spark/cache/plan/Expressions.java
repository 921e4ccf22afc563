package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StringType;
import scala.Option;
import scala.collection.immutable.List$;

/** Small questions about Catalyst's expressions, and its constructors with their defaults. */
public final class Expressions {
    private Expressions() {}

    public static Alias alias(Expression value, String name) {
        return alias(value, name, NamedExpression.newExprId(), Metadata.empty());
    }

    /** Gives the value as that very attribute. */
    public static NamedExpression as(Expression value, Attribute attribute) {
        return value instanceof Attribute same && same.exprId().equals(attribute.exprId())
                ? attribute
                : alias(
                        attribute.nullable() ? value : new KnownNotNull(value),
                        attribute.name(),
                        attribute.exprId(),
                        attribute.metadata());
    }

    private static Alias alias(Expression value, String name, ExprId id, Metadata metadata) {
        return new Alias(value, name, id, List$.MODULE$.empty(), Option.apply(metadata), List$.MODULE$.empty());
    }

    public static Literal literal(Number value) {
        return Literal$.MODULE$.apply(value);
    }

    public static Attribute attribute(String name, DataType type) {
        return new AttributeReference(
                name, type, true, Metadata.empty(), NamedExpression.newExprId(), List$.MODULE$.empty());
    }

    public static Expression substitute(Expression expression, Map<ExprId, ? extends Expression> values) {
        if (expression instanceof Attribute attribute) {
            Expression value = values.get(attribute.exprId());
            return value == null ? expression : value;
        }
        return expression.mapChildren(child -> substitute(child, values));
    }

    public static List<Expression> conjuncts(Expression predicate) {
        if (!(predicate instanceof And and)) {
            return List.of(predicate);
        }
        List<Expression> parts = new ArrayList<>(conjuncts(and.left()));
        parts.addAll(conjuncts(and.right()));
        return parts;
    }

    public static Expression and(List<Expression> predicates) {
        return predicates.stream().reduce(And::new).orElse(Literal.TrueLiteral());
    }

    /** It and all below it, but nothing inside a subquery. */
    public static Stream<Expression> parts(Expression expression) {
        return list(expression.<Expression>map(part -> part)).stream();
    }

    public static Stream<Attribute> references(Expression expression) {
        return list(expression.references().toSeq()).stream();
    }

    public static boolean isCorrelated(Expression expression) {
        return expression.exists(part -> part instanceof SubqueryExpression subquery && subquery.isCorrelated());
    }

    /** Whether two values that compare as equal can't be told apart, as 0.0 and -0.0 can, or 'a' and 'A' by some collations. */
    public static boolean equalMeansSame(DataType type) {
        return !isCollated(type) && !type.existsRecursively(Expressions::isFloating);
    }

    public static boolean isCollated(DataType type) {
        return type.existsRecursively(part -> part instanceof StringType text && !text.supportsBinaryEquality());
    }

    public static boolean isFloating(DataType type) {
        return type instanceof FloatType || type instanceof DoubleType;
    }

    /** Takes off casts from one integer type to a wider one. */
    public static Expression unwidened(Expression expression) {
        return expression instanceof Cast cast
                        && cast.dataType() instanceof IntegralType
                        && cast.child().dataType() instanceof IntegralType
                        && Cast.canUpCast(cast.child().dataType(), cast.dataType())
                ? unwidened(cast.child())
                : expression;
    }

    /** Spark's optimizer reads a cast of 'now' or 'today' from the clock. */
    static boolean isCastOfNow(Expression expression) {
        return expression instanceof Cast cast
                && cast.dataType() instanceof DatetimeType
                && cast.child().dataType() instanceof StringType
                && cast.child().foldable()
                && DateTimeUtils.convertSpecialDate(String.valueOf(cast.child().eval(null)), ZoneOffset.UTC)
                        .isDefined();
    }
}
