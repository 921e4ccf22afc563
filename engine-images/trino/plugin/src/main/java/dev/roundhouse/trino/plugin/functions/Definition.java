package dev.roundhouse.trino.plugin.functions;

import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.client.ErrorText;
import io.trino.spi.function.LanguageFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A function's definition as a statement for Trino, which does all the parsing that matters. The statement always
 * begins with the schema of SqlFunctions, and Trino takes one statement at a time, so it can do nothing else.
 *
 * @param writtenName the name as a call has it, with any quotes
 * @param words every name that the definition could be calling
 */
record Definition(String statement, String writtenName, Set<String> words) {
    private static final Pattern TOKEN =
            Pattern.compile("(?s)--[^\\n]*+|/\\*.*?\\*/|\\$\\$.*?\\$\\$|'[^']*+'|(?:\"[^\"]*+\")++|\\w++|\\S");
    private static final Pattern POSITION = Pattern.compile("^line (\\d+):(\\d+): ");
    private static final List<List<String>> OPENINGS =
            List.of(List.of("function"), List.of("create", "function"), List.of("create", "or", "replace", "function"));

    static Definition of(String written) throws InvalidFunctionException {
        String text = written.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
        List<MatchResult> tokens = new ArrayList<>(tokens(text));
        while (!tokens.isEmpty() && tokens.getLast().group().equals(";")) {
            tokens.removeLast();
        }
        List<String> words = tokens.stream().map(token -> plain(token.group())).toList();
        int nameAt = OPENINGS.stream()
                .filter(opening -> words.size() > opening.size() + 1
                        && words.subList(0, opening.size()).equals(opening))
                .findFirst()
                .orElseThrow(() -> new InvalidFunctionException(
                        "A definition has the form [CREATE [OR REPLACE]] FUNCTION name(parameters) RETURNS type ..."))
                .size();
        if (words.get(nameAt + 1).equals(".")) {
            throw new InvalidFunctionException("The function's name must have no catalog or schema");
        }

        // Blanks take the place of the opening, so that Trino's lines and columns are the author's.
        MatchResult name = tokens.get(nameAt);
        String statement =
                "CREATE OR REPLACE FUNCTION " + TrinoWiring.FUNCTION_CATALOG + "." + TrinoWiring.FUNCTION_SCHEMA + ".\n"
                        + text.substring(0, name.start()).replaceAll("[^\n]", " ")
                        + text.substring(name.start(), tokens.getLast().end());
        return new Definition(statement, name.group(), Set.copyOf(words.subList(nameAt + 1, words.size())));
    }

    String name() {
        return plain(writtenName);
    }

    boolean mayCall(Set<String> names) {
        return !Collections.disjoint(names, words);
    }

    /** Trino's message about the statement, without the line that was put in front. */
    static String explain(String message) {
        return ErrorText.brief(POSITION.matcher(message).replaceFirst(position -> {
            int line = Integer.parseInt(position.group(1)) - 1;
            return line == 0 ? "" : "line " + line + ":$2: ";
        }));
    }

    /** By Trino's default a function runs as its creator, and that is the operator. */
    static LanguageFunction runAsCaller(LanguageFunction function) throws InvalidFunctionException {
        String sql = function.sql();
        List<MatchResult> tokens = tokens(sql);
        // A body in another language can call nothing in Trino, which takes no SECURITY clause for it.
        if (function.owner().isEmpty() || tokens.getLast().group().startsWith("$$")) {
            return function;
        }
        if (Collections.indexOfSubList(tokens.stream().map(MatchResult::group).toList(), List.of("SECURITY", "DEFINER"))
                >= 0) {
            throw new InvalidFunctionException("SECURITY DEFINER is not allowed: a SqlFunction runs as its caller");
        }
        // Trino has formatted the text: the signature, RETURNS and each characteristic are a line each.
        int thirdLine = tokens.stream()
                .map(MatchResult::end)
                .filter(end -> sql.startsWith("\n", end))
                .skip(1)
                .findFirst()
                .orElseThrow();
        return new LanguageFunction(
                function.signatureToken(),
                sql.substring(0, thirdLine) + "\nSECURITY INVOKER" + sql.substring(thirdLine),
                function.path(),
                Optional.empty());
    }

    private static List<MatchResult> tokens(String text) {
        return TOKEN.matcher(text)
                .results()
                .filter(token ->
                        !token.group().startsWith("--") && !token.group().startsWith("/*"))
                .toList();
    }

    private static String plain(String token) {
        boolean quoted = token.length() > 2 && token.startsWith("\"");
        return (quoted ? token.substring(1, token.length() - 1).replace("\"\"", "\"") : token).toLowerCase(Locale.ROOT);
    }
}
