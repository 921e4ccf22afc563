package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.EMPTY;
import static dev.roundhouse.spark.offload.text.Strings.ifFilled;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.literalText;
import static dev.roundhouse.spark.offload.text.Strings.mapped;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static dev.roundhouse.spark.offload.text.Strings.rewritten;
import static dev.roundhouse.spark.offload.text.Strings.substr;
import static dev.roundhouse.spark.offload.text.Strings.unlessNull;

import dev.roundhouse.spark.offload.regex.PortablePattern;
import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RegExpCount;
import org.apache.spark.sql.catalyst.expressions.RegExpExtract;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractAll;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractBase;
import org.apache.spark.sql.catalyst.expressions.RegExpInStr;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.RegExpSubStr;
import org.apache.spark.sql.catalyst.expressions.StringSplit;
import org.apache.spark.unsafe.types.UTF8String;

final class RegularExpressions {
    private static final String AS_RLIKE = "As `rlike`. ";
    private static final String EMPTY_MATCH = "Gives up on text beyond U+FFFF if a match can be empty.";
    private static final String GROUP = "A group that varies, is missing, or may lie within a repeated one. ";
    private static final Pattern REPLACEMENT_PART = Pattern.compile("(?s)\\\\.|\\$(0(?![0-9])|[1-9])|([$\\\\])");

    static final Family FAMILY = new Family("Regular expressions")
            .function(
                    RLike.class,
                    "`rlike`, `regexp`, `regexp_like`",
                    (node, scope) -> search(
                            node, scope, pattern -> matches(subject(node, pattern, false, scope), pattern.text())))
            .limits("A pattern that varies, or has back references, possessive or atomic parts, `\\Q`, Unicode classes,"
                    + " flags other than a leading `(?i)` or `(?s)`, or a repeated part that can be empty. Gives up on"
                    + " text outside ASCII with `\\b`, and on text beyond U+FFFF with a lookaround.")
            .function(
                    RegExpExtract.class,
                    "`regexp_extract`",
                    (node, scope) -> search(node, scope, pattern -> extract(node, pattern, scope)))
            .limits(AS_RLIKE + GROUP.strip())
            .replaced(RegExpSubStr.class, "`regexp_substr`")
            .limits(AS_RLIKE.strip())
            .function(
                    RegExpInStr.class,
                    "`regexp_instr`",
                    (node, scope) -> search(node, scope, pattern -> position(node, pattern, scope)))
            .limits(AS_RLIKE.strip())
            .function(
                    RegExpExtractAll.class,
                    "`regexp_extract_all`",
                    (node, scope) -> search(
                            node,
                            scope,
                            pattern -> mapped(
                                    found(node, pattern, group(node, pattern, scope), scope),
                                    match -> coalesce(match, EMPTY),
                                    scope)))
            .limits(AS_RLIKE + GROUP + EMPTY_MATCH)
            .function(
                    RegExpCount.class,
                    "`regexp_count`",
                    (node, scope) -> search(
                            node,
                            scope,
                            pattern -> call("cardinality", Type.BIGINT, found(node, pattern, integer(0), scope))
                                    .cast(Type.INTEGER)))
            .limits(AS_RLIKE + EMPTY_MATCH)
            .function(
                    RegExpReplace.class,
                    "`regexp_replace`",
                    (node, scope) -> search(node, scope, pattern -> replaceAll(node, pattern, scope)))
            .limits(AS_RLIKE + "A position. A group's name in the replacement. " + EMPTY_MATCH
                    + " Gives up on `$` or `\\` in a replacement that varies.")
            .function(
                    StringSplit.class,
                    "`split`",
                    (node, scope) -> search(node, scope, pattern -> split(node, pattern, scope)))
            .limits(AS_RLIKE + "A pattern other than `''` that can match nothing. A limit, unless it is constant and"
                    + " the pattern is plain text.");

    private RegularExpressions() {}

    /** The text and the pattern are the first two arguments of each of these functions. */
    private static Sql search(Expression node, Scope scope, Function<PortablePattern, Sql> body) {
        return scope.constant(node.children().apply(1), node)
                .map(pattern -> PortablePattern.of(Literals.text((UTF8String) pattern))
                        .orElseThrow(() -> Untranslatable.function(node.prettyName(), "this pattern")))
                .map(body)
                .orElseGet(() -> nothing(Types.of(node.dataType())));
    }

    private static Sql subject(Expression node, PortablePattern pattern, boolean repeatedly, Scope scope) {
        Sql subject = repaired(scope.of(node.children().head()));
        String unclear;
        if (pattern.has(PortablePattern.Trait.WORD_BOUNDARY)) {
            unclear = "[^\\x00-\\x7f]";
        } else if (pattern.has(PortablePattern.Trait.SEES_SURROGATES)
                || (repeatedly && pattern.has(PortablePattern.Trait.MATCHES_EMPTY))) {
            unclear = Strings.SUPPLEMENTARY;
        } else {
            return subject;
        }
        return scope.let(
                subject,
                value -> when(
                        matches(value, unclear),
                        scope.giveUp(VARCHAR, "a character that this pattern may read differently"),
                        value));
    }

    private static Sql extract(RegExpExtract node, PortablePattern pattern, Scope scope) {
        Sql group = group(node, pattern, scope);
        return scope.let(
                subject(node, pattern, false, scope),
                value -> when(
                        value.isNotNull(),
                        coalesce(call("regexp_extract", VARCHAR, value, text(pattern.text()), group), EMPTY)));
    }

    /** Spark counts Java's chars, and ignores the group. Trino's regexp_position finds nothing in empty text. */
    private static Sql position(RegExpInStr node, PortablePattern pattern, Scope scope) {
        Sql position = scope.let(
                subject(node, pattern, false, scope),
                value -> scope.let(call("regexp_position", Type.INTEGER, value, text(pattern.text())), start -> {
                    Sql before = substr(value, integer(1), start.minus(integer(1)));
                    Sql pairs = length(before).minus(length(rewritten(before, Strings.SUPPLEMENTARY, EMPTY)));
                    return when(
                            start.gt(integer(0)),
                            pairs.plus(start).cast(Type.INTEGER),
                            matches(value, pattern.text()).cast(Type.INTEGER));
                }));
        return unlessNull(List.of(scope.of(node.idx())), position);
    }

    private static Sql found(Expression node, PortablePattern pattern, Sql group, Scope scope) {
        return call(
                "regexp_extract_all", Strings.TEXTS, subject(node, pattern, true, scope), text(pattern.text()), group);
    }

    private static Sql group(RegExpExtractBase node, PortablePattern pattern, Scope scope) {
        int group = (Integer) scope.constant(node.idx(), node).orElse(-1);
        checkGroup(node, pattern, group);
        return integer(group);
    }

    private static void checkGroup(Expression node, PortablePattern pattern, int group) {
        if (group < 0 || group > pattern.groups()) {
            throw Untranslatable.function(node.prettyName(), "a group that the pattern lacks");
        }
        if (group > 0 && pattern.has(PortablePattern.Trait.UNSTEADY_GROUP)) {
            throw Untranslatable.function(node.prettyName(), "a group within a repeated one");
        }
    }

    private static Sql replaceAll(RegExpReplace node, PortablePattern pattern, Scope scope) {
        if (!scope.constant(node.pos(), node).equals(Optional.of(1))) {
            throw Untranslatable.function(node.prettyName(), "a position");
        }
        Sql replacement = scope.of(node.rep());
        Optional<String> known = literalText(replacement);
        if (known.isPresent()) {
            REPLACEMENT_PART.matcher(known.get()).results().forEach(part -> {
                if (part.group(2) != null) {
                    throw Untranslatable.function(node.prettyName(), "this replacement");
                } else if (part.group(1) != null) {
                    checkGroup(node, pattern, Integer.parseInt(part.group(1)));
                }
            });
        } else {
            replacement = scope.let(
                    repaired(replacement),
                    varying -> when(
                            matches(varying, "[$\\\\]"),
                            scope.giveUp(VARCHAR, "$ or a backslash in a replacement that varies"),
                            varying));
        }
        return rewritten(subject(node, pattern, true, scope), pattern.text(), replacement);
    }

    private static Sql split(StringSplit node, PortablePattern pattern, Scope scope) {
        int limit = (Integer)
                scope.constant(node.limit(), node).orElseThrow(() -> Untranslatable.function("split", "a null limit"));
        Sql subject = subject(node, pattern, false, scope);
        Optional<Sql> delimiter =
                pattern.literal().filter(known -> !known.isEmpty()).map(Build::text);
        if (delimiter.isPresent()) {
            return call(
                    "split", Strings.TEXTS, subject, delimiter.get(), integer(limit > 0 ? limit : Integer.MAX_VALUE));
        }
        if (limit > 0) {
            throw Untranslatable.function("split", "both a limit and a pattern");
        }
        if (scope.constant(node.regex(), node).equals(Optional.of(UTF8String.EMPTY_UTF8))) {
            return scope.let(
                    subject,
                    value -> ifFilled(
                            value,
                            call("regexp_extract_all", Strings.TEXTS, value, text("[\\s\\S]")),
                            array(VARCHAR, List.of(EMPTY))));
        }
        if (pattern.has(PortablePattern.Trait.MATCHES_EMPTY)) {
            throw Untranslatable.function("split", "a pattern that can match nothing");
        }
        return call("regexp_split", Strings.TEXTS, subject, text(pattern.text()));
    }
}
