package dev.roundhouse.operator.offload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.api.trino.TrinoClusterSpec;
import dev.roundhouse.operator.cluster.Layout;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what in a TrinoCluster could make its answers differ from Spark's. */
final class TrinoFitness {
    private static final String CHANGES_MEANING =
            "(deprecated\\.)?regex-library|deprecated\\.(legacy-(?!catalog-roles).*|omit-.*)|optimizer\\.(allow-unsafe-pushdown|optimize-metadata-queries)";
    private static final Pattern PROPERTY = Pattern.compile(CHANGES_MEANING);

    /** A system property is a configuration property too. Hive's timestamps are read in the JVM's zone. */
    private static final Pattern JVM_OPTION =
            Pattern.compile("-D(" + CHANGES_MEANING + "|access-control\\..*)=.*|-Duser\\.timezone=(?!(Etc/)?UTC$).*");

    private static final Pattern JVM_VARIABLE = Pattern.compile("(JAVA_TOOL|JDK_JAVA|_JAVA)_OPTIONS");
    private static final Pattern UTC = Pattern.compile("(Etc/)?UTC");
    private static final String SESSION_DEFAULTS = "session-property-config.properties";

    private TrinoFitness() {}

    /** The spec counts before any pod has it, and a generation's template for as long as it is there. */
    static Optional<String> obstacle(TrinoCluster cluster) {
        Stream<TrinoClusterSpec> specs = Stream.concat(
                Stream.of(cluster.getSpec()),
                Layout.allOf(cluster).stream().map(layout -> (TrinoClusterSpec) layout.template()));
        return restriction(cluster.getSpec().accessControl())
                .or(() -> specs.flatMap(TrinoFitness::settings)
                        .findFirst()
                        .map(setting -> "has " + setting + ", which can change answers"));
    }

    private static Optional<String> restriction(@Nullable JsonNode rules) {
        if (rules == null) {
            return Optional.empty();
        }
        if (rules.findValues("filter").stream().anyMatch(value -> !value.isNull())) {
            return Optional.of("has access rules that filter rows");
        }
        return rules.findValues("mask").stream().anyMatch(value -> !value.isNull())
                ? Optional.of("has access rules that mask columns")
                : Optional.empty();
    }

    private static Stream<String> settings(TrinoClusterSpec spec) {
        Stream<String> properties = Stream.of(
                        spec.config(),
                        spec.coordinator().config(),
                        spec.workers().config())
                .flatMap(config -> config.keySet().stream().sorted())
                .filter(PROPERTY.asMatchPredicate())
                .map(name -> "the property " + name);
        List<String> ofEnvironment = spec.env().stream()
                .filter(variable ->
                        JVM_VARIABLE.matcher(String.valueOf(variable.getName())).matches())
                .flatMap(variable ->
                        Stream.of(String.valueOf(variable.getValue()).split("[\\s'\"]+")))
                .toList();
        Stream<String> options = Stream.of(
                        ofEnvironment,
                        spec.jvmOptions(),
                        spec.coordinator().jvmOptions(),
                        spec.workers().jvmOptions())
                .flatMap(List::stream)
                .filter(JVM_OPTION.asMatchPredicate())
                .map(option -> "the JVM option " + option.substring(0, option.indexOf('=')));
        Stream<String> zones = spec.env().stream()
                .filter(variable -> "TZ".equals(variable.getName())
                        && !UTC.matcher(String.valueOf(variable.getValue())).matches())
                .map(_ -> "a TZ other than UTC");
        Stream<String> files =
                Stream.of(SESSION_DEFAULTS).filter(spec.files()::containsKey).map(name -> "the file " + name);
        return Stream.of(properties, options, zones, files).flatMap(found -> found);
    }
}
