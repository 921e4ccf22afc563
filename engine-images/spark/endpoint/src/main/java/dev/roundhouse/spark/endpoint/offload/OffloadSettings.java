package dev.roundhouse.spark.endpoint.offload;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import org.apache.spark.SparkConf;

/**
 * The properties spark.roundhouse.offload.* of a driver.
 *
 * @param maxHeldBytes how much JSON may wait for the end of a translation that may give up
 */
record OffloadSettings(Duration queueTimeout, long maxHeldBytes) {
    static final String QUEUE_TIMEOUT = "spark.roundhouse.offload.queueTimeout";
    static final String MAX_HELD_SIZE = "spark.roundhouse.offload.maxHeldSize";

    static OffloadSettings read(SparkConf conf) {
        long millis = conf.getTimeAsMs(QUEUE_TIMEOUT, "5s");
        checkArgument(millis >= 1000, "%s must be at least 1s", QUEUE_TIMEOUT);
        return new OffloadSettings(Duration.ofMillis(millis), conf.getSizeAsBytes(MAX_HELD_SIZE, "64m"));
    }
}
