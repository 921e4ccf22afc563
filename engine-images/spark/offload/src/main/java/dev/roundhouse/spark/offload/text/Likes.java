package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.holds;
import static dev.roundhouse.spark.offload.text.Strings.literalText;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.ILike;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.LikeAll;
import org.apache.spark.sql.catalyst.expressions.LikeAny;
import org.apache.spark.sql.catalyst.expressions.MultiLikeBase;
import org.apache.spark.sql.catalyst.expressions.NotLikeAll;
import org.apache.spark.sql.catalyst.expressions.NotLikeAny;
import org.apache.spark.sql.types.DataTypes;

final class Likes {
    private static final char BACKSLASH = '\\';
    private static final String LIMITS =
            "A pattern with a misplaced escape, or with both `_` and a character beyond U+FFFF.";

    static final Family FAMILY = new Family("LIKE")
            .function(
                    Like.class,
                    "`LIKE`",
                    (node, scope) -> like(scope.of(node.left()), scope.of(node.right()), node.escapeChar(), scope))
            .limits(LIMITS + " Gives up on the latter if the pattern varies.")
            .replaced(ILike.class, "`ILIKE`")
            .limits("As `LIKE` and `lower`.")
            .function(LikeAll.class, "`LIKE ALL`", (node, scope) -> each(node, Build::all, scope))
            .limits(LIMITS)
            .function(LikeAny.class, "`LIKE ANY`", (node, scope) -> each(node, Build::any, scope))
            .limits(LIMITS)
            .function(
                    NotLikeAll.class,
                    "`NOT LIKE ALL`",
                    (node, scope) -> each(node, Build::any, scope).not())
            .limits(LIMITS)
            .function(
                    NotLikeAny.class,
                    "`NOT LIKE ANY`",
                    (node, scope) -> each(node, Build::all, scope).not())
            .limits(LIMITS);

    private Likes() {}

    private static Sql each(MultiLikeBase node, Function<List<Sql>, Sql> combined, Scope scope) {
        return scope.let(
                scope.of(node.child()),
                value -> combined.apply(asJava(node.patterns()).stream()
                        .map(pattern -> like(value, Literals.of(pattern, DataTypes.StringType), BACKSLASH, scope))
                        .toList()));
    }

    /** After a wildcard, Trino compares halves of a pattern's surrogate pairs with whole characters. */
    private static Sql like(Sql value, Sql pattern, char escape, Scope scope) {
        Sql escapeText = text(String.valueOf(escape));
        Optional<String> known = literalText(pattern);
        if (known.isPresent()) {
            check(known.get(), escape);
            return new Sql.Like(value, pattern, escapeText);
        }
        return scope.let(
                pattern,
                varying -> new Sql.Like(
                        value,
                        when(
                                holds(varying, text("_")).and(matches(repaired(varying), Strings.SUPPLEMENTARY)),
                                scope.giveUp(VARCHAR, "a LIKE pattern with _ and a character beyond U+FFFF"),
                                varying),
                        escapeText));
    }

    private static void check(String pattern, char escape) {
        if (pattern.contains("_") && pattern.codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
            throw Untranslatable.function("like", "both _ and a character beyond U+FFFF");
        }
        for (int at = pattern.indexOf(escape); at >= 0; at = pattern.indexOf(escape, at + 2)) {
            if (at + 1 == pattern.length() || ("%_" + escape).indexOf(pattern.charAt(at + 1)) < 0) {
                throw Untranslatable.function("like", "a misplaced escape");
            }
        }
    }
}
