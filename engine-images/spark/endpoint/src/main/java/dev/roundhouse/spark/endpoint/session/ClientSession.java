package dev.roundhouse.spark.endpoint.session;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.spark.cache.plan.CurrentSchema;
import dev.roundhouse.spark.endpoint.client.ClientRequest;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;

/**
 * One statement's Spark session. The client's state is applied in steps, as the statement needs it, so that USE and
 * RESET can repair a session whose catalog or property has become invalid.
 */
public final class ClientSession {
    private final SparkSession spark;
    private final ClientRequest request;
    private final PropertyRules rules;
    private final CatalogNames catalogs;
    private final Map<String, String> properties = new LinkedHashMap<>();

    ClientSession(
            SparkSession spark,
            ClientRequest request,
            Map<String, String> forced,
            PropertyRules rules,
            CatalogNames catalogs) {
        this.spark = spark;
        this.request = request;
        this.rules = rules;
        this.catalogs = catalogs;
        Stream.concat(request.properties().stream(), forced.entrySet().stream())
                .forEach(property -> properties.put(rules.canonical(property.getKey()), property.getValue()));
    }

    public SparkSession spark() {
        return spark;
    }

    public ClientRequest request() {
        return request;
    }

    public void applyProperties() {
        request.timeZone().ifPresent(zone -> set(PropertyRules.TIME_ZONE, zone));
        properties.forEach(this::set);
    }

    /** As in Trino, the schema need not exist: the statement may be the one that creates it. */
    public void applyCatalogAndSchema() {
        CatalogManager manager = spark.sessionState().catalogManager();
        request.catalog().map(catalogs::require).ifPresent(manager::setCurrentCatalog);
        request.schema().map(CatalogNames::namespace).ifPresent(namespace -> CurrentSchema.set(manager, namespace));
    }

    /** Whether the parser will read a backslash in a string as an escape, as it does by default. */
    public boolean backslashEscapes() {
        String name = "spark.sql.parser.escapedStringLiterals";
        return !Boolean.parseBoolean(
                properties.getOrDefault(name, spark.conf().get(name)).strip());
    }

    public Engine engine() {
        return OwnProperty.ENGINE.engine(value(OwnProperty.ENGINE));
    }

    public boolean incrementalCollect() {
        return Boolean.parseBoolean(value(OwnProperty.INCREMENTAL_COLLECT));
    }

    public Optional<Duration> limit(OwnProperty property) {
        return Optional.ofNullable(properties.get(property.key())).map(property::duration);
    }

    String value(OwnProperty property) {
        return properties.getOrDefault(property.key(), property.defaultValue());
    }

    /** Canonical names. */
    Set<String> propertyNames() {
        return properties.keySet();
    }

    void set(String name, String value) {
        rules.check(name, value);
        if (OwnProperty.find(name).isEmpty()) {
            try {
                spark.conf().set(name, value);
            } catch (IllegalArgumentException e) {
                throw new StatementException(
                        ErrorCode.INVALID_SESSION_PROPERTY, requireNonNullElse(e.getMessage(), name));
            }
        }
    }
}
