package dev.roundhouse.spark.acceptance;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.testing.Folders;
import dev.roundhouse.spark.testing.SparkLaunch;
import dev.roundhouse.spark.testing.SparkProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The one driver of all tests in a JVM, with default restrictions on SQL. A class with
 * {@code @ExtendWith(SharedSpark.Resolver.class)} gets it as a parameter. Each class keeps to schemas and folders of its
 * own, and one that needs other settings starts its own {@link SparkProcess}.
 */
public final class SharedSpark implements AutoCloseable {
    /** An Iceberg catalog, with no schema at first. */
    public static final String CATALOG = "lake";

    public static final String CONNECT_TOKEN = "token-of-the-shared-driver";

    private final Path folder = Folders.create("roundhouse-shared-");
    private final SparkProcess process;

    private SharedSpark() {
        try {
            Files.createDirectory(localFolder());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        process = SparkProcess.builder()
                .settings(new SparkSettings(
                        1,
                        List.of(SparkLaunch.icebergCatalog(CATALOG, warehouse())),
                        List.of(),
                        new SqlSpec(false, List.of(localFolder().toString()), List.of()),
                        false,
                        AuditSettings.NONE))
                .property(CacheWiring.LOCATION_PROPERTY, cacheFolder().toUri().toString())
                .sparkConnect(CONNECT_TOKEN)
                .start();
    }

    public SparkProcess process() {
        return process;
    }

    public Connection connect(String user) throws SQLException {
        return process.connect(user);
    }

    /** The one folder that SQL may name in paths. */
    public Path localFolder() {
        return folder.resolve("local");
    }

    /** The relational cache's location. */
    public Path cacheFolder() {
        return localFolder().resolve("cache");
    }

    /** Where {@link #CATALOG} keeps its tables. */
    public Path warehouse() {
        return folder.resolve("warehouse");
    }

    @Override
    public void close() {
        process.close();
        Folders.delete(folder);
    }

    public static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == SharedSpark.class;
        }

        @Override
        public SharedSpark resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(SharedSpark.class, _ -> new SharedSpark(), SharedSpark.class);
        }
    }
}
