package dev.roundhouse.router.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import at.favre.lib.crypto.bcrypt.BCrypt;
import java.util.Base64;

public final class TestPasswords {
    private TestPasswords() {}

    /** A line of password.db, with its line break, at the lowest cost. */
    public static String line(String user, String password) {
        return line(user, password, PasswordHash.MIN_COST);
    }

    public static String line(String user, String password, int cost) {
        return user + ":" + BCrypt.with(BCrypt.Version.VERSION_2Y).hashToString(cost, password.toCharArray()) + "\n";
    }

    /** An Authorization header as Trino's clients write it. */
    public static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(ISO_8859_1));
    }
}
