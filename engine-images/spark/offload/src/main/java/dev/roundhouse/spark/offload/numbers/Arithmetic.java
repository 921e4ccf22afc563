package dev.roundhouse.spark.offload.numbers;

import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.types.IntegerType;

final class Arithmetic {
    static final Family FAMILY = new Family("Arithmetic").function(Add.class, "`+`", (node, scope) -> {
        if (!(node.dataType() instanceof IntegerType)
                || !node.evalMode().toString().equals("ANSI")) {
            throw Untranslatable.function("+", "this type or mode");
        }
        return scope.of(node.left()).plus(scope.of(node.right()));
    });

    private Arithmetic() {}
}
