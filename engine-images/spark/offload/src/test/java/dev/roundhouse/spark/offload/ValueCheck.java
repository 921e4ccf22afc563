package dev.roundhouse.spark.offload;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static org.assertj.core.api.Assertions.assertThat;
import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.roundhouse.spark.offload.client.Translation;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CreateStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.KnownNullable;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.classic.SparkSession;

/** Compares one expression on all combinations of values, with a few queries and not one for each. */
public final class ValueCheck {
    /** Nodes that no analysed plan has stand for Trino's TRY, and for a filter that keeps its planner from folding. */
    static final Family MARKERS = new Family("Tests")
            .function(KnownNullable.class, "try", (node, scope) -> {
                Sql value = scope.of(node.child());
                return call("TRY", value.type(), value);
            })
            .function(
                    KnownNotNull.class,
                    "opaque",
                    (node, scope) -> scope.of(node.child())
                            .or(call("random", Type.DOUBLE).lt(integer(0))));

    private static final Pattern FAILURE = Pattern.compile("fail\\(VARCHAR '(?:[^']|'')*+'\\)");
    private static final String CATCHABLE = "(ARRAY[NULL])[2]";

    /** How many values were compared, and the combinations on which Trino gave up. */
    public record Outcome(int values, Set<String> gaveUp) {}

    private final Translator translator;
    private final String expression;
    private final List<Input> inputs;
    private final Set<String> gaveUp = new TreeSet<>();
    private final Set<List<Object>> done = new HashSet<>();
    private final boolean skipsFailingOperands;
    private int values;

    ValueCheck(Translator translator, String expression, List<Input> inputs, boolean skipsFailingOperands) {
        this.skipsFailingOperands = skipsFailingOperands;
        this.translator = translator;
        this.expression = expression;
        this.inputs = inputs;
    }

    Outcome outcome() {
        return new Outcome(values, gaveUp);
    }

    void run(SparkSession session) {
        Combinations rows = Combinations.of(session, inputs);
        Expression value = rows.resolve(expression);
        Set<Integer> skipped = skipsFailingOperands ? withFailingOperands(rows, value) : Set.of();
        if (skipped.size() == rows.product().data().size()) {
            return;
        }
        Expression caught = new TryEval(wrapped(value));
        Map<Integer, String> expected = new TreeMap<>();
        Set<Integer> failing = new TreeSet<>();
        for (InternalRow row : Engines.collect(session, rows.onSpark(caught))) {
            if (skipped.contains(row.getInt(0))) {
                continue;
            }
            if (row.isNullAt(1)) {
                failing.add(row.getInt(0));
            } else {
                expected.put(row.getInt(0), Rendering.value(row.getStruct(1, 1), 0, value.dataType()));
            }
        }
        Run run = new Run(session, rows, value, translator.translate(session, rows.onTrino(value, expected.keySet())));
        if (done.add(List.of(run.translation.sql(), expected))) {
            for (Trino trino : Trinos.ALL) {
                run.compareValues(trino, new TreeMap<>(expected));
                run.compareFailures(trino, failing);
            }
        }
    }

    /** From the leaves up, since a constant that fails would fail Spark's optimizer for all above it. */
    private static Set<Integer> withFailingOperands(Combinations rows, Expression value) {
        Set<Integer> failing = new HashSet<>();
        List<Expression> operands = value instanceof With with
                ? asJava(with.defs()).stream().map(CommonExpressionDef::child).toList()
                : asJava(value.children());
        for (Expression operand : operands) {
            if (!operand.children().isEmpty() && !(operand instanceof LambdaFunction)) {
                failing.addAll(withFailingOperands(rows, operand));
                if (failing.size() == rows.product().data().size()) {
                    break;
                }
                Engines.collect(rows.session(), rows.onSpark(new TryEval(wrapped(operand)))).stream()
                        .filter(row -> row.isNullAt(1))
                        .forEach(row -> failing.add(row.getInt(0)));
            }
        }
        return failing;
    }

    /** Null only if the value fails. */
    private static Expression wrapped(Expression value) {
        return CreateStruct.create(asScala(List.of(value)).toList());
    }

    private final class Run {
        private final SparkSession session;
        private final Combinations rows;
        private final Expression value;
        private final Translation translation;

        Run(SparkSession session, Combinations rows, Expression value, Translation translation) {
            this.session = session;
            this.rows = rows;
            this.value = value;
            this.translation = translation;
        }

        void compareValues(Trino trino, Map<Integer, String> expected) {
            List<InternalRow> found;
            try {
                found = trino.run(translation);
            } catch (Trino.Failure first) {
                Set<Integer> failed = failing(trino, expected.keySet(), CATCHABLE);
                Set<Integer> errors = failing(trino, failed, "NULL");
                // A null in place of giving up can itself cause an error.
                errors.removeIf(
                        id -> failureOf(trino, id).filter(Trino.Failure::gaveUp).isPresent());
                assertThat(errors.stream()
                                .limit(8)
                                .map(id -> rows.describe(id) + " is " + expected.get(id) + " on Spark, but: "
                                        + failureOf(trino, id)
                                                .map(Throwable::getMessage)
                                                .orElse("")))
                        .as(context(trino))
                        .isEmpty();
                failed.forEach(id -> gaveUp.add(rows.describe(id)));
                expected.keySet().removeAll(failed);
                found = require(trino, translator.translate(session, rows.onTrino(value, expected.keySet())));
            }
            assertThat(found).as(context(trino)).hasSize(expected.size());
            assertThat(found.stream()
                            .filter(row -> !render(row).equals(expected.get(row.getInt(0))))
                            .limit(12)
                            .map(row -> "%s is %s on Spark and %s on Trino"
                                    .formatted(rows.describe(row.getInt(0)), expected.get(row.getInt(0)), render(row))))
                    .as(context(trino))
                    .isEmpty();
            values += found.size();
        }

        void compareFailures(Trino trino, Set<Integer> failing) {
            Set<Integer> succeeding = new TreeSet<>(failing);
            succeeding.removeAll(failing(trino, failing, CATCHABLE));
            succeeding.removeIf(id -> failureOf(trino, id).isPresent());
            assertThat(succeeding.stream().limit(12).map(id -> rows.describe(id) + " fails only on Spark"))
                    .as(context(trino))
                    .isEmpty();
        }

        /** TRY does not catch fail, so that is replaced: by an error that it does catch, or where it gives up as told. */
        private Set<Integer> failing(Trino trino, Set<Integer> ids, String givingUp) {
            if (ids.isEmpty()) {
                return new TreeSet<>();
            }
            Expression failed = new IsNull(new KnownNullable(wrapped(value)));
            Translation probe = translator.translate(session, rows.onTrino(failed, ids));
            String sql = FAILURE.matcher(probe.sql())
                    .replaceAll(call -> call.group().contains(Scope.GAVE_UP) ? givingUp : CATCHABLE);
            try {
                return trino.run(new Translation(sql, probe.schema(), false)).stream()
                        .filter(row -> row.getBoolean(1))
                        .map(row -> row.getInt(0))
                        .collect(Collectors.toCollection(TreeSet::new));
            } catch (Trino.Failure uncaught) {
                require(trino, translator.translate(session, rows.onTrino(value, Set.of())));
                return ids.stream()
                        .filter(id -> failureOf(trino, id).isPresent())
                        .collect(Collectors.toCollection(TreeSet::new));
            }
        }

        private Optional<Trino.Failure> failureOf(Trino trino, int id) {
            try {
                trino.run(translator.translate(session, rows.onTrino(value, Set.of(id))));
                return Optional.empty();
            } catch (Trino.Failure e) {
                return Optional.of(e);
            }
        }

        private List<InternalRow> require(Trino trino, Translation query) {
            try {
                return trino.run(query);
            } catch (Trino.Failure e) {
                throw new AssertionError(e.getMessage() + "\n" + context(trino).get());
            }
        }

        private String render(InternalRow row) {
            return Rendering.value(row, 1, value.dataType());
        }

        private Supplier<String> context(Trino trino) {
            return () -> "%s of %s, with ANSI %s, on %s, as%n%s"
                    .formatted(
                            expression,
                            inputs.stream().map(Input::type).toList(),
                            session.sessionState().conf().ansiEnabled(),
                            trino.uri(),
                            translation.sql().split(" FROM \\(VALUES", 2)[0]);
        }
    }
}
