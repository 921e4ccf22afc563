package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.access;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.Offload;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class OffloadCases {
    private static final String REGIONS = "SELECT count(*) FROM tpch.tiny.region";

    private final Cluster cluster;
    private final Client translation;

    OffloadCases(Cluster cluster) {
        this.cluster = cluster;
        translation = cluster.user()
                .with(
                        "X-Trino-Extra-Credential",
                        Offload.CREDENTIAL + "=" + URLEncoder.encode(Json.write(Map.of("lake", "first")), UTF_8));
    }

    @Test
    void failsWhatAFilterOrAMaskWouldChange() {
        cluster.apply(access("""
                {'tables':[{'table':'region','privileges':['SELECT'],'filter':'regionkey < 2'},
                           {'table':'nation','privileges':['SELECT'],'columns':[{'name':'name','mask':'lower(name)'}]},
                           {'privileges':['SELECT']}]}"""));

        assertThat(translation.error(REGIONS)).contains("PERMISSION_DENIED", Offload.REFUSED);
        assertThat(translation.error("SELECT name FROM tpch.tiny.nation")).contains(Offload.REFUSED);
        assertThat(translation.column("SELECT count(*) FROM tpch.tiny.supplier"))
                .containsExactly("100");
        assertThat(cluster.user().column(REGIONS)).containsExactly("2");
    }

    @Test
    void goesByTheVersionOfACatalogThatIsInForce() {
        String sql = "SELECT count(*) FROM lake.tiny.region";
        cluster.apply(lake("first", Map.of()));
        assertThat(translation.column(sql)).containsExactly("5");

        assertThat(cluster.apply(lake("rejected", Map.of("tpch.unknown", "1")))
                        .catalogs()
                        .get("lake")
                        .error())
                .isNotNull();
        assertThat(translation.column(sql)).containsExactly("5");

        cluster.apply(lake("second", Map.of()));
        assertThat(translation.error(sql)).contains(Offload.REFUSED, "versions of the catalog lake");
        assertThat(cluster.user().column(sql)).containsExactly("5");

        cluster.apply(lake(null, Map.of()));
        assertThat(translation.error(sql)).contains(Offload.REFUSED);
    }

    @Test
    void theParserForgetsOnceItHasSeenManyUnlikeStatements() {
        Random random = new Random(9);
        String items = Stream.generate(() -> nested(random, 12)).limit(250).collect(Collectors.joining(", "));

        // This cluster takes only short statements, but parses a prepared one of any length.
        cluster.user()
                .with("X-Trino-Prepared-Statement", "unused=" + URLEncoder.encode("SELECT " + items, UTF_8))
                .column("SELECT 1");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> cluster.coordinator.log().contains("Cleared the cache of Trino's parser"));
        assertThat(translation.column("SELECT 1")).containsExactly("1");
    }

    private static String nested(Random random, int depth) {
        List<String> forms = List.of("(%s + 1)", "abs(%s)", "CASE WHEN %s > 0 THEN 1 END", "CAST(%s AS bigint)");
        return depth == 0 ? "x" : forms.get(random.nextInt(forms.size())).formatted(nested(random, depth - 1));
    }

    private static CatalogSettings lake(String definition, Map<String, String> properties) {
        return new CatalogSettings("lake", "version " + definition, "tpch", properties, Map.of(), definition);
    }
}
