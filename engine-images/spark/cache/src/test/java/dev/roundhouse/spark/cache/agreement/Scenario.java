package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.agreement.Questions.Question;
import dev.roundhouse.spark.cache.agreement.Selects.Kind;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The life of one schema: a cache of each kind in turn, with queries before and after each write and refresh. */
final class Scenario {
    enum Moment {
        BUILT,
        WRITTEN,
        REFRESHED
    }

    /** @param hit whether the cache that the query was derived from served it */
    record Asked(Kind kind, Change change, Moment moment, boolean hit, int rows) {}

    private final Script script;
    private final List<Asked> asked = new ArrayList<>();
    private final Set<Table> written = new HashSet<>();
    private final Dice dice;
    private final Selects selects;
    private final Questions questions;
    private final Writes writes;

    Scenario(long seed, Script script) {
        this.script = script;
        dice = new Dice(seed);
        selects = new Selects(dice, new Terms(dice), new Schema(dice, script.schema()));
        questions = new Questions(selects);
        writes = new Writes(dice, selects.terms());
    }

    List<Asked> play() {
        script.run("SET " + Questions.ANSI + " = " + dice.oneIn(2));
        script.run("SET " + Questions.TIME_ZONE + " = " + dice.pick(Questions.ZONES));
        script.run("SET " + Settings.INEXACT_SUMS + " = " + dice.oneIn(2));
        for (Table table : selects.schema().tables) {
            script.run(table.create(dice));
            if (!dice.oneIn(20)) {
                script.run(writes.fill(table));
            }
            table.declarations().forEach(script::run);
        }

        int count = 0;
        for (Kind kind : dice.shuffled(List.of(Kind.values()))) {
            RandomCache cache = RandomCache.of(selects, kind, "cache" + count++);
            restore(cache);
            if (cache.statements().stream().allMatch(statement -> script.build(statement, cache.query()))) {
                exercise(kind, cache);
            }
        }
        return asked;
    }

    /** Otherwise the later caches would seldom have rows, or keys that hold. */
    private void restore(RandomCache cache) {
        for (Schema.Node node : cache.select().nodes()) {
            if (!dice.oneIn(6) && written.remove(node.table())) {
                script.run(writes.overwrite(node.table()));
            }
        }
    }

    private void exercise(Kind kind, RandomCache cache) {
        ask(kind, cache, Moment.BUILT, 12);
        for (int rounds = dice.between(1, 2); rounds > 0; rounds--) {
            List<Table> unannounced = new ArrayList<>();
            for (int count = dice.any(1, 1, 2); count > 0; count--) {
                write(cache, unannounced);
            }
            ask(kind, cache, Moment.WRITTEN, 3);
            script.build(cache.refresh(dice), cache.query());
            if (!unannounced.isEmpty()) {
                ask(kind, cache, Moment.WRITTEN, 2);
                unannounced.forEach(table -> script.run("REFRESH TABLE " + table.name()));
            }
            // All of it, as a refresh can go wrong in any partition.
            script.compare(cache.query(), Map.of());
            ask(kind, cache, Moment.REFRESHED, 4);
        }
        if (cache.isView() && dice.oneIn(2)) {
            Derivations other = new Derivations(selects, cache.select());
            other.apply(Change.NARROWER_FILTER);
            script.run("CREATE OR REPLACE VIEW " + cache.name() + " AS " + new Spelling(dice).of(other.query()));
            ask(kind, cache, Moment.WRITTEN, 4);
        }
        // Some stay, to compete with later ones.
        if (dice.oneIn(2)) {
            script.run("DROP CACHE " + cache.name());
        }
    }

    private void write(RandomCache cache, List<Table> unannounced) {
        List<Schema.Node> nodes = cache.select().nodes();
        Table table =
                dice.any(nodes.getFirst(), nodes.getFirst(), dice.pick(nodes)).table();
        List<String> statements = writes.of(table);
        statements.forEach(script::run);
        written.add(table);
        if (statements.stream().anyMatch(Writes::isOutside)) {
            if (dice.oneIn(2)) {
                script.run("REFRESH TABLE " + table.name());
            } else {
                unannounced.add(table);
            }
        }
    }

    private void ask(Kind kind, RandomCache cache, Moment moment, int count) {
        String name = cache.name().replaceFirst(".*\\.", "");
        for (int index = 0; index < count; index++) {
            Question question = questions.next(cache);
            Script.Result result = script.compare(question.sql(), question.settings());
            asked.add(new Asked(kind, question.change(), moment, result.caches().contains(name), result.rows()));
        }
    }
}
