package dev.roundhouse.spark.endpoint.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.roundhouse.spark.endpoint.client.Answer;
import dev.roundhouse.spark.endpoint.client.Caller;
import dev.roundhouse.spark.endpoint.client.ClientRequest;
import dev.roundhouse.spark.endpoint.client.Listing;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.query.Status.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueriesTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Failure KILLED = Failure.of(ErrorCode.ADMINISTRATIVELY_KILLED, "Killed.");

    private final List<Query> started = new ArrayList<>();
    private Answer answer = rows(12_000);
    private Instant now = Instant.EPOCH;
    private final Queries queries = new Queries(
            new Conversation.Backend(
                    query -> {
                        started.add(query);
                        query.answer(answer);
                    },
                    (query, thrown) -> query.fail(new Failures(List.of()).of(thrown, "")),
                    Runnable::run),
            _ -> {},
            TIMEOUT,
            () -> now);

    @Test
    void startsAtTheFirstPollAndRepeatsOnlyTheLatest() {
        Conversation conversation = submit(1);
        assertThat(started).isEmpty();

        Reply first = poll(conversation, 1);
        assertThat(poll(conversation, 1)).isSameAs(first);
        assertThat(conversation.poll(3)).isEmpty();
        assertThat(text(poll(conversation, 2))).startsWith("[[5000,");
        assertThat(conversation.poll(1)).isEmpty();
        assertThat(started).hasSize(1);
    }

    @Test
    void aLargeLastPageIsKeptUntilTheClientHasAskedPastIt() {
        Conversation conversation = submit(1);
        String id = conversation.query().id();
        poll(conversation, 1);
        poll(conversation, 2);
        assertThat(queries.activity().live()).containsExactly(id);

        assertThat(poll(conversation, 3).last()).isFalse();
        assertThat(queries.activity().live()).isEmpty();
        assertThat(queries.activity().untold()).containsExactly(id);

        Reply last = poll(conversation, 4);
        assertThat(last.last()).isTrue();
        assertThat(last.data()).isNull();
        assertThat(queries.activity().untold()).isEmpty();
        assertThat(poll(conversation, 4)).isSameAs(last);
        assertThat(conversation.poll(5)).isEmpty();
    }

    @Test
    void abandonsAndThenForgetsAQueryWhoseClientIsSilent() {
        Conversation conversation = submit(1);
        poll(conversation, 1);
        pass(TIMEOUT);
        conversation.heartbeat();
        pass(TIMEOUT);
        assertThat(conversation.query().status().state().isDone()).isFalse();

        pass(Duration.ofSeconds(1));
        assertThat(queries.activity().live()).isEmpty();
        assertThat(poll(conversation, 2).status().failure().code()).isEqualTo(ErrorCode.ABANDONED_QUERY);

        pass(TIMEOUT);
        assertThat(queries.find(conversation.query().id())).isEmpty();
    }

    @Test
    void aCommandThatCommitsAlthoughItWasKilledHasSucceeded() {
        AtomicInteger jobsStopped = new AtomicInteger();
        Query query = submit(1).query();
        query.assign("default", jobsStopped::incrementAndGet);
        query.beginRunning(true);

        query.stop(KILLED);
        query.answer(Answer.Summary.ofChanges("INSERT", List.of()));

        assertThat(jobsStopped).hasValue(1);
        assertThat(query.status().state()).isEqualTo(State.FINISHED);
    }

    @Test
    void aKilledCommandThatHangsFailsButKeepsItsPlaceUntilItsThreadEnds() {
        CountDownLatch hang = new CountDownLatch(1);
        AtomicBoolean released = new AtomicBoolean();
        Query query = submit(1).query();
        query.whenOver(() -> released.set(true));
        query.beginRunning(true);
        query.work(() -> Uninterruptibles.awaitUninterruptibly(hang));

        query.stop(KILLED);
        assertThat(query.status().state()).isEqualTo(State.RUNNING);
        pass(Duration.ofSeconds(16));
        assertThat(query.status().failure()).isEqualTo(KILLED);
        assertThat(queries.activity().live()).containsExactly(query.id());
        assertThat(released).isFalse();

        hang.countDown();
        await().untilTrue(released);
    }

    @Test
    void onlyItsClientEndsACommandThatHasAnsweredWithRows() {
        Conversation conversation = submit(1);
        Query query = conversation.query();
        query.limit(Optional.of(Duration.ofSeconds(10)), Optional.empty());
        query.beginRunning(true);
        query.stop(KILLED);
        query.answer(rows(1));

        pass(Duration.ofSeconds(16));
        assertThat(query.stop(KILLED)).isFalse();
        assertThat(query.status().state()).isEqualTo(State.RUNNING);

        conversation.cancel();
        assertThat(query.status().failure().code()).isEqualTo(ErrorCode.USER_CANCELED);
    }

    @Test
    void aCommandThatAnswersAfterItsClientLeftIsNotKept() {
        Conversation conversation = submit(1);
        conversation.query().beginRunning(true);
        conversation.cancel();
        conversation.query().answer(rows(1));

        pass(Duration.ofSeconds(16));
        assertThat(queries.activity().live()).isEmpty();
    }

    @Test
    void aHungAnalysisThatIsKilledGivesUpItsSlotButNotItsThread() {
        PlanningSlots slots = new PlanningSlots(1, 2);
        CountDownLatch hang = new CountDownLatch(1);
        AtomicInteger begun = new AtomicInteger();
        List<Query> all =
                List.of(submit(1).query(), submit(1).query(), submit(1).query());
        for (Query query : all) {
            slots.enter(query, _ -> {
                begun.incrementAndGet();
                query.work(() -> Uninterruptibles.awaitUninterruptibly(hang));
            });
        }
        assertThat(begun).hasValue(1);

        all.get(0).stop(KILLED);
        assertThat(begun).hasValue(2);
        all.get(1).stop(KILLED);
        assertThat(begun).hasValue(2);

        hang.countDown();
        await().until(() -> begun.get() == 3);
    }

    @Test
    void aKilledQueryNeverBegins() {
        Query query = submit(1).query();

        query.stop(KILLED);

        assertThat(query.beginRunning(true)).isFalse();
        assertThat(query.stop(KILLED)).isFalse();
    }

    @Test
    void onlyTheRunTimeCountsTheQueue() {
        Query limitedRun = submit(1).query();
        limitedRun.limit(Optional.of(Duration.ofSeconds(10)), Optional.empty());
        Query limitedExecution = submit(1).query();
        limitedExecution.limit(Optional.empty(), Optional.of(Duration.ofSeconds(10)));

        pass(Duration.ofSeconds(11));
        assertThat(limitedRun.status().failure().message())
                .isEqualTo("The query exceeded its query_max_run_time of 10 s.");
        assertThat(limitedExecution.beginRunning(false)).isTrue();

        pass(Duration.ofSeconds(11));
        assertThat(limitedExecution.status().failure().code()).isEqualTo(ErrorCode.EXCEEDED_TIME_LIMIT);
    }

    @Test
    void boundsWhatItKeeps() {
        Conversation large = submit(60 << 20);
        assertThatThrownBy(() -> submit(5 << 20)).hasMessageContaining("no room");
        large.cancel();
        queries.sweep();
        assertThat(queries.all()).isEmpty();

        answer = rows(1);
        for (int count = 0; count < 2100; count++) {
            assertThat(poll(submit(1), 1).last()).isTrue();
        }
        queries.sweep();
        assertThat(queries.all()).hasSize(2000).contains(started.getLast()).doesNotContain(started.getFirst());
    }

    private Conversation submit(long bytes) {
        return queries.submit(new ClientRequest(
                "SELECT 1",
                new Caller("ana", Set.of(), true),
                "127.0.0.1",
                "",
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Map.of(),
                true,
                Optional.empty(),
                Optional.empty(),
                bytes));
    }

    private void pass(Duration time) {
        now = now.plus(time);
        queries.sweep();
    }

    private static Reply poll(Conversation conversation, long number) {
        return conversation.poll(number).orElseThrow().join();
    }

    private static Answer rows(int count) {
        return Listing.of("id INT, text STRING", IntStream.range(0, count).mapToObj(id -> List.of(id, "some text")));
    }

    private static String text(Reply reply) {
        return UTF_8.decode(reply.data().duplicate()).toString();
    }
}
