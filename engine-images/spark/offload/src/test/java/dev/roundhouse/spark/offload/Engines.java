package dev.roundhouse.spark.offload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roundhouse.spark.offload.client.Translation;
import dev.roundhouse.spark.offload.translate.AllowList;
import dev.roundhouse.spark.offload.translate.Entry;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.SharedCatalogs;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import dev.roundhouse.spark.testing.storage.LocalLake;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.util.Utils;

/** Compares Spark with each of {@link Trinos}, with ANSI mode on and off. */
public final class Engines {
    private static final Set<Entry> USED = ConcurrentHashMap.newKeySet();
    private static final Translator TRANSLATOR = new Translator(
            new AllowList(Stream.concat(Translator.FAMILIES.stream(), Stream.of(ValueCheck.MARKERS))
                    .toList()),
            new SharedCatalogs(Map.of(LocalLake.NAME, LocalLake.NAME)),
            USED::addAll);
    private static final SparkSession SPARK = SparkSession.builder()
            .master("local[1]")
            .config("spark.sql.warehouse.dir", Utils.createTempDir().toString())
            .config("spark.sql.session.timeZone", "America/Los_Angeles")
            .config("spark.sql.shuffle.partitions", "1")
            .config("spark.sql.adaptive.enabled", "false")
            .config("spark.sql.codegen.wholeStage", "false")
            .config("spark.sql.artifact.isolation.enabled", "false")
            .getOrCreate();

    private final List<SparkSession> sessions;
    private final List<Trino> trinos;

    private Engines(List<SparkSession> sessions) {
        this(sessions, Trinos.ALL);
    }

    private Engines(List<SparkSession> sessions, List<Trino> trinos) {
        this.sessions = sessions;
        this.trinos = trinos;
    }

    /** With {@link SharedLake} as the catalog lake, and only its Trino. */
    public static Engines onLake() {
        SparkSession session = session(true);
        SharedLake.sparkSettings(LocalLake.NAME).forEach(session.conf()::set);
        return new Engines(List.of(session), List.of(SharedLake.trino()));
    }

    public static Engines inBothModes() {
        return new Engines(List.of(session(true), session(false)));
    }

    public static Engines ansi(boolean enabled) {
        return new Engines(List.of(session(enabled)));
    }

    public static SparkSession session(boolean ansi) {
        SparkSession session = SPARK.newSession();
        session.conf().set("spark.sql.ansi.enabled", ansi);
        return session;
    }

    /** Runs SET or CREATE TEMPORARY VIEW in these sessions. */
    public Engines given(String... statements) {
        for (SparkSession session : sessions) {
            SparkSession.setActiveSession(session);
            Stream.of(statements).forEach(session::sql);
        }
        return this;
    }

    /** Each query gives the same rows, in any order. */
    public void agree(String... queries) {
        each(queries, (session, sql) -> compare(session, sql, false));
    }

    public void agreeInOrder(String... queries) {
        each(queries, (session, sql) -> compare(session, sql, true));
    }

    /**
     * For all combinations of the inputs' values, as the columns a, b, c and so on, the expression has the same value or
     * fails on both engines. It must have a value for some.
     */
    public void agreeOn(String expression, Input... inputs) {
        assertThat(agreeOrGiveUpOn(expression, inputs))
                .as("gave up on %s", expression)
                .isEmpty();
    }

    /** As {@link #agreeOn}, and returns the combinations on which it gave up, as {@link Rendering} writes rows. */
    public Set<String> agreeOrGiveUpOn(String expression, Input... inputs) {
        ValueCheck.Outcome outcome = check(expression, List.of(inputs));
        assertThat(outcome.values()).as("values compared for %s", expression).isPositive();
        return outcome.gaveUp();
    }

    /** Neither engine says which operands it computes, so combinations on which one fails are left out. Counts the rest. */
    int agreeWhereOperandsHaveValues(String expression, List<Input> inputs) {
        return check(expression, new ValueCheck(TRANSLATOR, expression, inputs, true))
                .values();
    }

    public ValueCheck.Outcome check(String expression, List<Input> inputs) {
        return check(expression, new ValueCheck(TRANSLATOR, expression, inputs, false));
    }

    private ValueCheck.Outcome check(String expression, ValueCheck check) {
        each(new String[] {expression}, (session, _) -> check.run(session));
        return check.outcome();
    }

    public void bothFail(String... queries) {
        each(queries, (session, sql) -> {
            Translation translation = translate(session, sql);
            assertThatThrownBy(() -> session.sql(sql).collect(), "Spark on %s", sql)
                    .isNotNull();
            for (Trino trino : trinos) {
                assertThatThrownBy(() -> trino.run(translation), "%s on %s", trino, translation.sql())
                        .isInstanceOf(Trino.Failure.class)
                        .hasMessageNotContaining("line 1:");
            }
        });
    }

    public void giveUp(String... queries) {
        each(queries, (session, sql) -> {
            Translation translation = translate(session, sql);
            assertThat(translation.mayGiveUp()).isTrue();
            for (Trino trino : trinos) {
                assertThatThrownBy(() -> trino.run(translation), "%s on %s", trino, translation.sql())
                        .hasMessageStartingWith(Scope.GAVE_UP);
            }
        });
    }

    /** The reason holds these words. */
    public void refuse(String query, String reason) {
        each(
                new String[] {query},
                (session, sql) -> assertThat(catchThrowableOfType(Untranslatable.class, () -> translate(session, sql)))
                        .as(sql)
                        .hasMessageContaining(reason));
    }

    /** In the first mode. */
    public Translation translate(String query) {
        return translate(sessions.getFirst(), query);
    }

    /** For the end of a test class: each entry of these families has been translated in this JVM. */
    public static void assertTested(Family... families) {
        assertThat(Stream.of(families)
                        .flatMap(family -> family.entries().stream())
                        .filter(entry -> !USED.contains(entry))
                        .map(Entry::names))
                .as("entries without a test")
                .isEmpty();
    }

    private void each(String[] queries, BiConsumer<SparkSession, String> action) {
        for (String query : queries) {
            for (SparkSession session : sessions) {
                SparkSession.setActiveSession(session);
                action.accept(session, query);
            }
        }
    }

    private static Translation translate(SparkSession session, String sql) {
        SparkSession.setActiveSession(session);
        return TRANSLATOR.translate(session, session.sql(sql).queryExecution().analyzed());
    }

    private final Map<String, List<List<String>>> answers = new HashMap<>();

    private void compare(SparkSession session, String sql, boolean inOrder) {
        LogicalPlan plan = session.sql(sql).queryExecution().analyzed();
        Translation translation = TRANSLATOR.translate(session, plan);
        List<String> expected = Rendering.rows(collect(session, plan), plan.schema());
        // Both modes often translate alike.
        for (List<String> found : answers.computeIfAbsent(translation.sql(), _ -> answers(translation))) {
            var assertion = assertThat(found)
                    .as(
                            "%s%nwith ANSI %s, as %s",
                            sql, session.sessionState().conf().ansiEnabled(), translation.sql());
            if (inOrder) {
                assertion.containsExactlyElementsOf(expected);
            } else {
                assertion.containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    private List<List<String>> answers(Translation translation) {
        return trinos.stream()
                .map(trino -> {
                    try {
                        return Rendering.rows(trino.run(translation), translation.schema());
                    } catch (Trino.Failure e) {
                        throw new AssertionError(trino + ": " + e.getMessage() + "\nfor " + translation.sql());
                    }
                })
                .toList();
    }

    static List<InternalRow> collect(SparkSession session, LogicalPlan plan) {
        return List.of(session.sessionState()
                .executePlan(plan, CommandExecutionMode.ALL())
                .executedPlan()
                .executeCollect());
    }
}
