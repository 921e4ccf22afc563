package dev.roundhouse.spark.offload;

import dev.roundhouse.trino.testing.TrinoProcess;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Trino of each version for this JVM. To keep them between runs, start {@link #main} and pass what it prints. */
public final class Trinos {
    private static final String RUNNING = "roundhouse.trinos";

    public static final List<Trino> ALL = System.getProperty(RUNNING) != null
            ? Stream.of(System.getProperty(RUNNING).split(","))
                    .map(URI::create)
                    .map(Trino::new)
                    .toList()
            : TrinoProcess.VERSIONS.stream()
                    .map(version -> TrinoProcess.coordinator(version)
                            .jvmOption("-Xmx2G")
                            .config("query.max-history", "20")
                            .config("query.min-expire-age", "10s")
                            .launch())
                    .toList()
                    .stream()
                    .map(process -> new Trino(process.awaitStarted().uri()))
                    .toList();

    private Trinos() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.out.println("-D" + RUNNING + "="
                + ALL.stream().map(trino -> trino.uri().toString()).collect(Collectors.joining(",")));
        Thread.currentThread().join();
    }
}
