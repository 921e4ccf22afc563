package dev.roundhouse.spark.offload.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import com.google.errorprone.annotations.CompileTimeConstant;
import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.SqlWriter;
import dev.roundhouse.spark.offload.sql.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/** The columns that are in reach at one place of a plan, and the way to translate what stands there. */
public final class Scope {
    /** Begins the message with which Trino fails when a translation gives up. */
    public static final String GAVE_UP = "Left to Spark: ";

    private static final int MAX_REPEATED_CHARACTERS = 160;

    private final Statement statement;
    private final Map<ExprId, Sql> columns;
    private final Map<ExprId, Sql> outer;
    private final Function<Expression, Optional<Sql>> computed;

    public Scope(Statement statement) {
        this(statement, Map.of(), Map.of(), expression -> Optional.empty());
    }

    private Scope(
            Statement statement,
            Map<ExprId, Sql> columns,
            Map<ExprId, Sql> outer,
            Function<Expression, Optional<Sql>> computed) {
        this.statement = statement;
        this.columns = columns;
        this.outer = outer;
        this.computed = computed;
    }

    public Statement statement() {
        return statement;
    }

    public SQLConf settings() {
        return statement.session().sessionState().conf();
    }

    /** With these columns, or a lambda's variables, in reach too. */
    public Scope with(Map<ExprId, Sql> more) {
        return new Scope(statement, merged(columns, more), outer, computed);
    }

    public Scope over(Relation relation) {
        return with(relation.columns());
    }

    /** The function is asked first about each expression, such as an aggregate that a subquery has computed. */
    public Scope knowing(Function<Expression, Optional<Sql>> known) {
        return new Scope(statement, columns, outer, node -> known.apply(node).or(() -> computed.apply(node)));
    }

    /** That of a subquery's plan, for which the present columns are outer ones. */
    public Scope inner() {
        return new Scope(statement, Map.of(), merged(outer, columns), expression -> Optional.empty());
    }

    public Relation relation(LogicalPlan plan) {
        if (rule(plan) instanceof Entry.OfOperator rule) {
            return rule.translate().apply(plan, this).named(this);
        }
        String name = plan.nodeName();
        throw new Untranslatable(Untranslatable.Kind.OPERATOR, name, "The operator " + name + " is not translated.");
    }

    public Sql of(Expression expression) {
        return checked(expression, computed.apply(expression).orElseGet(() -> translate(expression)));
    }

    public List<Sql> of(scala.collection.Seq<? extends Expression> expressions) {
        return asJava(expressions).stream().map(this::of).toList();
    }

    /** Above a grouping, only its keys are in reach. */
    public Optional<Sql> column(Attribute column) {
        return Optional.ofNullable(columns.get(column.exprId()));
    }

    private Sql translate(Expression expression) {
        if (expression instanceof Attribute column) {
            return Objects.requireNonNull(columns.get(column.exprId()), column::toString);
        } else if (expression instanceof NamedLambdaVariable variable) {
            return Objects.requireNonNull(columns.get(variable.exprId()), variable::toString);
        } else if (expression instanceof OuterReference column) {
            return Objects.requireNonNull(outer.get(column.exprId()), column::toString);
        } else if (expression instanceof Alias alias) {
            return of(alias.child());
        } else if (rule(expression) instanceof Entry.OfExpression rule) {
            return rule.translate().apply(expression, this);
        }
        throw unlisted(expression);
    }

    /** An aggregate or a window function. */
    public Sql aggregate(Expression function, Aggregator aggregator) {
        if (rule(function) instanceof Entry.OfAggregate rule) {
            return checked(function, rule.translate().apply(function, this, aggregator));
        }
        throw unlisted(function);
    }

    public Sql cast(Sql value, Conversion conversion) {
        Type type = Types.of(conversion.to());
        if (conversion.from() instanceof NullType) {
            return value.equals(Build.nothing(value.type()))
                    ? Build.nothing(type)
                    : Build.when(value, Build.nothing(type));
        }
        if (conversion.from().sameType(conversion.to())) {
            return value;
        }
        Entry entry = statement.allowList().findCast(conversion).orElseThrow(() -> {
            String name = "cast from %s to %s"
                    .formatted(conversion.from().typeName(), conversion.to().typeName())
                    .replaceAll("\\(.*?\\)", "");
            return new Untranslatable(Untranslatable.Kind.FUNCTION, name, "A " + name + " is not translated.");
        });
        return ((Entry.OfCast) statement.use(entry)).translate().apply(value, conversion, this);
    }

    /**
     * The value of an argument that shapes the translation, such as a pattern: nothing if it is null. Other constants
     * are for Trino to compute.
     */
    public Optional<Object> constant(Expression argument, Expression function) {
        try {
            if (argument.foldable()) {
                return Optional.ofNullable(argument.eval(null));
            }
        } catch (Exception e) {
            throw Untranslatable.function(function.prettyName(), "a constant that fails");
        }
        throw Untranslatable.function(function.prettyName(), "an argument that varies where it needs a constant");
    }

    /**
     * Ends the query on Trino, so that Spark runs it. It is for values that are rare, and on which the engines differ.
     * No row of such a statement reaches the client until Trino has given them all.
     */
    public Sql giveUp(Type type, @CompileTimeConstant String values) {
        statement.noteGivingUp();
        return Build.call("fail", Type.UNSTATED, Build.text(GAVE_UP + values)).cast(type);
    }

    public Sql.Name fresh(Type type) {
        return statement.fresh(type);
    }

    public Sql lambda(Type parameter, Function<Sql, Sql> body) {
        Sql.Name name = fresh(parameter);
        return new Sql.Lambda(List.of(name), body.apply(name));
    }

    /** For a body that uses the value more than once: nested copies would multiply. A short value is just repeated. */
    public Sql let(Sql value, Function<Sql, Sql> body) {
        return let(List.of(value), values -> body.apply(values.get(0)));
    }

    public Sql let(Sql first, Sql second, BiFunction<Sql, Sql, Sql> body) {
        return let(List.of(first, second), values -> body.apply(values.get(0), values.get(1)));
    }

    public Sql let(List<Sql> values, Function<List<Sql>, Sql> body) {
        boolean repeatable = values.stream()
                .allMatch(value -> isPlain(value)
                        || SqlWriter.write(value, MAX_REPEATED_CHARACTERS)
                                .filter(text -> !text.contains("SELECT"))
                                .isPresent());
        return repeatable ? body.apply(values) : evaluated(values, body);
    }

    /** As {@link #let}, but the values are surely computed first, so that a TRY in the body hides no error of theirs. */
    public Sql evaluated(List<Sql> values, Function<List<Sql>, Sql> body) {
        List<Sql> bound = values.stream().filter(value -> !isPlain(value)).toList();
        if (bound.isEmpty()) {
            return body.apply(values);
        }
        Sql packed = bound.size() == 1 ? bound.get(0) : Build.row(bound);
        Sql.Name name = fresh(packed.type());
        Sql result = body.apply(values.stream()
                .map(value -> isPlain(value) ? value : bound.size() == 1 ? name : name.field(bound.indexOf(value)))
                .toList());
        return Build.call(
                        "transform",
                        new Type.ArrayOf(result.type()),
                        Build.array(packed.type(), List.of(packed)),
                        new Sql.Lambda(List.of(name), result))
                .element(Build.integer(1));
    }

    private static boolean isPlain(Sql value) {
        return value instanceof Sql.Name || value instanceof Sql.Literal;
    }

    private Entry.@Nullable Rule rule(Object node) {
        return statement.allowList().find(node).map(statement::use).orElse(null);
    }

    private static Sql checked(Expression expression, Sql sql) {
        Type expected = Types.of(expression.dataType());
        if (!sql.type().equals(expected)) {
            throw new IllegalStateException("%s became %s, not %s"
                    .formatted(expression.nodeName(), sql.type().sql(), expected.sql()));
        }
        return sql;
    }

    /** By its class, since a function that a user defined has a name of the user's. */
    private static Untranslatable unlisted(Expression function) {
        return new Untranslatable(
                Untranslatable.Kind.FUNCTION,
                function.getClass().getSimpleName(),
                "The function " + function.prettyName() + " is not translated.");
    }

    private static Map<ExprId, Sql> merged(Map<ExprId, Sql> first, Map<ExprId, Sql> second) {
        Map<ExprId, Sql> all = new HashMap<>(first);
        all.putAll(second);
        return all;
    }
}
