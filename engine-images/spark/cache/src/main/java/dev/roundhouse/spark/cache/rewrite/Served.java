package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.seq;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.Function1;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A rewritten plan, which passes for the original until the optimizer gets it. Spark files what CACHE TABLE and persist()
 * keep under the normalized plan, and searches those plans for a table that has been written to.
 */
public final class Served extends LogicalPlan {
    private final LogicalPlan child;
    private final LogicalPlan original;

    public Served(LogicalPlan child, LogicalPlan original) {
        this.child = child;
        this.original = original;
    }

    /** For the optimizer. */
    public static final class Unwrap extends Rule<LogicalPlan> {
        @Override
        public LogicalPlan apply(LogicalPlan plan) {
            return plan instanceof Served served ? served.child : plan;
        }
    }

    LogicalPlan original() {
        return original;
    }

    @Override
    public LogicalPlan doCanonicalize() {
        return original.canonicalized();
    }

    @Override
    public boolean exists(Function1<LogicalPlan, Object> test) {
        return original.exists(test);
    }

    @Override
    public Seq<Attribute> output() {
        return child.output();
    }

    @Override
    public Seq<LogicalPlan> children() {
        return seq(List.of(child));
    }

    @Override
    public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
        return new Served(children.head(), original);
    }

    @Override
    public Seq<Object> otherCopyArgs() {
        return seq(List.of(original));
    }

    @Override
    public int productArity() {
        return 1;
    }

    @Override
    public Object productElement(int index) {
        return child;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof Served;
    }
}
