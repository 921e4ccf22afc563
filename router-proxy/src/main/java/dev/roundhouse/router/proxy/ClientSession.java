package dev.roundhouse.router.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.router.rules.QueryFacts;
import io.vertx.core.MultiMap;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the facts in a submission's headers as Trino will: the first of repeated headers counts, and the user is
 * X-Trino-User, or else the name in Basic credentials, or else X-Trino-Original-User.
 */
final class ClientSession {
    private static final String USER = "X-Trino-User";
    private static final String ORIGINAL_USER = "X-Trino-Original-User";
    private static final String SOURCE = "X-Trino-Source";
    private static final String CLIENT_TAGS = "X-Trino-Client-Tags";
    private static final String BASIC = "Basic ";
    private static final Splitter TAGS = Splitter.on(',').trimResults().omitEmptyStrings();

    private ClientSession() {}

    /** Also rewrites the headers to say just what was found, so that no backend can read them another way. */
    static QueryFacts settle(MultiMap headers) {
        List<String> names = Stream.of(first(headers, USER), basicUser(headers), first(headers, ORIGINAL_USER))
                .map(String::trim)
                .filter(name -> !name.isEmpty())
                .toList();
        if (names.isEmpty()) {
            throw new Refusal(Refusal.Code.PERMISSION_DENIED, "The query names no user. Send the header " + USER + ".");
        }
        if (names.contains(ResourceGroups.RESERVED_GROUP)) {
            throw new Refusal(
                    Refusal.Code.PERMISSION_DENIED,
                    "The user name " + ResourceGroups.RESERVED_GROUP + " is reserved for the operator.");
        }
        String user = names.getFirst();
        if (user.chars().anyMatch(character -> character < ' ' || character == 0x7f)) {
            throw new Refusal(Refusal.Code.PERMISSION_DENIED, "The user name holds a control character.");
        }
        headers.set(USER, user);
        return new QueryFacts(user, first(headers, SOURCE), Set.copyOf(TAGS.splitToList(first(headers, CLIENT_TAGS))));
    }

    private static String first(MultiMap headers, String name) {
        List<String> values = headers.getAll(name);
        if (values.size() > 1) {
            headers.set(name, values.getFirst());
        }
        return values.isEmpty() ? "" : values.getFirst();
    }

    private static String basicUser(MultiMap headers) {
        String authorization = first(headers, "Authorization");
        if (!authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return "";
        }
        try {
            String credentials = new String(
                    Base64.getDecoder()
                            .decode(authorization.substring(BASIC.length()).trim()),
                    ISO_8859_1);
            int colon = credentials.indexOf(':');
            return colon < 0 ? credentials : credentials.substring(0, colon);
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Code.PERMISSION_DENIED, "The Basic credentials are not valid base64.");
        }
    }
}
