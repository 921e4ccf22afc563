package dev.roundhouse.trino.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class Trino483IT extends PluginSuite {
    Trino483IT() {
        super(483);
    }

    @Test
    void hasScanLimitsAndSelectsByQueryText() {
        cluster.apply(Cluster.groups("""
                {'rootGroups':[{'name':'scan','maxRunning':9,'hardPhysicalDataScanLimit':'0B'},
                               {'name':'text_${label}','maxRunning':9}],
                 'selectors':[{'queryText':'.*-- (?<label>[a-z]+)','group':'text_${label}'},{'group':'scan'}],
                 'physicalDataScanQuotaPeriod':'1h'}"""));
        assertThat(cluster.user().group("SELECT 1 -- nightly")).isEqualTo("text_nightly");
        assertThat(cluster.user().group("SELECT 1")).isEqualTo("QUERY_QUEUE_FULL");

        cluster.apply(Cluster.groups("{'rootGroups':[{'name':'scan','maxRunning':9}],'selectors':[{'group':'scan'}]}"));
        assertThat(cluster.user().group("SELECT 1")).isEqualTo("scan");
    }
}
