package dev.roundhouse.spark.offload.logic;

import dev.roundhouse.spark.offload.translate.Origins;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.DateFormatClass;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;

/** Refuses what either optimizer may rewrite to something with another value. Whether it does depends on the plan. */
public final class Rewrites {
    private Rewrites() {}

    public static void check(Scope scope) {
        NullLists.check(scope);
        Origins origins = scope.statement().origins();
        new ClockChanges(origins).check();
        // Two of three conversions in a row are dropped.
        if (origins.all()
                .flatMap(node -> inverses(node, origins))
                .anyMatch(inner -> inverses(inner, origins).findAny().isPresent())) {
            throw Untranslatable.function("A datetime pattern", "text that is read and written repeatedly");
        }
    }

    /** Of a conversion between text and timestamp, the opposite ones that may give its operand. */
    private static Stream<Expression> inverses(Expression node, Origins origins) {
        if (!(node instanceof DateFormatClass || node instanceof GetTimestamp)) {
            return Stream.empty();
        }
        Class<?> opposite = node instanceof GetTimestamp ? DateFormatClass.class : GetTimestamp.class;
        return origins.of(node.children().head()).stream().filter(opposite::isInstance);
    }
}
