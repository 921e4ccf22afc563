package dev.roundhouse.e2e.bench.router;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

public enum Contender {
    DIRECT("direct", "direct", 6),
    NGINX("nginx", "nginx", 6),
    GATEWAY("gateway", "gateway", 48),
    TUNED_GATEWAY("tuned-gateway", "tunedGateway", 48),
    ROUTER("router", "router", 48);

    final String label;
    final String key;
    final int warmUpSeconds;

    Contender(String label, String key, int warmUpSeconds) {
        this.label = label;
        this.key = key;
        this.warmUpSeconds = warmUpSeconds;
    }

    static Contender named(String label) {
        return Stream.of(values())
                .filter(contender -> contender.label.equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no contender '" + label + "'; they are "
                        + Stream.of(values()).map(contender -> contender.label).collect(joining(", "))));
    }
}
