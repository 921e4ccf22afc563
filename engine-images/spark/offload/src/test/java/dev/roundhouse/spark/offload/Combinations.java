package dev.roundhouse.spark.offload;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.NumericEvalContext;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Seq;

/** All combinations of the inputs' values, numbered from 0. Spark gets them as rows, and Trino as a short cross join. */
record Combinations(SparkSession session, LocalRelation product, LogicalPlan joined, Expression number) {
    private static final Map<Input, InternalRow> EVALUATED = new ConcurrentHashMap<>();

    static Combinations of(SparkSession session, List<Input> inputs) {
        List<Attribute> columns = new ArrayList<>(List.of(column("id", DataTypes.IntegerType)));
        List<List<Object>> product = List.of(List.of(0));
        LogicalPlan joined = new OneRowRelation();
        Expression number = Literal$.MODULE$.apply(0);
        for (Input input : inputs) {
            DataType type = DataType.fromDDL(input.type());
            InternalRow values = EVALUATED.computeIfAbsent(input, _ -> evaluate(session, input));
            Attribute value = column(Character.toString('a' + columns.size() - 1), type);
            Attribute share = column("share", DataTypes.IntegerType);
            List<List<Object>> longer = new ArrayList<>();
            List<InternalRow> rows = new ArrayList<>();
            for (int index = 0; index < values.numFields(); index++) {
                Object item = values.isNullAt(index) ? null : values.get(index, type);
                rows.add(new GenericInternalRow(new Object[] {longer.size(), item}));
                for (List<Object> start : product) {
                    List<Object> row = new ArrayList<>(start);
                    row.set(0, longer.size());
                    row.add(item);
                    longer.add(row);
                }
            }
            product = longer;
            LocalRelation relation = local(List.of(share, value), rows);
            boolean first = columns.size() == 1;
            joined = first ? relation : new Join(joined, relation, Cross$.MODULE$, Option.empty(), JoinHint.NONE());
            number = first ? share : new Add(number, share, NumericEvalContext.apply(EvalMode.ANSI(), true));
            columns.add(value);
        }
        List<InternalRow> rows = product.stream()
                .<InternalRow>map(row -> new GenericInternalRow(row.toArray()))
                .toList();
        return new Combinations(session, local(columns, rows), joined, number);
    }

    Expression resolve(String expression) {
        try {
            Expression parsed = session.sessionState().sqlParser().parseExpression(expression);
            LogicalPlan plan = session.sessionState()
                    .executePlan(new Project(seq(List.of(alias(parsed))), product), CommandExecutionMode.ALL())
                    .analyzed();
            return ((Alias) ((Project) plan).projectList().head()).child();
        } catch (ParseException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** The combination's number, and the value. */
    LogicalPlan onSpark(Expression value) {
        return new Project(seq(List.of(product.output().head(), alias(value))), product);
    }

    /** As {@link #onSpark}, for these combinations only. */
    LogicalPlan onTrino(Expression value, Set<Integer> ids) {
        List<Expression> wanted = new ArrayList<>(List.of(Literal$.MODULE$.apply(-1)));
        boolean most = ids.size() > product.data().size() / 2;
        for (int id = 0; id < product.data().size(); id++) {
            if (ids.contains(id) != most) {
                wanted.add(Literal$.MODULE$.apply(id));
            }
        }
        Expression listed = new In(number, seq(wanted));
        return new Project(
                seq(List.of(alias(number), alias(value))),
                new Filter(new KnownNotNull(most ? new Not(listed) : listed), joined));
    }

    String describe(int id) {
        InternalRow row = product.data().apply(id);
        StructType schema = product.schema();
        return IntStream.range(1, schema.size())
                .mapToObj(index -> Rendering.value(row, index, schema.fields()[index].dataType()))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    private static InternalRow evaluate(SparkSession session, Input input) {
        String sql = input.values().stream()
                .map(value -> "CAST(" + value + " AS " + input.type() + ")")
                .collect(Collectors.joining(", ", "SELECT ", " FROM VALUES 0"));
        return Engines.collect(session, session.sql(sql).queryExecution().analyzed())
                .getFirst()
                .copy();
    }

    private static LocalRelation local(List<Attribute> columns, List<InternalRow> rows) {
        return new LocalRelation(seq(columns), seq(rows), false, Option.empty());
    }

    private static Attribute column(String name, DataType type) {
        return DataTypeUtils.toAttributes(new StructType().add(name, type)).head();
    }

    private static Alias alias(Expression value) {
        return new Alias(value, "value", NamedExpression.newExprId(), seq(List.of()), Option.empty(), seq(List.of()));
    }

    private static <T> Seq<T> seq(List<? extends T> items) {
        return asScala(List.<T>copyOf(items)).toList();
    }
}
