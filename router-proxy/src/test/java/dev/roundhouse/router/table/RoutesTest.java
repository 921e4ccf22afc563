package dev.roundhouse.router.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.router.Manifests;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
    private static final QueryRouterSpec SPEC = Manifests.spec("""
            rules: [{name: all, route: a}]
            groups:
              - {name: a, fallback: [b]}
              - {name: b, fallback: [c], external: [{name: b-1, url: "https://b_host/"}]}
              - {name: c, external: [{name: c-1, url: "http://[::1]:81"}]}
            """);
    private static final List<ManagedBackend> MANAGED = List.of(
            new ManagedBackend("a-1", "a", "http://a-1:8080", true, 1, null, null),
            new ManagedBackend("a-2", "a", "http://a-2:8080", true, 1, null, null),
            new ManagedBackend("a-old", "a", "http://a-old:8080", false, 1, null, null));

    private final Routes routes = Routes.compile(SPEC, MANAGED, null);

    @Test
    void offersReadyClustersInTurnAndThenOnlyListedFallbacks() {
        assertThat(routes.candidates("a")).isEmpty();
        routes.backends().forEach(backend -> backend.coordinator().checked(true));
        assertThat(routes.candidates("a")).extracting(Backend::name).containsExactly("a-1", "a-2", "b-1");
        assertThat(routes.candidates("a")).extracting(Backend::name).containsExactly("a-2", "a-1", "b-1");
        routes.backend("a-1").coordinator().checked(false);
        assertThat(routes.candidates("a")).extracting(Backend::name).containsExactly("a-2", "b-1");
        assertThat(routes.candidates("unknown")).isEmpty();
        assertThat(routes.backends())
                .filteredOn(backend -> routes.reaches("a", backend))
                .extracting(Backend::name)
                .containsExactly("a-1", "a-2", "a-old", "b-1");
    }

    @Test
    void healthCarriesOverUnlessTheUrlChanges() {
        routes.backends().forEach(backend -> backend.coordinator().checked(true));
        Routes next = Routes.compile(
                SPEC, List.of(MANAGED.getFirst(), new ManagedBackend("a-2", "a", "http://moved", true, 1, null, null)), routes);
        assertThat(next.candidates("a")).extracting(Backend::name).containsExactly("a-1", "b-1");
        assertThat(next.firstChecks()).isNotDone();
        next.backend("a-2").coordinator().checked(false);
        assertThat(next.firstChecks()).isDone();
    }

    @Test
    void readsUrls() {
        assertThat(routes.backend("b-1").coordinator().origin()).isEqualTo(new Origin(true, "b_host", 443));
        assertThat(routes.backend("c-1").coordinator().origin()).isEqualTo(new Origin(false, "[::1]", 81));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b-1 | http://x       | spec.groups[b].external[b-1]: cluster names must be unique, and group a
            x/y | http://x       | backends[x/y]: needs a group, a URL, and a name that is a DNS label
            x   |                | backends[x]: needs a group, a URL
            x   | ftp://x        | backends[x].url: must match
            x   | http://x:70000 | backends[x].url: Port number out of range
            x   | http://x:0     | backends[x].url: Port number out of range
            """)
    void refusesBadBackends(String name, String url, String message) {
        assertThatThrownBy(() -> Routes.compile(SPEC, List.of(new ManagedBackend(name, "a", url, true, 1, null, null)), null))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageStartingWith(message);
    }
}
