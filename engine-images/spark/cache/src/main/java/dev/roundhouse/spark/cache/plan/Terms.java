package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.cache.sources.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Cast$;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionId;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Writes expressions and plans as text that is the same in every JVM, and equal only where the values are. Spark's own
 * canonical forms won't do: they regroup floating sums, and are ordered by hash codes.
 */
public final class Terms {
    private final Function<Attribute, String> columns;
    private final IdentityHashMap<Expression, String> known = new IdentityHashMap<>();

    /** The function names each column. */
    public Terms(Function<Attribute, String> columns) {
        this.columns = columns;
    }

    public String of(Expression expression) {
        return known.computeIfAbsent(expression, unknown -> new Writer(columns).expression(unknown));
    }

    /** Equal for plans that differ only in their aliases and hints. */
    static String of(LogicalPlan plan) {
        return new Writer(attribute -> "outer").plan(plan);
    }

    private static final class Writer {
        private final Function<Attribute, String> columns;

        /** What is declared inside the text goes by the order in which it appears. */
        private final Map<Object, String> locals = new HashMap<>();

        private int depth;

        Writer(Function<Attribute, String> columns) {
            this.columns = columns;
        }

        String plan(LogicalPlan plan) {
            if (Plans.isLabel(plan)) {
                return plan(plan.children().head());
            }
            depth++;
            List<String> parts = new ArrayList<>();
            list(plan.children()).forEach(child -> parts.add(plan(child)));
            if (plan.children().isEmpty()) {
                parts.add(Tables.of(plan).map(table -> quoted(table.id())).orElse("no table"));
                list(plan.output()).forEach(column -> parts.add(quoted(column.name()) + expression(column)));
            } else {
                parts.add(plan.getClass().getName());
                arguments(plan)
                        .filter(argument -> !(argument instanceof LogicalPlan)
                                && !plan.children().equals(argument))
                        .forEach(argument -> parts.add(value(argument)));
            }
            depth--;
            return "{" + String.join(",", parts) + "}";
        }

        String expression(Expression expression) {
            if (expression instanceof Attribute attribute) {
                return depth == 0 ? columns.apply(attribute) : local(attribute.exprId()) + attribute.dataType();
            }
            if (expression instanceof NamedLambdaVariable variable) {
                return local(variable.exprId());
            }
            if (expression instanceof Alias alias) {
                return expression(alias.child()) + " as " + local(alias.exprId());
            }
            if (expression instanceof Literal literal) {
                return literal(literal);
            }
            if (expression instanceof InheritAnalysisRules) {
                return expression(((RuntimeReplaceable) expression).replacement());
            }
            if (expression instanceof GreaterThan greater) {
                return expression(new LessThan(greater.right(), greater.left()));
            }
            if (expression instanceof GreaterThanOrEqual greater) {
                return expression(new LessThanOrEqual(greater.right(), greater.left()));
            }
            Stream<String> arguments = expression instanceof Cast cast && !usesZone(cast)
                    ? Stream.of(cast.child(), cast.dataType(), cast.evalMode()).map(this::value)
                    : arguments(expression).map(this::value);
            return (commutes(expression) ? arguments.sorted() : arguments)
                    .collect(joining(",", expression.getClass().getName() + "(", ")"));
        }

        /** Spark's own answer overlooks a nested value that is cast to a string. */
        private static boolean usesZone(Cast cast) {
            DataType to = cast.dataType();
            return cast.needsTimeZone()
                    || (to.existsRecursively(StringType.class::isInstance)
                            && cast.child()
                                    .dataType()
                                    .existsRecursively(
                                            part -> Cast$.MODULE$.needsTimeZone(part, DataTypes.StringType)));
        }

        private static boolean commutes(Expression expression) {
            return expression instanceof And
                    || expression instanceof Or
                    || expression instanceof EqualTo
                    || expression instanceof EqualNullSafe
                    || expression instanceof Add
                    || expression instanceof Multiply;
        }

        private static String literal(Literal literal) {
            Object value = literal.value();
            if (value == null || literal.dataType() instanceof NullType) {
                return literal.dataType() + " null";
            }
            if (value instanceof UTF8String text && !text.isValid()) {
                value = text.getBytes();
            }
            if (value instanceof byte[] bytes) {
                return literal.dataType() + Arrays.toString(bytes);
            }
            return literal.dataType()
                    + quoted(literal.dataType() instanceof AtomicType ? value.toString() : literal.sql());
        }

        private String value(@Nullable Object value) {
            if (value instanceof Expression expression) {
                return expression(expression);
            }
            if (value instanceof LogicalPlan plan) {
                return plan(plan);
            }
            if (value instanceof ExprId) {
                return "";
            }
            if (value instanceof CommonExpressionId) {
                return local(value);
            }
            if (value instanceof scala.collection.Seq<?> items) {
                return list(items).stream().map(this::value).collect(joining(",", "[", "]"));
            }
            if (value instanceof Product product && !(value instanceof DataType)) {
                return arguments(product).map(this::value).collect(joining(",", product.productPrefix() + "<", ">"));
            }
            return quoted(String.valueOf(value));
        }

        private String local(Object id) {
            return locals.computeIfAbsent(id, unseen -> "#" + locals.size());
        }

        private static Stream<Object> arguments(Product product) {
            return CollectionConverters.asJava(product.productIterator().toList()).stream();
        }
    }

    static String quoted(String text) {
        return text.length() + "'" + text;
    }
}
