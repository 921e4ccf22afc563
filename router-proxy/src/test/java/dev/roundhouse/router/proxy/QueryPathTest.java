package dev.roundhouse.router.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.http.HttpMethod;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class QueryPathTest {
    private static final String ALLOWED = "(GET|DELETE) /v1/query/[_a-z0-9]+|PUT /v1/query/[_a-z0-9]+/killed";

    @Property(seed = "8", tries = 5000)
    void acceptsExactlyTheListedShapesAndPassesThemUnchanged(
            @ForAll("methods") HttpMethod method, @ForAll("paths") String path) {
        QueryPath parsed = QueryPath.parse(method, path);
        assertThat(parsed == null ? null : parsed.path())
                .isEqualTo((method + " " + path).matches(ALLOWED) ? path : null);
    }

    @Provide
    Arbitrary<HttpMethod> methods() {
        return Arbitraries.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.DELETE, HttpMethod.POST, HttpMethod.PUT);
    }

    @Provide
    Arbitrary<String> paths() {
        return Arbitraries.of("20260101_0", "abc", "/killed", "killed", "/preempted", "/", "..", "%2f", ";", "'", "\n")
                .list()
                .ofMaxSize(3)
                .map(parts -> "/v1/query/" + String.join("", parts));
    }
}
