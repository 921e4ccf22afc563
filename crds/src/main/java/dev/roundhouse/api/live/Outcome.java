package dev.roundhouse.api.live;

import org.jspecify.annotations.Nullable;

/**
 * How the attempt to apply one version of a setting ended.
 *
 * @param error Trino's own message with secret values masked, or absent when the version is in force
 * @param usable whether any version is in force: this one, or the last good one
 */
public record Outcome(String version, @Nullable String error, boolean usable) {
    public static Outcome inForce(String version) {
        return new Outcome(version, null, true);
    }

    public boolean confirms(Versioned setting) {
        return error == null && version.equals(setting.version());
    }
}
