package dev.roundhouse.api.live;

import org.jspecify.annotations.Nullable;

/**
 * The rules of Trino's file-based access control.
 *
 * @param rules the user's rules.json, or absent when everyone may use everything
 */
public record AccessSettings(String version, @Nullable String rules) implements Versioned {
    public static final AccessSettings NONE = new AccessSettings("none", null);

    @Override
    public String name() {
        return "accessControl";
    }
}
