package dev.roundhouse.router.auth;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads Trino's password and group files. An error never quotes a line, since any part of one may be a secret. */
final class UserFiles {
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*");
    private static final Splitter HALVES = Splitter.on(':').limit(2).trimResults();
    private static final Splitter MEMBERS = Splitter.on(',').trimResults().omitEmptyStrings();

    private record Line(String place, String name, String value) {
        InvalidManifestException error(String problem) {
            return invalid(place, problem);
        }
    }

    private UserFiles() {}

    static Map<String, PasswordHash> hashes(String text) {
        Map<String, PasswordHash> hashes = new HashMap<>();
        for (Line line : lines("password.db", "user:hash", text)) {
            checkUser(line, line.name());
            PasswordHash hash = PasswordHash.parse(line.value())
                    .orElseThrow(
                            () -> line.error("expected a bcrypt hash with a cost from %d to %d, as htpasswd -B writes"
                                    .formatted(PasswordHash.MIN_COST, PasswordHash.MAX_COST)));
            if (hashes.put(line.name(), hash) != null) {
                throw line.error("an earlier line has the same user");
            }
        }
        return Map.copyOf(hashes);
    }

    static Map<String, Set<String>> groupsByUser(String text) {
        Map<String, Set<String>> groups = new HashMap<>();
        for (Line line : lines("group.db", "group:user,user", text)) {
            if (CharMatcher.javaIsoControl().matchesAnyOf(line.name())) {
                throw line.error("the group name holds a control character");
            }
            for (String user : MEMBERS.split(line.value())) {
                checkUser(line, user);
                groups.computeIfAbsent(user, _ -> new HashSet<>()).add(line.name());
            }
        }
        return groups.entrySet().stream()
                .collect(toUnmodifiableMap(Map.Entry::getKey, entry -> Set.copyOf(entry.getValue())));
    }

    private static void checkUser(Line line, String user) {
        Optional<String> problem = UserNames.problem(user);
        if (problem.isPresent()) {
            throw line.error("the user name " + problem.get());
        }
    }

    private static List<Line> lines(String file, String form, String text) {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String raw : text.lines().toList()) {
            number++;
            String content = COMMENT.matcher(PADDING.trimFrom(raw)).replaceFirst("");
            if (content.isEmpty()) {
                continue;
            }
            String place = "line " + number + " of " + file;
            List<String> halves = HALVES.splitToList(content);
            if (content.indexOf('\uFFFD') >= 0) {
                throw invalid(place, "the text is not UTF-8");
            }
            if (halves.size() != 2 || halves.getFirst().isEmpty()) {
                throw invalid(place, "expected " + form);
            }
            lines.add(new Line(place, halves.getFirst(), halves.getLast()));
        }
        return lines;
    }

    private static InvalidManifestException invalid(String place, String problem) {
        return new InvalidManifestException("spec.authentication.password.secretName", place + ": " + problem);
    }
}
