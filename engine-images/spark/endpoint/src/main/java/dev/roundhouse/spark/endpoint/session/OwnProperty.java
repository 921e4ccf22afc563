package dev.roundhouse.spark.endpoint.session;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The session properties that are not Spark's. */
public enum OwnProperty {
    ENGINE("auto", "varchar", "Where reads run: auto, spark or trino"),
    INCREMENTAL_COLLECT(
            "true", "boolean", "Whether a result streams at the client's pace, or is first collected whole"),
    QUERY_MAX_RUN_TIME("", "varchar", "How long a query may take, queueing included"),
    QUERY_MAX_EXECUTION_TIME("", "varchar", "How long a query may take once its resource group has admitted it");

    private static final Pattern DURATION = Pattern.compile("\\s*(\\d{1,18}(?:\\.\\d+)?)\\s*(ns|us|ms|s|m|h|d)\\s*");
    private static final Map<String, Double> NANOS =
            Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "m", 60e9, "h", 3600e9, "d", 86_400e9);

    private final String defaultValue;
    private final String type;
    private final String description;

    OwnProperty(String defaultValue, String type, String description) {
        this.defaultValue = defaultValue;
        this.type = type;
        this.description = description;
    }

    static Optional<OwnProperty> find(String key) {
        return Stream.of(values())
                .filter(property -> property.key().equals(key))
                .findFirst();
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String defaultValue() {
        return defaultValue;
    }

    String type() {
        return type;
    }

    String description() {
        return description;
    }

    void check(String value) {
        if (this == ENGINE) {
            engine(value);
        } else if (this != INCREMENTAL_COLLECT) {
            duration(value);
        } else if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw invalid("true or false", value);
        }
    }

    Engine engine(String value) {
        return Stream.of(Engine.values())
                .filter(engine -> engine.name().equalsIgnoreCase(value))
                .findFirst()
                .orElseThrow(() -> invalid("auto, spark or trino", value));
    }

    Duration duration(String value) {
        Matcher matcher = DURATION.matcher(value);
        if (!matcher.matches()) {
            throw invalid("a time such as 30s, 5m or 2h", value);
        }
        return Duration.ofNanos(
                (long) (Double.parseDouble(matcher.group(1)) * requireNonNull(NANOS.get(matcher.group(2)))));
    }

    private StatementException invalid(String wanted, String value) {
        return new StatementException(
                ErrorCode.INVALID_SESSION_PROPERTY, "%s must be %s, not '%s'.".formatted(key(), wanted, value));
    }
}
