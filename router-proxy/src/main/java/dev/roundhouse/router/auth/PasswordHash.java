package dev.roundhouse.router.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bcrypt hash. Checking a password against it takes 2 to the power of its cost in rounds. */
record PasswordHash(int cost, String text) {
    static final int MIN_COST = 4;

    /** The most that htpasswd writes, and some seconds of work. */
    static final int MAX_COST = 17;

    /** bcrypt reads no further, and htpasswd drops the rest without a word. */
    static final int MAX_PASSWORD_BYTES = 72;

    private static final Pattern FORM = Pattern.compile("\\$2[aby]\\$([0-9]{2})\\$[./A-Za-z0-9]{53}");

    static Optional<PasswordHash> parse(String text) {
        Matcher matcher = FORM.matcher(text);
        int cost = matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
        return cost < MIN_COST || cost > MAX_COST ? Optional.empty() : Optional.of(new PasswordHash(cost, text));
    }

    /** One that is only there to take time. */
    static PasswordHash decoy(int cost) {
        return new PasswordHash(cost, String.format(Locale.ROOT, "$2y$%02d$%s", cost, ".".repeat(53)));
    }

    boolean matches(byte[] password) {
        return BCrypt.verifyer(BCrypt.Version.VERSION_2Y, whole -> whole)
                .verify(password, text.getBytes(UTF_8))
                .verified;
    }

    @Override
    public String toString() {
        return "PasswordHash";
    }
}
