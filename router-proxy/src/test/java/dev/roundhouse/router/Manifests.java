package dev.roundhouse.router;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.router.manifest.ManifestReader;

public final class Manifests {
    private Manifests() {}

    /** A QueryRouter with these fields in its spec, besides the authentication. */
    public static String withSpec(String fields) {
        return with("{type: None}", fields);
    }

    public static String with(String authentication, String fields) {
        return """
                apiVersion: roundhouse.dev/v1alpha1
                kind: QueryRouter
                metadata: {name: router}
                spec:
                  authentication: %s
                """.formatted(authentication) + fields.indent(2);
    }

    public static QueryRouterSpec spec(String fields) {
        return ManifestReader.read(withSpec(fields).getBytes(UTF_8));
    }
}
