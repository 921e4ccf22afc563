package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.agreement.Scenario.Asked;
import dev.roundhouse.spark.cache.agreement.Scenario.Moment;
import dev.roundhouse.spark.cache.agreement.Selects.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Rewriting on against off, over random schemas, caches, queries and writes. For a longer run, set roundhouse.tries to
 * the number of schemas, and roundhouse.seed to any number.
 */
class AgreementTest {
    private final List<Asked> asked = new ArrayList<>();

    @Property(shrinking = ShrinkingMode.OFF)
    @AddLifecycleHook(Schemas.class)
    void rewritingChangesNoAnswer(@ForAll("seeds") long seed) {
        asked.addAll(new Scenario(seed, new Script()).play());
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    private record Share(String of, long hits, int queries, int leastPercent) {
        boolean isHealthy() {
            return hits > 0 && hits * 100 >= (long) queries * leastPercent;
        }
    }

    private List<Share> shares() {
        List<Share> shares = new ArrayList<>();
        shares.add(share("all queries", 35, _ -> true));
        shares.add(new Share(
                "all queries, with rows",
                asked.stream().filter(query -> query.hit() && query.rows() > 0).count(),
                asked.size(),
                20));
        shares.add(share("after a refresh", 35, query -> query.moment() == Moment.REFRESHED));
        Predicate<Asked> fresh = query -> query.moment() != Moment.WRITTEN;
        Predicate<Asked> plain = fresh.and(query -> query.kind() != Kind.OUTER_JOIN && query.kind() != Kind.HAVING);
        for (Change change : Change.values()) {
            if (change.served) {
                shares.add(share("query " + change, 20, plain.and(query -> query.change() == change)));
            }
        }
        for (Kind kind : Kind.values()) {
            shares.add(share("cache " + kind, kind == Kind.HAVING ? 5 : 20, fresh.and(query -> query.kind() == kind)));
        }
        return shares;
    }

    private Share share(String of, int leastPercent, Predicate<Asked> counted) {
        List<Asked> queries = asked.stream().filter(counted).toList();
        return new Share(of, queries.stream().filter(Asked::hit).count(), queries.size(), leastPercent);
    }

    /** Counts the hits itself: after a schema has failed, jqwik's statistics can fail too and hide why. */
    static final class Schemas implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            context.attributes().setSeed(System.getProperty("roundhouse.seed", "8"));
            context.attributes().setTries(Integer.getInteger("roundhouse.tries", 2));
            PropertyExecutionResult result = property.execute();
            if (result.status() != PropertyExecutionResult.Status.SUCCESSFUL) {
                return result;
            }
            List<Share> shares = ((AgreementTest) context.testInstance()).shares();
            shares.forEach(
                    share -> context.reporter().publishValue(share.of(), share.hits() + " hits of " + share.queries()));
            List<Share> low =
                    shares.stream().filter(share -> !share.isHealthy()).toList();
            return low.isEmpty() ? result : result.mapToFailed("Too few hits: " + low);
        }
    }
}
