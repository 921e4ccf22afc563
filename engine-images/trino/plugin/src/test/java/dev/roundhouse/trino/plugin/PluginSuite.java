package dev.roundhouse.trino.plugin;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.TrinoOrders;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The plugin's behaviour, on one cluster that all the tests of a version share. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PluginSuite {
    private final int version;
    Cluster cluster;

    PluginSuite(int version) {
        this.version = version;
    }

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        cluster = new Cluster(version, directory);
    }

    @BeforeEach
    void reset() {
        cluster.setOrders(TrinoOrders.NONE);
        cluster.setAudit(AuditSettings.NONE);
        cluster.writer.refusing = false;
        cluster.apply();
    }

    @AfterAll
    void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Nested
    class Channel extends ChannelCases {
        Channel() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Catalogs extends CatalogCases {
        Catalogs() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class CatalogEdits extends CatalogEditCases {
        CatalogEdits() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Functions extends FunctionCases {
        Functions() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Access extends AccessCases {
        Access() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Offloads extends OffloadCases {
        Offloads() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Restart extends RestartCases {
        Restart() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Identity extends IdentityCases {
        Identity() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Groups extends ResourceGroupCases {
        Groups() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Audit extends AuditCases {
        Audit() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class AuditGuard extends AuditGuardCases {
        AuditGuard() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Metrics extends MetricsCases {
        Metrics() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Drains extends DrainCases {
        Drains() {
            super(PluginSuite.this.cluster);
        }
    }

    @Nested
    class Lifecycle extends LifecycleCases {
        Lifecycle() {
            super(PluginSuite.this.cluster);
        }
    }
}
