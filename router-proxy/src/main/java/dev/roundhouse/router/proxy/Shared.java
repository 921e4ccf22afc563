package dev.roundhouse.router.proxy;

import dev.roundhouse.router.queue.QueryQueue;
import dev.roundhouse.router.rules.RateLimits;
import dev.roundhouse.router.sql.TrinoStatements;
import dev.roundhouse.router.table.CurrentRoutes;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicBoolean;

/** What all event loops have in common. */
record Shared(
        CurrentRoutes routes,
        QueryQueue queue,
        StatementBuffers statements,
        TrinoStatements parser,
        Analysts analysts,
        RateLimits rateLimits,
        InstantSource clock,
        AtomicBoolean dismissing) {}
