package dev.roundhouse.router.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.router.protocol.ClientOrigin;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.rules.StatementFacts;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubmissionHeadersTest {
    private static final String ID = "6f0d8c2e-1111-4222-8333-123456789abc";

    @Test
    void leavesOnlyWhatTheRulesSaw() {
        MultiMap headers = headers(
                "X-Trino-User",
                " ana ",
                "x-trino-user",
                "bob",
                "X-Trino-Source",
                "a",
                "X-Trino-Source",
                "b",
                "X-Trino-Client-Tags",
                "x, y,,x",
                "X-Trino-Client-Tags",
                "z");
        assertThat(facts(headers))
                .extracting(QueryFacts::user, QueryFacts::source, QueryFacts::clientTags)
                .containsExactly("ana", "a", Set.of("x", "y"));
        assertThat(headers.entries()).extracting(Map.Entry::getValue).containsExactlyInAnyOrder("ana", "a", "x, y,,x");
    }

    @Test
    void refusesTheOperatorsNameWhereverItIs() {
        for (MultiMap headers : List.of(
                headers("X-Trino-User", "roundhouse-operator "),
                headers("X-Trino-User", "ana", "X-Trino-Original-User", "roundhouse-operator"),
                headers("X-Trino-User", "ana", "Authorization", basic("roundhouse-operator:")))) {
            assertThatThrownBy(() -> UserClaim.settle(headers))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("reserved");
        }
    }

    @Test
    void refusesAUserThatItCannotName() {
        assertThatThrownBy(() -> UserClaim.settle(headers("Authorization", "Bearer x")))
                .hasMessageContaining("names no user");
        assertThatThrownBy(() -> UserClaim.settle(headers("Authorization", "Basic !")))
                .hasMessageContaining("base64");
        assertThatThrownBy(() -> UserClaim.settle(headers("Authorization", basic("a\r\nb: c"))))
                .hasMessageContaining("control character");
    }

    @Test
    void untagsATransaction() {
        MultiMap headers = headers(Transaction.REQUEST_HEADER, "a-1." + ID, Transaction.REQUEST_HEADER, "other");
        assertThat(Transaction.untag(headers)).contains(new Transaction("a-1", ID));
        assertThat(headers.getAll(Transaction.REQUEST_HEADER)).containsExactly(ID);
        assertThat(Transaction.untag(headers(Transaction.REQUEST_HEADER, "none")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {ID, "a-1.NONE", "a-1.", "." + ID, "a-1." + ID + ",x"})
    void refusesATransactionIdThatItDidNotTag(String id) {
        assertThatThrownBy(() -> Transaction.untag(headers(Transaction.REQUEST_HEADER, id)))
                .isInstanceOf(Refusal.class);
    }

    private static QueryFacts facts(MultiMap headers) {
        ClientSession session = ClientSession.unverified(new ClientOrigin("http", "router", "::1"), headers);
        return session.facts(session.sqlSession(), () -> new StatementFacts.Unanalysable("unread"));
    }

    private static String basic(String credentials) {
        return "basic " + Base64.getEncoder().encodeToString(credentials.getBytes(ISO_8859_1));
    }

    private static MultiMap headers(String... namesAndValues) {
        MultiMap headers = HttpHeaders.headers();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            headers.add(namesAndValues[i], namesAndValues[i + 1]);
        }
        return headers;
    }
}
