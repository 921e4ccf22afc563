package dev.roundhouse.spark.offload.logic;

import static dev.roundhouse.spark.offload.sql.Build.text;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Scope;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.CurrentUserContext;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionId;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.CurrentUser;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.TypeOf;
import org.apache.spark.sql.catalyst.expressions.TypedNullLiteral;
import org.apache.spark.sql.catalyst.expressions.With;

/** Literals, casts, and what the session knows. */
final class Basics {
    static final Family FAMILY = new Family("Values")
            .function(
                    Literal.class,
                    "Literals and parameters",
                    (node, scope) -> Literals.of(node.value(), node.dataType()))
            .limits("Text that is not UTF-8. A timestamp beyond the year 69,000.")
            .function(Cast.class, "`cast`, `try_cast`, `::` and implicit casts", Basics::cast)
            .limits("Any that is not listed below.")
            .function(
                    TypedNullLiteral.class, "The null of `nullif`", (node, scope) -> Literals.of(null, node.dataType()))
            .function(With.class, "A value that one function uses twice", Basics::shared)
            .function(
                    TypeOf.class,
                    "`typeof`",
                    (node, scope) -> text(node.child().dataType().catalogString()))
            .function(
                    CurrentUser.class,
                    "`current_user`, `session_user`, `user`",
                    (node, scope) -> text(CurrentUserContext.getCurrentUser()));

    private Basics() {}

    private static Sql cast(Cast cast, Scope scope) {
        Conversion conversion = new Conversion(
                cast.child().dataType(),
                cast.dataType(),
                Conversion.Mode.valueOf(cast.evalMode().toString()),
                cast.timeZoneId().isDefined() ? cast.zoneId() : ZoneOffset.UTC,
                cast.child().references().isEmpty());
        return scope.cast(scope.of(cast.child()), conversion);
    }

    private static Sql shared(With with, Scope scope) {
        List<CommonExpressionDef> definitions = asJava(with.defs());
        List<CommonExpressionId> ids =
                definitions.stream().map(CommonExpressionDef::id).toList();
        return scope.let(
                definitions.stream()
                        .map(definition -> scope.of(definition.child()))
                        .toList(),
                values -> scope.knowing(node -> node instanceof CommonExpressionRef use && ids.contains(use.id())
                                ? Optional.of(values.get(ids.indexOf(use.id())))
                                : Optional.empty())
                        .of(with.child()));
    }
}
