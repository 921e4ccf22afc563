package dev.roundhouse.spark.offload.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.catalyst.plans.logical.UnionBase;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** What all parts of one translation share. */
public final class Statement {
    /** Common table expressions are written out at each use, which can multiply without end. */
    private static final int MAX_STEPS = 200_000;

    private final SparkSession session;
    private final LogicalPlan plan;
    private final AllowList allowList;
    private final SharedCatalogs catalogs;
    private final Set<ExprId> read = new HashSet<>();
    private final Map<Long, CTERelationDef> definitions = new HashMap<>();
    private final Map<Long, Integer> uses = new HashMap<>();
    private final Set<Expression> cuts = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Entry> used = new LinkedHashSet<>();
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    private @Nullable Origins origins;
    private int names;
    private int steps;
    private boolean mayGiveUp;

    public Statement(SparkSession session, LogicalPlan plan, AllowList allowList, SharedCatalogs catalogs) {
        this.session = session;
        this.plan = plan;
        this.allowList = allowList;
        this.catalogs = catalogs;
        readAll(plan);
        survey(plan);
    }

    public SparkSession session() {
        return session;
    }

    public LogicalPlan plan() {
        return plan;
    }

    public Origins origins() {
        if (origins == null) {
            origins = new Origins(this);
        }
        return origins;
    }

    /** One for the whole statement, as in Spark. */
    public Instant now() {
        return now;
    }

    public SharedCatalogs catalogs() {
        return catalogs;
    }

    /** False only if nothing in the statement needs this column of a table. */
    public boolean reads(Attribute column) {
        return read.contains(column.exprId());
    }

    public CTERelationDef definition(CTERelationRef reference) {
        return Objects.requireNonNull(definitions.get(reference.cteId()));
    }

    public int uses(CTERelationRef reference) {
        return uses.getOrDefault(reference.cteId(), 0);
    }

    /** Notes a LIMIT or an OFFSET by its count, which copies of a plan share. False if it was translated before. */
    public boolean noteCut(Expression count) {
        return cuts.add(count);
    }

    public Set<Entry> used() {
        return Set.copyOf(used);
    }

    public boolean mayGiveUp() {
        return mayGiveUp;
    }

    AllowList allowList() {
        return allowList;
    }

    Sql.Name fresh(Type type) {
        return new Sql.Name("c" + ++names, type);
    }

    void noteGivingUp() {
        mayGiveUp = true;
    }

    Entry.Rule use(Entry entry) {
        if (++steps > MAX_STEPS) {
            throw tooLarge();
        }
        used.add(entry);
        return entry.rule();
    }

    public static Untranslatable tooLarge() {
        return new Untranslatable(Untranslatable.Kind.SIZE, "statement", "The translation would be too large.");
    }

    private void survey(LogicalPlan plan) {
        if (plan instanceof CTERelationDef definition) {
            definitions.put(definition.id(), definition);
        } else if (plan instanceof CTERelationRef reference) {
            uses.merge(reference.cteId(), 1, Integer::sum);
        }
        boolean byPosition = plan instanceof UnionBase
                || plan instanceof SetOperation
                || plan instanceof Distinct
                || plan instanceof CTERelationDef;
        // A leaf's expressions are its own columns.
        if (!(plan instanceof LeafNode)) {
            asJava(plan.expressions()).forEach(this::survey);
        }
        for (LogicalPlan child : asJava(plan.children())) {
            if (byPosition) {
                readAll(child);
            }
            survey(child);
        }
    }

    private void survey(Expression expression) {
        if (expression instanceof Attribute column) {
            read.add(column.exprId());
        } else if (expression instanceof OuterReference outer) {
            read.add(outer.exprId());
        } else if (expression instanceof SubqueryExpression subquery) {
            readAll(subquery.plan());
            survey(subquery.plan());
        }
        asJava(expression.children()).forEach(this::survey);
    }

    private void readAll(LogicalPlan plan) {
        asJava(plan.output()).forEach(column -> read.add(column.exprId()));
    }
}
