package dev.roundhouse.spark.endpoint.statement;

import dev.roundhouse.api.live.RulingAnswer;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.spark.endpoint.client.Placement;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What planning has found out about a statement so far. Any thread may read it. */
public final class Trace {
    private final Map<String, String> forced = new ConcurrentHashMap<>();
    private final Set<SparkFacts.Table> tables = ConcurrentHashMap.newKeySet();
    private volatile @Nullable StatementType type;
    private volatile @Nullable RulingAnswer answer;
    private volatile Placement placement = Placement.UNASKED;

    public Optional<StatementType> type() {
        return Optional.ofNullable(type);
    }

    public Set<SparkFacts.Table> tables() {
        return Set.copyOf(tables);
    }

    /** The router's latest, if it was asked. */
    public Optional<RulingAnswer> answer() {
        return Optional.ofNullable(answer);
    }

    /** The properties that the router's answers have forced. */
    public Map<String, String> forced() {
        return Map.copyOf(forced);
    }

    public Placement placement() {
        return placement;
    }

    void placed(Placement latest) {
        placement = latest;
    }

    void found(StatementType found, Set<SparkFacts.Table> named) {
        type = found;
        tables.addAll(named);
    }

    void answered(RulingAnswer latest) {
        answer = latest;
    }

    void force(Map<String, String> properties) {
        forced.putAll(properties);
    }
}
