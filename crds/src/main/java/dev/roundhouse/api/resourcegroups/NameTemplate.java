package dev.roundhouse.api.resourcegroups;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A group's name as it is declared, which may hold variables such as {@code ${USER}}. */
public record NameTemplate(String text) {
    public static final String USER = "USER";
    public static final String SOURCE = "SOURCE";

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([a-zA-Z][a-zA-Z0-9]*)}");

    /** The names in a selector's group, from the root down. */
    public static List<NameTemplate> path(String dotted) {
        return Arrays.stream(dotted.split("\\.", -1)).map(NameTemplate::new).toList();
    }

    public List<String> variables() {
        return VARIABLE.matcher(text).results().map(match -> match.group(1)).toList();
    }

    public String expand(UnaryOperator<String> values) {
        return VARIABLE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(values.apply(match.group(1))));
    }
}
