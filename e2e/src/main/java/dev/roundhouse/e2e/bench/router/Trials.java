package dev.roundhouse.e2e.bench.router;

import dev.roundhouse.e2e.bench.router.Figures.Rate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Starts one contender at a time before the stub, warms it up, measures it and stops it. */
public final class Trials implements AutoCloseable {
    private static final int RUNS = 3;
    private static final int LOADS = 3;
    private static final int TRIES = 4;
    private static final double MOST_STOLEN = 0.03;

    /** A second round lets a JVM compile again what the later loads made it discard. */
    private static final int LEAST_WARM_UP_ROUNDS = 2;

    /** On two busy cores the gateway's compiler needs minutes, so rounds go on for as long as they get faster. */
    private static final int MOST_WARM_UP_ROUNDS = 10;

    private record Round(Rate polls, Rate submissions, Rate pages) {
        boolean isFasterThan(Round other) {
            return Stream.<Function<Round, Rate>>of(Round::polls, Round::submissions, Round::pages)
                    .anyMatch(load -> load.apply(this).perSecond()
                            > 1.1 * load.apply(other).perSecond());
        }
    }

    private final Options options;
    private final Workspace workspace;
    private final Stub stub;

    private Trials(Options options, Workspace workspace, Stub stub) {
        this.options = options;
        this.workspace = workspace;
        this.stub = stub;
    }

    /** If it fails, the JVM's exit stops what it has started. */
    public static Trials start(Options options) throws IOException, InterruptedException {
        Workspace workspace = Workspace.create();
        return new Trials(options, workspace, Stub.start(workspace));
    }

    public Figures measure(Contender contender) throws IOException, InterruptedException {
        System.out.println("==> " + contender.label);
        try (Workspace own = Workspace.create()) {
            Server server = switch (contender) {
                case DIRECT -> stub.server();
                case NGINX -> Nginx.proxy(own, stub.server().origin());
                case GATEWAY -> Gateway.start(own, stub.server().origin(), false);
                case TUNED_GATEWAY -> Gateway.start(own, stub.server().origin(), true);
                case ROUTER -> Router.start(own, stub.server().origin(), options.routerFlags());
            };
            try (Client client = new Client(server.origin())) {
                server.await("take a query", client::submit);
                try {
                    return measure(contender, server, client, new Wrk(own));
                } catch (IllegalStateException | IOException e) {
                    throw server.failure("failed under load", e);
                }
            }
        }
    }

    private Figures measure(Contender contender, Server server, Client client, Wrk wrk)
            throws IOException, InterruptedException {
        if (contender == Contender.ROUTER) {
            Router.proveDenial(client);
        }
        int warmUp = Math.min(contender.warmUpSeconds, options.maxWarmUpSeconds());
        int seconds = Math.ceilDiv(warmUp, LEAST_WARM_UP_ROUNDS * LOADS);
        Round last = round("warm-up", server, client, wrk, seconds, 1);
        for (int rounds = 1; rounds < MOST_WARM_UP_ROUNDS; rounds++) {
            Round before = last;
            last = round("warm-up", server, client, wrk, seconds, 1);
            if (!last.isFasterThan(before)) {
                break;
            }
        }
        List<Round> runs = new ArrayList<>();
        for (int run = 1; run <= RUNS; run++) {
            runs.add(round("run " + run, server, client, wrk, options.runSeconds(), TRIES));
        }
        if (contender == Contender.ROUTER) {
            Router.proveDenial(client);
        }
        return new Figures(
                Rate.median(runs.stream().map(Round::polls).toList()),
                Rate.median(runs.stream().map(Round::submissions).toList()),
                Rate.median(runs.stream().map(Round::pages).toList()),
                stub.page().length(),
                contender == Contender.DIRECT || contender == Contender.NGINX
                        ? OptionalLong.empty()
                        : OptionalLong.of(server.peakResidentBytes()));
    }

    /** Submissions come last, because they push the polled query out of the gateway's cache. */
    private Round round(String name, Server server, Client client, Wrk wrk, int seconds, int tries)
            throws IOException, InterruptedException {
        Client.Query query = client.submit();
        Rate polls = undisturbed(tries, () -> wrk.fetch(query.poll(), query.pollReply(), seconds));
        Rate pages = undisturbed(tries, () -> wrk.fetch(query.page(), stub.page(), seconds));
        Rate submissions = undisturbed(tries, () -> wrk.submit(server.origin().resolve("/v1/statement"), seconds));
        System.out.printf(
                "    %-8s %8.0f polls/s %8.0f submissions/s %6.0f pages/s%n",
                name, polls.perSecond(), submissions.perSecond(), pages.perSecond());
        return new Round(polls, submissions, pages);
    }

    /** Repeats a load from which the host took CPU time, whatever its result, and keeps the least disturbed try. */
    private static Rate undisturbed(int tries, Load load) throws IOException, InterruptedException {
        TreeMap<Double, Rate> byStolenShare = new TreeMap<>();
        do {
            StolenTime before = StolenTime.now();
            Rate rate = load.run();
            byStolenShare.put(StolenTime.now().shareSince(before), rate);
        } while (byStolenShare.firstKey() > MOST_STOLEN && byStolenShare.size() < tries);
        if (byStolenShare.firstKey() > MOST_STOLEN) {
            System.out.printf("    (the host took %.0f%% of the CPU time)%n", 100 * byStolenShare.firstKey());
        }
        return byStolenShare.firstEntry().getValue();
    }

    private interface Load {
        Rate run() throws IOException, InterruptedException;
    }

    @Override
    public void close() {
        workspace.close();
    }
}
