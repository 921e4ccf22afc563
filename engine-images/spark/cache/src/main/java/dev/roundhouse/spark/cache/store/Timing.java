package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Settings;
import java.time.Duration;
import org.apache.spark.SparkConf;

/**
 * @param retention how long a file outlives its use
 * @param lease how long a driver that crashed in a change holds up the next
 * @param trust how long a reading of the location is believed
 * @param patience how long a query waits for the location
 */
record Timing(Duration retention, Duration lease, Duration trust, Duration patience) {
    private static final Duration LEAST_RETENTION = Duration.ofMinutes(5);
    private static final Duration MOST_RETENTION = Duration.ofDays(3650);

    /** From the application's properties, as one session must not shorten what the queries of others rely on. */
    static Timing of(SparkConf conf) {
        return new Timing(retention(conf), Duration.ofMinutes(1), Duration.ofSeconds(30), Duration.ofSeconds(5));
    }

    /** The least time between two listings of a cache in use. */
    Duration inspection() {
        return trust.dividedBy(3);
    }

    private static Duration retention(SparkConf conf) {
        try {
            Duration retention =
                    Duration.ofSeconds(conf.getTimeAsSeconds(Settings.RETENTION, Settings.DEFAULT_RETENTION));
            if (retention.compareTo(LEAST_RETENTION) >= 0 && retention.compareTo(MOST_RETENTION) <= 0) {
                return retention;
            }
        } catch (IllegalArgumentException e) {
            // Refused below.
        }
        throw new CacheException(
                INVALID,
                "%s must be a time from 5min to 3650d, such as 24h, not '%s'."
                        .formatted(Settings.RETENTION, conf.get(Settings.RETENTION)));
    }
}
