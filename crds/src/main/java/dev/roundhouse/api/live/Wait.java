package dev.roundhouse.api.live;

public enum Wait {
    /** Running queries would fail with no worker to give their further work to. */
    ANOTHER_WORKER,
    /** It may still be given new work. */
    NOTICE,
    QUERIES,
    TRANSACTIONS,
    /** A relational cache is being refreshed in the background. */
    REFRESHES,
    /** A query has ended, and its client may not yet have heard so. */
    CLIENTS,
    /** A query has ended, and its audit record is not yet stored. */
    AUDIT,
    NOTHING
}
