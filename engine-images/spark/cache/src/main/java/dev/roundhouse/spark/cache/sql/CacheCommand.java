package dev.roundhouse.spark.cache.sql;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.spark.cache.model.Scala;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.command.RunnableCommand;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Any statement on caches or keys. To Spark it is a resolved leaf, so nothing happens until it runs. */
public final class CacheCommand extends LogicalPlan implements RunnableCommand {
    private final Statement statement;
    private final Statement.@Nullable Bound bound;
    private final Seq<Attribute> output;

    CacheCommand(Statement statement) {
        this(statement, null);
    }

    private CacheCommand(Statement statement, Statement.@Nullable Bound bound) {
        this.statement = statement;
        this.bound = bound;
        this.output = Scala.seq(Scala.list(DataTypeUtils.toAttributes(statement.columns())));
    }

    /**
     * The command, tied to the session and to the definition that its name has now. If the name has come to mean
     * another by the time it runs, it fails. This reads the list of caches, and analyses and changes nothing.
     */
    public CacheCommand bind(SparkSession session) {
        return new CacheCommand(statement, statement.bind(session));
    }

    Statement statement() {
        return statement;
    }

    /** Of a command that {@link #bind} gave. */
    public Access access() {
        return requireNonNull(bound, "The command is not bound").access();
    }

    @Override
    public Seq<Row> run(org.apache.spark.sql.SparkSession session) {
        Statement.Bound ready = bound == null ? statement.bind((SparkSession) session) : bound;
        return Scala.seq(ready.run().get());
    }

    @Override
    public Seq<Attribute> output() {
        return output;
    }

    @Override
    public AttributeSet producedAttributes() {
        return outputSet();
    }

    @Override
    public String nodeName() {
        return statement.getClass().getSimpleName();
    }

    @Override
    public String argString(int maxFields) {
        return statement.subject();
    }

    @Override
    public Statistics stats() {
        return Statistics.DUMMY();
    }

    @Override
    public Seq<LogicalPlan> children() {
        return Scala.seq(List.of());
    }

    @Override
    public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
        return this;
    }

    /** Spark's own would look for the constructor of a case class. */
    @Override
    public LogicalPlan clone() {
        return this;
    }

    @Override
    public Seq<Enumeration.Value> nodePatterns() {
        return Scala.seq(List.of(TreePattern.COMMAND()));
    }

    @Override
    public void org$apache$spark$sql$catalyst$plans$logical$Command$_setter_$nodePatterns_$eq(
            Seq<Enumeration.Value> patterns) {}

    @Override
    public int productArity() {
        return 0;
    }

    @Override
    public Object productElement(int index) {
        throw new IndexOutOfBoundsException(index);
    }

    @Override
    public boolean canEqual(Object other) {
        return other == this;
    }
}
