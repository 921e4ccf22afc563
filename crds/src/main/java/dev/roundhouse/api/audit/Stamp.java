package dev.roundhouse.api.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.api.live.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A router's share of a query's record. It travels to the engine as a client tag, since Trino shows an event listener
 * no header. A router drops any such tag that a client sends.
 *
 * @param rule absent while it waits for Spark's facts
 * @param authenticatedUser who logged in, if that is not the user
 * @param offloadedFrom the id of the Spark query of which this is the translation
 */
public record Stamp(
        String router,
        @Nullable String rule,
        String address,
        @Nullable String authenticatedUser,
        @Nullable String routerQueryId,
        Instant arrived,
        @Nullable String offloadedFrom) {
    private static final String PREFIX = "roundhouse-stamp:";

    /** A client that goes round the router could otherwise file its query where nobody looks, or retention removes it. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    public static boolean isStamp(String tag) {
        return tag.startsWith(PREFIX);
    }

    /** A client that goes round the router can send anything, so what is not a whole stamp counts as none. */
    public static Optional<Stamp> among(Collection<String> tags) {
        return tags.stream().filter(Stamp::isStamp).findFirst().flatMap(Stamp::read);
    }

    private static Optional<Stamp> read(String tag) {
        try {
            byte[] json = Base64.getUrlDecoder().decode(tag.substring(PREFIX.length()));
            return Optional.of(Json.read(new String(json, UTF_8), Stamp.class));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public Stamp {
        Objects.requireNonNull(router);
        Objects.requireNonNull(address);
        Objects.requireNonNull(arrived);
    }

    public Stamp(
            String router,
            @Nullable String rule,
            String address,
            @Nullable String authenticatedUser,
            @Nullable String routerQueryId,
            Instant arrived) {
        this(router, rule, address, authenticatedUser, routerQueryId, arrived, null);
    }

    /** When a query began that the engine created at that time: at its arrival, if that can be believed. */
    public Instant startOf(Instant created) {
        return arrived.isBefore(created) && arrived.isAfter(created.minus(LONGEST_WAIT)) ? arrived : created;
    }

    public String toTag() {
        return PREFIX
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(Json.write(this).getBytes(UTF_8));
    }
}
