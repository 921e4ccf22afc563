package dev.roundhouse.router.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.http.HttpMethod;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowUpTest {
    private static final List<String> PATHS = List.of(
            "/v1/statement/queued/20260101_000000_00001_abcde/y0a/1",
            "/v1/statement/executing/20260101_000000_00001_abcde/y0a/1",
            "/v1/statement/executing/partialCancel/20260101_000000_00001_abcde/2/y0a/1",
            "/v1/spooled/download/a-B_c==",
            "/v1/spooled/ack/a-B_c==");
    private static final String ALLOWED = ("(GET|HEAD|DELETE) /v1/statement/(queued|executing)/S/S/S"
                    + "|DELETE /v1/statement/executing/partialCancel/S/S/S/S|GET /v1/spooled/(download|ack)/S")
            .replace("/S", "/[-\\w=]+");

    @Property(seed = "4")
    void acceptsTrinosPathsWithTheirMethodsOnly(@ForAll("methods") HttpMethod method, @ForAll("paths") String path) {
        assertThat(FollowUp.parse(method, "/cluster/a-1" + path))
                .isEqualTo((method + " " + path).matches(ALLOWED) ? new FollowUp("a-1", path) : null);
    }

    @Property(seed = "5", tries = 10_000)
    void noEditReachesAnotherPath(
            @ForAll("methods") HttpMethod method,
            @ForAll("paths") String path,
            @ForAll @IntRange(max = 1000) int place,
            @ForAll("tricks") String trick,
            @ForAll boolean truncate) {
        String url = "/cluster/a-1" + path;
        int at = place % (url.length() + 1);
        String edited = url.substring(0, at) + trick + (truncate ? "" : url.substring(at));
        FollowUp followUp = FollowUp.parse(method, edited);
        if (followUp != null) {
            assertThat(method + " " + followUp.path()).matches(ALLOWED);
            assertThat("/cluster/" + followUp.backend() + followUp.path()).isEqualTo(edited);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "/cluster/",
                "/cluster//v1/spooled/ack/a",
                "/cluster/a/v1/statement",
                "/cluster/a/v1/statement/queued/../../query",
                "/cluster/a/v1/spooled/ack/..%2f..%2fquery",
                "/cluster/a/v1/spooled/ack/a;b",
                "/cluster/a/v1/statement/queued/a//b",
                "http://router/cluster/a/v1/spooled/ack/a"
            })
    void refuses(String path) {
        assertThat(FollowUp.parse(HttpMethod.GET, path)).isNull();
    }

    @Provide
    Arbitrary<String> paths() {
        return Arbitraries.of(PATHS);
    }

    @Provide
    Arbitrary<HttpMethod> methods() {
        return Arbitraries.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.DELETE, HttpMethod.POST, HttpMethod.PUT);
    }

    @Provide
    Arbitrary<String> tricks() {
        return Arbitraries.of("/", ".", "..", "%2f", "%2e", ";", "\\", "?", "#", " ", "\r\n", "é", "x", "/v1/query")
                .list()
                .ofMaxSize(3)
                .map(parts -> String.join("", parts));
    }
}
