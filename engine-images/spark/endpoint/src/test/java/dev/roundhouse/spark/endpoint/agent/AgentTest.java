package dev.roundhouse.spark.endpoint.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.Closing;
import dev.roundhouse.api.live.Drain;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.LoadQuestion;
import dev.roundhouse.api.live.SparkRequest;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.live.Wait;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.connect.ConnectWork;
import dev.roundhouse.spark.endpoint.query.Queries;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AgentTest {
    private Instant now = Instant.EPOCH;
    private boolean started = true;
    private int refreshes;
    private Queries.Activity activity = new Queries.Activity(Set.of(), Set.of(), now);
    private Optional<ConnectWork> connect = Optional.empty();
    private final FakeAudit audit = new FakeAudit();
    private final Agent agent = new Agent(
            new LiveChannel("secret"),
            settings(2, true),
            new Agent.Sources(
                    () -> new Probes.Findings(started, null, Map.of(), null),
                    () -> activity,
                    () -> connect,
                    () -> refreshes,
                    () -> 1),
            audit,
            () -> now);

    @Test
    void takesOnlyNewerSettings() {
        assertThat(agent.report(new SparkRequest(settings(2, false), null, null))
                        .revision())
                .isEqualTo(2);
        assertThat(agent.routerRequired()).isTrue();

        assertThat(agent.report(new SparkRequest(settings(3, false), null, null))
                        .revision())
                .isEqualTo(3);
        assertThat(agent.routerRequired()).isFalse();
    }

    @Test
    void aDrainNeedsAQuietPeriodAfterTheLastRouterHasLeft() {
        assertThat(drainAfter(60, false).waitsFor()).isEqualTo(Wait.NOTICE);
        assertThat(drainAfter(60, true).waitsFor()).isEqualTo(Wait.NOTICE);
        assertThat(drainAfter(4, true).waitsFor()).isEqualTo(Wait.NOTICE);
        assertThat(drainAfter(1, true).waitsFor()).isEqualTo(Wait.NOTHING);
        assertThat(drainAfter(1, false).waitsFor()).isEqualTo(Wait.NOTICE);
        assertThat(drainAfter(60, true).waitsFor()).isEqualTo(Wait.NOTICE);
    }

    @Test
    void aDrainWaitsForQueriesAndThenForTheirClients() {
        activity = new Queries.Activity(Set.of("a"), Set.of("b"), now);
        connect = Optional.of(new ConnectWork(Set.of("c"), Duration.ZERO));
        assertThat(drainAfter(0, true)).isEqualTo(new Drain(Wait.QUERIES, 2, List.of("a", "c")));

        activity = new Queries.Activity(Set.of(), Set.of("b"), now);
        connect = Optional.empty();
        assertThat(drainAfter(60, true)).isEqualTo(new Drain(Wait.CLIENTS, 1, List.of("b")));

        activity = new Queries.Activity(Set.of(), Set.of(), now);
        assertThat(drainAfter(4, true).waitsFor()).isEqualTo(Wait.CLIENTS);
        connect = Optional.of(new ConnectWork(Set.of(), Duration.ofSeconds(4)));
        assertThat(drainAfter(1, true).waitsFor()).isEqualTo(Wait.CLIENTS);
        connect = Optional.of(new ConnectWork(Set.of(), Duration.ofSeconds(5)));
        assertThat(drainAfter(1, true).waitsFor()).isEqualTo(Wait.NOTHING);
    }

    @Test
    void aDrainHurriesTheRecordsAndWaitsForThemLast() {
        audit.complete = false;
        assertThat(drainAfter(0, true).waitsFor()).isEqualTo(Wait.NOTICE);
        assertThat(drainAfter(60, true).waitsFor()).isEqualTo(Wait.AUDIT);
        assertThat(audit.hurried).isTrue();
        audit.complete = true;
        assertThat(drainAfter(0, true).waitsFor()).isEqualTo(Wait.NOTHING);

        agent.report(new SparkRequest(null, null, null));
        assertThat(audit.hurried).isFalse();
    }

    @Test
    void aDrainWaitsForRefreshesButNotForGood() {
        refreshes = 1;
        drainAfter(0, true);
        assertThat(drainAfter(60, true).waitsFor()).isEqualTo(Wait.REFRESHES);
        refreshes = 0;
        assertThat(drainAfter(1, true).waitsFor()).isEqualTo(Wait.NOTHING);

        refreshes = 1;
        activity = new Queries.Activity(Set.of(), Set.of(), now);
        assertThat(drainAfter(299, true).waitsFor()).isEqualTo(Wait.REFRESHES);
        assertThat(drainAfter(1, true).waitsFor()).isEqualTo(Wait.NOTHING);
    }

    @Test
    void aRefreshKeepsTheClusterAwake() {
        refreshes = 1;
        assertThat(unusedAfter(100, 0)).isFalse();
        refreshes = 0;
        assertThat(unusedAfter(60, 0)).isTrue();
    }

    @Test
    void startingAndEveryKindOfQueryCountAsUse() {
        started = false;
        assertThat(unusedAfter(100, 0)).isFalse();
        started = true;
        assertThat(unusedAfter(59, 0)).isFalse();
        assertThat(unusedAfter(1, 0)).isTrue();
        assertThat(agent.report(new SparkRequest(null, null, new LoadQuestion(0, 0, 0)))
                        .unused())
                .isFalse();

        assertThat(unusedAfter(1, 1)).isFalse();
        assertThat(unusedAfter(59, 0)).isFalse();
        activity = new Queries.Activity(Set.of(), Set.of(), now);
        assertThat(unusedAfter(59, 0)).isFalse();
        assertThat(unusedAfter(1, 0)).isTrue();
        connect = Optional.of(new ConnectWork(Set.of(), Duration.ofSeconds(59)));
        assertThat(unusedAfter(1, 0)).isFalse();
    }

    private static final class FakeAudit implements Audit {
        boolean complete = true;
        boolean hurried;

        @Override
        public void configure(AuditSettings settings) {}

        @Override
        public void hurry(boolean on) {
            hurried = on;
        }

        @Override
        public boolean isComplete() {
            return complete;
        }
    }

    private Drain drainAfter(int seconds, boolean unrouted) {
        now = now.plusSeconds(seconds);
        return agent.report(new SparkRequest(null, new Closing("drain", unrouted, 300), null))
                .drains()
                .get("drain");
    }

    private boolean unusedAfter(int seconds, int waitingInRouters) {
        now = now.plusSeconds(seconds);
        return agent.report(new SparkRequest(null, null, new LoadQuestion(0, 60, waitingInRouters)))
                .unused();
    }

    private static SparkSettings settings(long revision, boolean routerRequired) {
        return new SparkSettings(revision, List.of(), List.of(), SqlSpec.DEFAULT, routerRequired, AuditSettings.NONE);
    }
}
