package dev.roundhouse.spark.endpoint.query;

import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.groups.Gate;
import dev.roundhouse.spark.endpoint.groups.ResourceGroups;
import dev.roundhouse.spark.endpoint.query.Status.State;
import dev.roundhouse.spark.endpoint.session.OwnProperty;
import dev.roundhouse.spark.endpoint.statement.Planner;
import dev.roundhouse.spark.endpoint.statement.Step;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.CurrentUserContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a query through planning and its resource group's queue to its answer. One that waits holds neither a thread nor
 * a plan: it is planned again when its turn comes, so it reads its tables as they are by then.
 */
public final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
    private static final int MAX_PLANNING = 32;
    private static final int MAX_PLANNING_THREADS = 512;

    private final SparkContext context;
    private final Planner.Services services;
    private final ResourceGroups groups;
    private final Failures failures;
    private final PlanningSlots planning = new PlanningSlots(MAX_PLANNING, MAX_PLANNING_THREADS);

    public Runner(SparkContext context, Planner.Services services, ResourceGroups groups, Failures failures) {
        this.context = context;
        this.services = services;
        this.groups = groups;
        this.failures = failures;
    }

    /** Does not block. */
    public void start(Query query) {
        try {
            new Run(query).start();
        } catch (RuntimeException e) {
            query.fail(failures.of(e, query.request().sql()));
        }
    }

    private final class Run {
        private final Query query;
        private final ResourceGroups.Group group;
        private final Planner planner;

        Run(Query query) {
            this.query = query;
            group = groups.select(query.request().caller(), query.request().source());
            planner = new Planner(
                    services,
                    query.id(),
                    query.request(),
                    query.progress(),
                    query.trace(),
                    session -> query.limit(
                            session.limit(OwnProperty.QUERY_MAX_RUN_TIME),
                            session.limit(OwnProperty.QUERY_MAX_EXECUTION_TIME)));
        }

        void start() {
            String id = query.id();
            query.assign(group.spec().name(), () -> stopJobs(id));
            query.limit(services.sessions().rules().requestedRunTime(query.request()), Optional.empty());
            planning.enter(query, leave -> work(() -> plan(leave)));
        }

        private void plan(Runnable leaveSlot) {
            Optional<Step> step;
            try {
                query.moveTo(State.PLANNING);
                step = planner.planWithoutJobs();
                if (step.isPresent() && step.get().kind() == Step.Kind.LOOK_UP) {
                    run(step.get());
                    return;
                }
            } finally {
                leaveSlot.run();
            }
            Gate.Ticket turn;
            // The lock keeps a turn that comes at once from being overwritten with QUEUED.
            synchronized (query) {
                turn = group.gate()
                        .enter(() -> work(() -> {
                            query.moveTo(State.PLANNING);
                            run(planner.plan());
                        }));
                if (turn.hadToWait()) {
                    query.moveTo(State.QUEUED);
                }
            }
            query.whenOver(turn::leave);
            if (!turn.hadToWait()) {
                run(step.orElseGet(planner::plan));
            }
        }

        private void run(Step step) {
            if (query.beginRunning(step.kind() == Step.Kind.COMMAND)) {
                query.answer(step.run().get());
            }
        }

        private void work(Runnable work) {
            query.work(() -> {
                try {
                    Thread.currentThread()
                            .setContextClassLoader(
                                    services.sessions().root().sharedState().jarClassLoader());
                    CurrentUserContext.CURRENT_USER()
                            .set(query.request().caller().user());
                    context.setJobGroup(query.id(), "Query " + query.id(), true);
                    context.setLocalProperty(
                            "spark.scheduler.pool", group.spec().name());
                    work.run();
                } catch (Throwable e) {
                    // Spark throws checked exceptions without declaring them, and any statement can overflow the stack.
                    fail(query, e);
                }
            });
        }
    }

    /** Logs what is not the user's doing. */
    public void fail(Query query, Throwable thrown) {
        Failure failure = failures.of(thrown, query.request().sql());
        query.fail(failure);
        if (failure.code() == ErrorCode.GENERIC_INTERNAL_ERROR
                && failure.equals(query.status().failure())) {
            LOG.warn("Query {} failed: {}", query.id(), failures.trace(thrown));
        }
    }

    private void stopJobs(String id) {
        if (!context.isStopped()) {
            context.cancelJobGroupAndFutureJobs(id, "as its query has ended");
        }
    }
}
