package dev.roundhouse.api.spark;

import dev.roundhouse.api.common.PodOptions;

/** Validation that several fields share. */
final class SparkRules {
    static final int MAX_PROPERTIES = 256;
    static final String PROPERTY_NAMES = "self.all(k, k.matches('^spark[.][-A-Za-z0-9._/]+$'))";
    static final String PROPERTY_NAMES_MESSAGE =
            "a property's name begins with spark. and has only letters, digits, dots, hyphens, slashes and underscores";

    private static final String RESERVED =
            "'spark.master', 'spark.app.name', 'spark.authenticate', 'spark.scheduler.mode', 'spark.local.dir', "
                    + "'spark.driver.memory', 'spark.driver.extraJavaOptions', 'spark.executor.memory', 'spark.executor.memoryOverhead', "
                    + "'spark.executor.cores', 'spark.executor.instances', 'spark.executor.extraJavaOptions', 'spark.dynamicAllocation.enabled', "
                    + "'spark.dynamicAllocation.minExecutors', 'spark.dynamicAllocation.maxExecutors', 'spark.decommission.enabled', "
                    + "'spark.kubernetes.namespace', 'spark.kubernetes.container.image', 'spark.kubernetes.executor.container.image', 'spark.kubernetes.executor.podTemplateFile', "
                    + "'spark.kubernetes.driver.pod.name', 'spark.kubernetes.allocation.pods.allocator', "
                    + "'spark.sql.cache.location', 'spark.sql.cache.internal', 'spark.roundhouse.cache.catalog'";
    static final String NOT_RESERVED = "[" + RESERVED + "].all(k, !(k in self))";
    static final String NOT_RESERVED_MESSAGE =
            "these properties are the operator's to set, from other fields: " + RESERVED;

    private static final String OUR_FILES =
            "'spark-defaults.conf', 'spark-env.sh', 'log4j2.properties', 'executor-pod.json'";
    static final String NOT_OUR_FILES = "[" + OUR_FILES + "].all(k, !(k in self))";
    static final String NOT_OUR_FILES_MESSAGE = "these files are the operator's to write: " + OUR_FILES;

    static final String JVM_OPTION = "^-[^\\r\\n]+$";
    static final String NO_HEAP_SIZE = "self.all(o, !o.contains('-Xmx'))";
    static final String NO_HEAP_SIZE_MESSAGE = "Spark refuses -Xmx: the heap follows from resources.limits.memory";
    static final String TEMPLATE_DESCRIPTION = PodOptions.TEMPLATE_DESCRIPTION + " The container is named spark.";

    private SparkRules() {}
}
