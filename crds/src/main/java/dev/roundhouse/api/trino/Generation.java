package dev.roundhouse.api.trino;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;

public record Generation(
        @JsonPropertyDescription("The name of its Service, with which the names of its other objects begin.")
        String name,

        @JsonPropertyDescription(
                "Starting gets no queries yet, Serving gets the new ones, and Draining finishes those it has.")
        Phase phase,

        @JsonPropertyDescription("Whether routers may send it new queries: it is Serving, and a query would run.")
        boolean accepting,

        @JsonPropertyDescription("The Trino image.") String image,

        @JsonPropertyDescription("The image of the Roundhouse plugin, which stays when the operator is upgraded.")
        String addonImage,

        @JsonPropertyDescription(
                "The fields of the spec that it was made from, as JSON. A lost pod is rebuilt from them.")
        String template) {
    public enum Phase {
        Starting,
        Serving,
        Draining
    }

    public Generation in(Phase newPhase, boolean nowAccepting) {
        return new Generation(name, newPhase, nowAccepting, image, addonImage, template);
    }
}
