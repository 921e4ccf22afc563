package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.sources.Tables;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;

/** An input of a join: a table, or any other plan, which is then only ever matched whole. */
public final class Leaf {
    private final LogicalPlan plan;
    private final Optional<Table> table;
    private final Supplier<String> id;

    private Leaf(LogicalPlan plan, Optional<Table> table, Supplier<String> id) {
        this.plan = plan;
        this.table = table;
        this.id = id;
    }

    static Leaf of(LogicalPlan plan) {
        Optional<Table> table = plan.children().isEmpty() ? Tables.of(plan) : Optional.empty();
        return new Leaf(
                plan,
                table,
                Suppliers.memoize(() -> table.map(Table::id)
                        .orElseGet(() -> Hashing.sha256()
                                .hashString(Terms.of(plan), UTF_8)
                                .toString())));
    }

    public LogicalPlan plan() {
        return plan;
    }

    /** Its plan without hints. */
    public LogicalPlan inner() {
        LogicalPlan inner = plan;
        while (inner instanceof ResolvedHint hint) {
            inner = hint.child();
        }
        return inner;
    }

    public Optional<Table> table() {
        return table;
    }

    /** Leaves with one id have the same rows. */
    public String id() {
        return id.get();
    }

    public List<Attribute> output() {
        return list(plan.output());
    }

    /** Names a column alike in all leaves with this id. */
    public String column(Attribute attribute, int ordinal) {
        return table.isPresent() ? Terms.quoted(attribute.name()) + attribute.dataType() : String.valueOf(ordinal);
    }

    Leaf hinted(HintInfo hint) {
        return new Leaf(new ResolvedHint(plan, hint), table, id);
    }

    /** Lets go of the table's files and session. */
    Leaf detached() {
        String known = id();
        return new Leaf(LocalRelation$.MODULE$.apply(plan.output()), table, () -> known);
    }
}
