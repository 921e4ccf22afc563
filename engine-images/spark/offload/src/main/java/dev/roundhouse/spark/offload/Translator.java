package dev.roundhouse.spark.offload;

import dev.roundhouse.spark.offload.aggregates.AggregateFamilies;
import dev.roundhouse.spark.offload.aggregates.OrderDependence;
import dev.roundhouse.spark.offload.client.Translation;
import dev.roundhouse.spark.offload.client.Wire;
import dev.roundhouse.spark.offload.logic.FailingConstants;
import dev.roundhouse.spark.offload.logic.LogicFamilies;
import dev.roundhouse.spark.offload.logic.Rewrites;
import dev.roundhouse.spark.offload.nested.NestedFamilies;
import dev.roundhouse.spark.offload.numbers.NumberFamilies;
import dev.roundhouse.spark.offload.plan.Decorrelation;
import dev.roundhouse.spark.offload.plan.PlanFamilies;
import dev.roundhouse.spark.offload.sql.Query;
import dev.roundhouse.spark.offload.sql.SqlWriter;
import dev.roundhouse.spark.offload.tables.TableFamilies;
import dev.roundhouse.spark.offload.text.TextFamilies;
import dev.roundhouse.spark.offload.time.TimeFamilies;
import dev.roundhouse.spark.offload.translate.AllowList;
import dev.roundhouse.spark.offload.translate.Entry;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.SharedCatalogs;
import dev.roundhouse.spark.offload.translate.Statement;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/** Turns an analysed read into Trino SQL, if all of it is on the allow-list. */
public final class Translator {
    public static final List<Family> FAMILIES = Stream.of(
                    TableFamilies.all(),
                    PlanFamilies.all(),
                    AggregateFamilies.all(),
                    LogicFamilies.all(),
                    NumberFamilies.all(),
                    TextFamilies.all(),
                    TimeFamilies.all(),
                    NestedFamilies.all())
            .flatMap(List::stream)
            .toList();

    private static final AllowList ALLOW_LIST = new AllowList(FAMILIES);

    private final AllowList allowList;
    private final SharedCatalogs catalogs;
    private final Consumer<Set<Entry>> onUse;

    public Translator(SharedCatalogs catalogs) {
        this(ALLOW_LIST, catalogs, entries -> {});
    }

    Translator(AllowList allowList, SharedCatalogs catalogs, Consumer<Set<Entry>> onUse) {
        this.allowList = allowList;
        this.catalogs = catalogs;
        this.onUse = onUse;
    }

    /**
     * The session must be the active one.
     *
     * @throws Untranslatable if the statement is for Spark
     */
    public Translation translate(SparkSession session, LogicalPlan analysed) {
        if (analysed.output().isEmpty()) {
            throw Untranslatable.operator("A result without columns");
        }
        try {
            Settings.check(session.sessionState().conf(), analysed);
            LogicalPlan plan = Decorrelation.apply(analysed);
            Statement statement = new Statement(session, plan, allowList, catalogs);
            Scope scope = new Scope(statement);
            Relation relation = scope.relation(plan);
            OrderDependence.check(plan);
            Rewrites.check(scope);
            FailingConstants.check(analysed);
            Query.Select select = relation.select(relation.output(plan).stream()
                    .map(column -> Wire.of(column, scope))
                    .toList());
            String sql = SqlWriter.write(
                            new Query.Sorted(select, relation.ordering().keys(), 0, OptionalLong.empty()),
                            SqlWriter.MAX_CHARACTERS)
                    .orElseThrow(Statement::tooLarge);
            onUse.accept(statement.used());
            return new Translation(sql, analysed.schema(), statement.mayGiveUp());
        } catch (StackOverflowError e) {
            throw Statement.tooLarge();
        }
    }
}
