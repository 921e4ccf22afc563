package dev.roundhouse.spark.testing;

import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A main class of this module that needs Spark in its own JVM. */
public final class SparkProgram {
    private SparkProgram() {}

    /** Runs it to its end, with Spark's jars and the given entries on its class path. */
    public static void run(String mainClass, List<String> classPath, List<String> arguments) {
        List<String> entries = new ArrayList<>(classPath);
        entries.add(Daemon.origin(SparkProgram.class));
        entries.add(Daemon.origin(TpchTable.class));
        List<String> command = new ArrayList<>(List.of(
                Built.sparkHome() + "/bin/spark-submit",
                "--driver-memory=2g",
                "--driver-java-options=-XX:+UseParallelGC --sun-misc-unsafe-memory-access=allow",
                "--driver-class-path=" + String.join(":", entries),
                "--conf=spark.ui.enabled=false",
                "--conf=spark.log.level=WARN",
                "--class=" + mainClass,
                "spark-internal"));
        command.addAll(arguments);
        Map<String, String> environment =
                Map.of("SPARK_HOME", Built.sparkHome().toString(), "SPARK_LOCAL_IP", "127.0.0.1");
        new Daemon(Folders.create("roundhouse-program-"), command, environment).finish();
    }
}
