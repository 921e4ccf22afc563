package dev.roundhouse.router.control;

import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.api.router.Rule;
import dev.roundhouse.router.manifest.InvalidManifestException;
import dev.roundhouse.router.manifest.ManifestReader;
import dev.roundhouse.router.table.CurrentRoutes;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The source of tables for a router that runs alone. */
public final class ManifestFile {
    private static final Logger LOG = LoggerFactory.getLogger(ManifestFile.class);

    private final Path path;
    private final WatchedFile file;
    private final CurrentRoutes routes;
    private final int port;

    /** Puts the file's table in force, or throws {@link InvalidManifestException}. */
    public ManifestFile(Path path, CurrentRoutes routes) {
        this.path = path;
        this.file = new WatchedFile(path);
        this.routes = routes;
        this.port = install(file.content()).port();
    }

    /** The port that the manifest had at the start. */
    public int port() {
        return port;
    }

    public void watch(Vertx vertx) {
        file.watch(vertx, this::reload);
    }

    private void reload(WatchedFile.Content content) {
        try {
            if (install(content).port() != port) {
                LOG.warn("The change of spec.port takes effect only when the router restarts");
            }
            LOG.info("Reloaded {}", path);
        } catch (InvalidManifestException e) {
            LOG.error("{}: {}. The last good table stays in force", path, e.getMessage());
        }
    }

    private QueryRouterSpec install(WatchedFile.Content content) {
        QueryRouterSpec spec = ManifestReader.read(content.bytes());
        Routes installed = routes.install(spec, List.of());
        for (Rule rule : spec.rules()) {
            String group = rule.route();
            if (group != null
                    && installed.backends().stream().noneMatch(backend -> installed.reaches(group, backend))) {
                LOG.warn(
                        "Rule {} routes to group {}, for which spec.groups lists no external cluster",
                        rule.name(),
                        group);
            }
        }
        return spec;
    }
}
