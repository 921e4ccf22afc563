package dev.roundhouse.router.auth;

import static dev.roundhouse.router.auth.Outcomes.assertFails;
import static dev.roundhouse.router.auth.Outcomes.assertRefused;
import static dev.roundhouse.router.auth.TestPasswords.basic;
import static dev.roundhouse.router.auth.TestPasswords.line;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.router.Authentication;
import java.nio.charset.Charset;
import java.time.Clock;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordsTest {
    // Written by htpasswd -B in a UTF-8 locale.
    private static final String HTPASSWD = """
            alice:$2y$04$t680A0.FeYQJ8PH4laWORewZTg2dyNZF6Dm6VILbjYlUYRoJVhzfS
            long:$2y$04$CetWgrDIG.xE8.LKoMkDdu5yZJRjWOPwtNLtw.u9es9Vjhff051Ui
            zoë:$2y$04$nYTqYr2ZEE.sFPMWlrRzq.H3o2nhG1sNKiWmckYvpw7tqjIyRGNsO
            """;
    private static final String ALICE = basic("alice", "secret");

    @ParameterizedTest
    @ValueSource(strings = {"$2a$", "$2b$", "$2y$"})
    void acceptsEachVersionOfBcrypt(String version) {
        Authenticator authenticator = create(HTPASSWD.replace("$2y$", version), "bi:alice", null);
        assertThat(authenticator.authenticate(ALICE, null).join())
                .isEqualTo(new Identity("alice", "alice", Set.of("bi"), Set.of()));
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, zoë, pässwörd", "UTF-8, zoë, pässwörd", "UTF-8, 李, 密:码", "ISO-8859-1, both, Ã©"})
    void readsEitherCharset(Charset charset, String user, String password) {
        Authenticator authenticator = create(HTPASSWD + line("李", "密:码") + line("both", "Ã©"), null, null);
        String header = "basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(charset));
        assertThat(authenticator.authenticate(header, null).join().user()).isEqualTo(user);
    }

    @Test
    void onlyTheFirst72BytesCount() {
        for (String tail : List.of("tail", "other", "")) {
            assertThat(create(HTPASSWD, null, null)
                            .authenticate(basic("long", "a".repeat(72) + tail), null)
                            .join()
                            .user())
                    .isEqualTo("long");
        }
        assertRefused(create(HTPASSWD, null, null).authenticate(basic("long", "a".repeat(71)), null));
    }

    @Test
    void malformedCredentialsGetTheChallenge() {
        Authenticator authenticator = create(HTPASSWD, null, null);
        for (String header : Arrays.asList(
                null,
                "",
                "Basic",
                "Basic !",
                "Basic YWxpY2U=",
                "Bearer x",
                basic("alice", ""),
                basic("alice ", "secret"),
                basic("alice", "secret\0secret"),
                basic("alice", "x".repeat(9000)))) {
            assertRefused(authenticator.authenticate(header, "alice"))
                    .isInstanceOfSatisfying(
                            NotAuthenticatedException.class,
                            refusal -> assertThat(refusal.challenge()).isEqualTo("Basic realm=\"Trino\""));
        }
    }

    @Test
    void everyFailureTakesTheSameWorkAndWords() {
        AtomicLong rounds = new AtomicLong();
        Passwords passwords = watched(line("cheap", "a", 4) + line("dear", "b", 7), (hash, password) -> {
            rounds.addAndGet(1L << hash.cost());
            return hash.matches(password);
        });
        for (String user : List.of("cheap", "dear", "nobody")) {
            assertRefused(verify(passwords, user, "wrong")).withMessage("The user name or password is wrong.");
            assertThat(rounds.getAndSet(0)).isEqualTo(128);
        }
    }

    @Test
    void floodLeavesKnownUsersAlone() {
        Semaphore turns = new Semaphore(1);
        Passwords passwords = watched(HTPASSWD, (hash, password) -> {
            turns.acquireUninterruptibly();
            return hash.matches(password);
        });
        Identity alice = verify(passwords, "alice", "secret").join();
        List<CompletableFuture<Identity>> flood = IntStream.range(0, 2 * Workers.MAX_WAITING)
                .mapToObj(attempt -> verify(passwords, "alice", "guess" + attempt))
                .toList();
        assertThat(verify(passwords, "alice", "secret")).isCompletedWithValue(alice);

        turns.release(flood.size());
        assertRefused(flood.getFirst());
        assertThat(flood).anySatisfy(attempt -> assertFails(attempt, BusyException.class));
        flood.forEach(attempt -> assertFails(attempt, RuntimeException.class));
        assertThat(verify(passwords, "alice", "secret")).isCompletedWithValue(alice);
    }

    @Test
    void memoryOfAPasswordGoesWithItsHash() {
        Authenticator first = create(HTPASSWD, "bi:alice", null);
        first.authenticate(ALICE, null).join();

        Authenticator regrouped = create(HTPASSWD + line("bob", "b"), "hr:alice", first);
        assertThat(regrouped.authenticate(ALICE, null))
                .isCompletedWithValue(new Identity("alice", "alice", Set.of("hr"), Set.of()));
        assertRefused(regrouped.authenticate(basic("bob", "secret"), null));
        assertRefused(create(line("alice", "changed"), null, regrouped).authenticate(ALICE, null));
        assertRefused(create("", null, regrouped).authenticate(ALICE, null));
    }

    private static Passwords watched(String file, BiPredicate<PasswordHash, byte[]> bcrypt) {
        return new Passwords(UserFiles.hashes(file), Map.of(), new Workers(), bcrypt, null);
    }

    private static CompletableFuture<Identity> verify(Passwords passwords, String user, String password) {
        return passwords.verify(basic(user, password).substring("Basic ".length()));
    }

    private static Authenticator create(String passwords, String groups, Authenticator previous) {
        return Authenticators.create(
                new Authentication(Authentication.Type.Password, new Authentication.PasswordSpec("users"), null, null),
                new RouterCredentials(passwords, groups, null, null, null),
                previous,
                Clock.systemUTC());
    }
}
