package dev.roundhouse.e2e.bench.router;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** The CPU time that the host of a virtual machine has given to others. A run during which it did measures the host. */
record StolenTime(long stolenTicks, long allTicks) {
    static StolenTime now() throws IOException {
        // The fields are user, nice, system, idle, iowait, irq, softirq and steal.
        long[] ticks = Stream.of(
                        Files.readAllLines(Path.of("/proc/stat")).getFirst().split(" +", -1))
                .skip(1)
                .limit(8)
                .mapToLong(Long::parseLong)
                .toArray();
        return new StolenTime(ticks[7], Arrays.stream(ticks).sum());
    }

    double shareSince(StolenTime earlier) {
        return (double) (stolenTicks - earlier.stolenTicks) / (allTicks - earlier.allTicks);
    }
}
