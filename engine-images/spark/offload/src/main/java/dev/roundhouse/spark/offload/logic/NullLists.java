package dev.roundhouse.spark.offload.logic;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.roundhouse.spark.offload.translate.Origins;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.StringType;

/**
 * Trino's optimizer reads x IN (1, 2, NULL) as x IS NULL OR x BETWEEN 1 AND 2. It also makes such a list of the equalities
 * in an OR, and may find that a column is always null.
 */
final class NullLists {
    private static final int SHORTEST = 3;

    private NullLists() {}

    static boolean mayHoldNull(In in, Scope scope) {
        return in.list().exists(item -> mayBeNull(item, scope));
    }

    static void check(Scope scope) {
        Origins origins = scope.statement().origins();
        List<Expression> disjunctions = Stream.concat(
                        origins.all().filter(Or.class::isInstance),
                        origins.beneath(Not.class::isInstance).stream().filter(And.class::isInstance))
                .toList();
        Multimap<Expression, Expression> lists = HashMultimap.create();
        for (Expression term :
                origins.of(disjunctions, node -> node instanceof Or || node instanceof And || node instanceof Not)) {
            if (term instanceof EqualTo test) {
                lists.put(bare(test.left()), test.right().canonicalized());
                lists.put(bare(test.right()), test.left().canonicalized());
            } else if (term instanceof In in && !mayHoldNull(in, scope)) {
                lists.putAll(bare(in.value()), asJava(in.list()));
            }
        }
        lists.asMap().forEach((value, items) -> {
            if (!value.foldable()
                    && items.size() >= SHORTEST
                    && items.stream()
                            .anyMatch(item -> !(item.dataType() instanceof StringType) && mayBeNull(item, scope))) {
                throw Untranslatable.function("OR", "three equalities of one value, one of them to what may be null");
            }
        });
    }

    private static Expression bare(Expression value) {
        return value instanceof Cast cast ? bare(cast.child()) : value.canonicalized();
    }

    private static boolean mayBeNull(Expression item, Scope scope) {
        return item.nullable()
                && (!item.foldable() || scope.constant(item, item).isEmpty());
    }
}
