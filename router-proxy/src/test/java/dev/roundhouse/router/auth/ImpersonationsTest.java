package dev.roundhouse.router.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.router.Authentication.Impersonation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImpersonationsTest {
    private final Impersonations impersonations = new Impersonations(
            List.of(
                    new Impersonation(List.of("superset-*"), null, List.of("ana-*")),
                    new Impersonation(null, List.of("admins"), List.of("*")),
                    new Impersonation(List.of("etl"), List.of("jobs"), List.of("batch"))),
            Map.of("ana-1", Set.of("analysts")));

    @Test
    void oneselfNeedsNoGrant() {
        Identity bob = user("bob", "staff");
        for (String requested : Arrays.asList(null, "", "bob")) {
            assertThat(impersonations.resolve(bob, requested)).isEqualTo(bob);
        }
    }

    @Test
    void nothingOfTheActorCarriesOver() {
        assertThat(impersonations.resolve(user("superset-1", "tools"), "ana-1"))
                .isEqualTo(new Identity("ana-1", "superset-1", Set.of("analysts"), Set.of()));
        assertThat(impersonations.resolve(user("root", "admins"), "bob"))
                .isEqualTo(new Identity("bob", "root", Set.of(), Set.of()));
        assertThat(impersonations.resolve(user("etl", "jobs"), "batch").user()).isEqualTo("batch");
    }

    @ParameterizedTest
    @CsvSource({"superset-1, tools, bob", "bob, tools, ana-1", "etl, tools, batch", "bob, jobs, batch", "bob, x, Bob"})
    void everyFieldOfAGrantMustHold(String actor, String group, String requested) {
        assertThatThrownBy(() -> impersonations.resolve(user(actor, group), requested))
                .isInstanceOf(ImpersonationDeniedException.class)
                .hasMessage("User %s may not act as %s.", actor, requested);
    }

    @ParameterizedTest
    @ValueSource(strings = {"roundhouse-operator", "Roundhouse-Monitor", " bob", "bob\u00a0", "b\nb", "b\u0085b"})
    void someNamesAreBeyondEveryGrant(String requested) {
        assertThatThrownBy(() -> impersonations.resolve(user("root", "admins"), requested))
                .isInstanceOf(ImpersonationDeniedException.class)
                .hasMessageStartingWith("The requested user name");
    }

    private static Identity user(String name, String group) {
        return new Identity(name, name, Set.of(group), Set.of("owner"));
    }
}
