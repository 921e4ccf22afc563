package dev.roundhouse.spark.cache.plan;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Two leaves that a join connects by a foreign key, through these of its predicates. */
public record Link(Key key, int from, int to, List<Expression> predicates) {
    static List<Link> find(Join join, List<Key> keys) {
        List<Link> links = new ArrayList<>();
        for (Key key : keys) {
            Key.Target target = key.references();
            for (int from = 0; target != null && from < join.leaves().size(); from++) {
                for (int to = 0; to < join.leaves().size(); to++) {
                    if (from != to && reads(join, from, key.table()) && reads(join, to, target.table())) {
                        between(join, key, target, from, to).ifPresent(links::add);
                    }
                }
            }
        }
        return links;
    }

    private static boolean reads(Join join, int leaf, Table table) {
        return join.leaves()
                .get(leaf)
                .table()
                .filter(read -> read.id().equals(table.id()))
                .isPresent();
    }

    private static Optional<Link> between(Join join, Key key, Key.Target target, int from, int to) {
        List<Expression> predicates = new ArrayList<>();
        for (int i = 0; i < key.columns().size(); i++) {
            String referring = key.columns().get(i);
            String referred = target.columns().get(i);
            if (!predicates.addAll(join.predicates().stream()
                    .filter(predicate -> predicate instanceof EqualTo equal
                            && has(join, equal, from, referring)
                            && has(join, equal, to, referred))
                    .toList())) {
                return Optional.empty();
            }
        }
        return Optional.of(new Link(key, from, to, predicates));
    }

    private static boolean has(Join join, EqualTo equal, int leaf, String name) {
        return List.of(equal.left(), equal.right()).stream()
                .anyMatch(side -> Expressions.unwidened(side) instanceof Attribute column
                        && join.leaves().get(leaf).output().stream()
                                .anyMatch(own -> own.exprId().equals(column.exprId())
                                        && own.name().equals(name)));
    }
}
