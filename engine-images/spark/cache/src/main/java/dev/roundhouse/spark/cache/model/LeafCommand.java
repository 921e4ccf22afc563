package dev.roundhouse.spark.cache.model;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.command.RunnableCommand;
import scala.Enumeration;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** What Scala would give a LeafRunnableCommand. */
public abstract class LeafCommand extends LogicalPlan implements RunnableCommand {
    @Override
    public AttributeSet producedAttributes() {
        return outputSet();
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
