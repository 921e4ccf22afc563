package dev.roundhouse.router.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.router.manifest.InvalidManifestException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserFilesTest {
    private static final String HASH = "$2y$04$t680A0.FeYQJ8PH4laWORewZTg2dyNZF6Dm6VILbjYlUYRoJVhzfS";

    @Test
    void untidyFilesLoadLikeCleanOnes() {
        assertThat(UserFiles.hashes("\uFEFFalice : %s \r\n\r\n # Staff\r\n\tbob:%s # left".formatted(HASH, HASH)))
                .containsOnlyKeys("alice", "bob")
                .isEqualTo(UserFiles.hashes("alice:%s\nbob:%s\n".formatted(HASH, HASH)));
        assertThat(UserFiles.groupsByUser("\uFEFF# Teams\r\n bi : ana , bob,\r\n\r\nhr:ana # new\r\nbi:eve\r\nnone:"))
                .isEqualTo(Map.of("ana", Set.of("bi", "hr"), "bob", Set.of("bi"), "eve", Set.of("bi")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HASH                     | expected user:hash
            :HASH                    | expected user:hash
            HASH:bob                 | expected a bcrypt hash
            bob:hunter2              | expected a bcrypt hash
            bob:HASHx                | expected a bcrypt hash
            alice:HASH               | an earlier line has the same user
            roundhouse-operator:HASH | the user name is reserved
            roundhouse-monitor:HASH  | the user name is reserved
            b\tb:HASH                | the user name holds a control character
            zo\uFFFD:HASH            | the text is not UTF-8
            """)
    void badLineIsNumberedButNotQuoted(String line, String problem) {
        assertThatThrownBy(() -> UserFiles.hashes(("alice:HASH\r\n\r\n" + line).replace("HASH", HASH)))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageContaining("line 3 of password.db: " + problem)
                .hasMessageNotContainingAny(HASH.substring(7, 15), "hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$2y$03", "$2y$18", "$2x$04"})
    void refusesCostsOutOfRangeAndTheBrokenVersion(String start) {
        assertThat(PasswordHash.parse(start + HASH.substring(6))).isEmpty();
    }

    @Test
    void badGroupLineIsNumbered() {
        assertThatThrownBy(() -> UserFiles.groupsByUser("bi:ana\nhr ana"))
                .hasMessageEndingWith("line 2 of group.db: expected group:user,user");
    }
}
