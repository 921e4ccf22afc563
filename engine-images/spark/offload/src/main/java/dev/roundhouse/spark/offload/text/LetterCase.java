package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.EMPTY;
import static dev.roundhouse.spark.offload.text.Strings.bytes;
import static dev.roundhouse.spark.offload.text.Strings.holds;
import static dev.roundhouse.spark.offload.text.Strings.joined;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.literalText;
import static dev.roundhouse.spark.offload.text.Strings.mapped;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static dev.roundhouse.spark.offload.text.Strings.replace;
import static dev.roundhouse.spark.offload.text.Strings.rewritten;
import static dev.roundhouse.spark.offload.text.Strings.substr;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.InitCap;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.internal.SQLConf;

/** Trino maps one character to one. Spark has Unicode's full mappings, where ß becomes SS and Σ depends on its place. */
final class LetterCase {
    /** Each of these has the capitals of its decomposition. */
    private static final String DECOMPOSING = "[ŉǰ\u0390\u03b0ևẖ-ẚὐὒὔὖᾶῆῒ\u1fd3ῖῗῢ\u1fe3ῤῦῧῶﬀ-ﬆﬓ-ﬗ]";

    /** So has each of these, whose iota becomes a letter, but composed again. */
    private static final String WITH_IOTA = "[ᾀ-ᾯᾲ-ᾴᾷᾼῂ-ῄῇῌῲ-ῴῷῼ]";

    private static final String CASED = "A-Za-z\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce";
    private static final String IGNORED = "'.:^`";
    private static final String FINAL_SIGMA = "([%1$s][%2$s]*)Σ([%2$s]*(?:[^%1$s%2$s]|\\z))".formatted(CASED, IGNORED);
    private static final String UNCLEAR_SIGMA =
            "[^\\x00-\\x7f%1$s][%2$s]*Σ|Σ[%2$s]*[^\\x00-\\x7f%1$s]".formatted(CASED, IGNORED);

    /** Title case is not upper case for these, or their mappings are not one to one. */
    static final String UNCLEAR_TITLE = "[ßİŉǄ-ǌǰ-ǳ\u0390Σ\u03b0և\u10d0-\u10ff\u1c90-\u1cbfẖ-ẞ\u1f50-\u1fffﬀ-ﬗ]";

    private static final String MERGED =
            "Within the opposite function or `ILIKE`, gives up on letters such as ß and İ, which don't convert back.";

    static final Family FAMILY = new Family("Letter case")
            .function(Upper.class, "`upper`, `ucase`", LetterCase::convert)
            .limits(MERGED)
            .function(Lower.class, "`lower`, `lcase`", LetterCase::convert)
            .limits("Gives up on Σ next to a character that is neither ASCII nor a Greek letter. " + MERGED)
            .function(InitCap.class, "`initcap`", (node, scope) -> initcap(input(node, scope), scope))
            .limits("Gives up on ß, İ, Σ, ligatures, polytonic Greek and Georgian.");

    private LetterCase() {}

    private static Sql input(UnaryExpression node, Scope scope) {
        if (!(Boolean) scope.settings().getConf(SQLConf.ICU_CASE_MAPPINGS_ENABLED())) {
            throw Untranslatable.function(node.prettyName(), "spark.sql.icu.caseMappings.enabled off");
        }
        return scope.of(node.child());
    }

    /** Spark's optimizer turns lower(upper(x)) into lower(x), and the reverse, wherever it sees them together. */
    private static Sql convert(UnaryExpression node, Scope scope) {
        boolean raises = node instanceof Upper;
        UnaryOperator<Sql> own = value -> raises ? upper(value, scope) : lower(value, scope);
        UnaryOperator<Sql> opposite = value -> raises ? lower(value, scope) : upper(value, scope);
        Sql input = input(node, scope);
        Class<?> outer = raises ? Lower.class : Upper.class;
        if (scope.statement().origins().beneath(outer::isInstance).stream().noneMatch(node::equals)) {
            return own.apply(input);
        }
        return scope.let(
                input,
                value -> scope.let(
                        own.apply(value),
                        converted -> when(
                                opposite.apply(converted).ne(opposite.apply(value)),
                                scope.giveUp(VARCHAR, "a letter whose case does not convert back"),
                                converted)));
    }

    private static Sql upper(Sql input, Scope scope) {
        if (isAsciiLiteral(input)) {
            return call("upper", VARCHAR, input);
        }
        return scope.let(repaired(input), value -> {
            Sql decomposed = rewritten(
                    replace(value, text("ß"), text("ss")),
                    "(" + DECOMPOSING + ")",
                    scope.lambda(Strings.TEXTS, LetterCase::decomposed));
            Sql expanded = rewritten(
                    decomposed,
                    "(" + WITH_IOTA + ")",
                    scope.lambda(
                            Strings.TEXTS,
                            groups -> call("normalize", VARCHAR, call("upper", VARCHAR, decomposed(groups)))));
            return call("upper", VARCHAR, when(length(value).eq(length(bytes(value))), value, expanded));
        });
    }

    /** The form is a keyword in Trino's grammar, so the function is called by its quoted name. */
    private static Sql decomposed(Sql groups) {
        return call("\"normalize\"", VARCHAR, groups.element(integer(1)), text("NFKD"));
    }

    private static Sql lower(Sql input, Scope scope) {
        if (isAsciiLiteral(input)) {
            return call("lower", VARCHAR, input);
        }
        Sql sigmas = scope.let(
                repaired(input),
                value -> when(
                        holds(value, text("Σ")),
                        when(
                                matches(value, UNCLEAR_SIGMA),
                                scope.giveUp(VARCHAR, "a sigma that may be final"),
                                rewritten(value, FINAL_SIGMA, text("$1ς$2"))),
                        value));
        return call("lower", VARCHAR, replace(sigmas, text("İ"), text("i\u0307")));
    }

    private static Sql initcap(Sql input, Scope scope) {
        return scope.let(
                repaired(input),
                value -> when(
                        matches(value, UNCLEAR_TITLE),
                        scope.giveUp(VARCHAR, "a letter with a title case of its own"),
                        joined(
                                mapped(call("split", Strings.TEXTS, value, text(" ")), LetterCase::capitalised, scope),
                                text(" "))));
    }

    private static Sql capitalised(Sql word) {
        return joined(
                array(
                        VARCHAR,
                        List.of(
                                call("upper", VARCHAR, substr(word, integer(1), integer(1))),
                                call("lower", VARCHAR, substr(word, integer(2))))),
                EMPTY);
    }

    private static boolean isAsciiLiteral(Sql value) {
        return literalText(value)
                .filter(known -> known.chars().allMatch(letter -> letter < 0x80))
                .isPresent();
    }
}
