package dev.roundhouse.spark.cache.refresh;

import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A column of PARTITIONED BY, as it is stored and as it is computed from a row of the join. */
record PartitionColumn(String stored, Expression expression) {
    static List<PartitionColumn> of(Shape shape, Definition definition) {
        List<PartitionColumn> columns = new ArrayList<>();
        for (String name : definition.layout().partitionedBy()) {
            String stored = shape.storedColumn(name);
            Expression expression = shape.keys().stream()
                    .filter(key -> key.name().equals(stored))
                    .findFirst()
                    .orElseThrow()
                    .expression();
            columns.add(new PartitionColumn(stored, expression));
        }
        return columns;
    }
}
