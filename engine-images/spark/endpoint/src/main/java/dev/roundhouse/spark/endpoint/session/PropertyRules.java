package dev.roundhouse.spark.endpoint.session;

import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.endpoint.client.ClientRequest;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import dev.roundhouse.spark.guard.RefusedException;
import dev.roundhouse.spark.guard.SqlGuard;
import dev.roundhouse.spark.optimizer.Acceleration;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;
import scala.jdk.javaapi.CollectionConverters;

/** What session properties are called, and which of them a user may set and see. */
public final class PropertyRules {
    static final String TIME_ZONE = "spark.sql.session.timeZone";

    private final SqlGuard guard;
    private final Acceleration acceleration;
    private final Failures failures;
    private final Map<String, String> bySpelling = new HashMap<>();

    public PropertyRules(SQLConf cluster, SqlSpec spec, SqlGuard guard, Acceleration acceleration, Failures failures) {
        this.guard = guard;
        this.acceleration = acceleration;
        this.failures = failures;
        Stream.of(
                        Stream.of(OwnProperty.values()).map(OwnProperty::key),
                        SQLConf$.MODULE$.getConfigEntries().stream().map(entry -> entry.key()),
                        CollectionConverters.asJava(cluster.getAllConfs()).keySet().stream(),
                        spec.settableProperties().stream())
                .flatMap(names -> names)
                .forEach(name -> bySpelling.putIfAbsent(spelling(name), name));
        bySpelling.put("time_zone_id", TIME_ZONE);
    }

    /** A JDBC URL allows one dot in a name, so an underscore may stand for any. Case does not matter, as in Trino. */
    String canonical(String name) {
        return bySpelling.getOrDefault(spelling(name), name);
    }

    /** Refuses what may not be set. The name is canonical. */
    void check(String name, String value) {
        Optional<OwnProperty> own = OwnProperty.find(name);
        if (own.isPresent()) {
            own.get().check(value);
        } else if (!name.equals(TIME_ZONE)) {
            checkWithGuard(name, value);
            acceleration.objection(name, value).ifPresent(objection -> {
                throw new StatementException(ErrorCode.INVALID_SESSION_PROPERTY, objection);
            });
        }
    }

    boolean mayShow(String name) {
        return name.equals(TIME_ZONE) || OwnProperty.find(name).isPresent() || guard.mayShow(name);
    }

    String shown(String value) {
        return failures.mask(value);
    }

    private void checkWithGuard(String name, String value) {
        try {
            guard.checkSettable(name, value);
        } catch (RefusedException e) {
            if (name.contains(".")) {
                throw e;
            }
            throw new StatementException(
                    ErrorCode.INVALID_SESSION_PROPERTY,
                    name + " is not a session property of this Spark cluster. SHOW SESSION lists those that are.");
        }
    }

    private static String spelling(String name) {
        return name.toLowerCase(Locale.ROOT).replace('.', '_');
    }

    /** Needs no session. A bad value is left for the statement to report, since RESET must work in spite of it. */
    public Optional<Duration> requestedRunTime(ClientRequest request) {
        OwnProperty limit = OwnProperty.QUERY_MAX_RUN_TIME;
        try {
            return request.properties().stream()
                    .filter(property -> canonical(property.getKey()).equals(limit.key()))
                    .reduce((first, last) -> last)
                    .map(property -> limit.duration(property.getValue()));
        } catch (StatementException e) {
            return Optional.empty();
        }
    }
}
