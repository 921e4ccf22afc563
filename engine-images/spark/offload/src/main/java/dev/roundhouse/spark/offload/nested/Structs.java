package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.row;

import dev.roundhouse.spark.offload.translate.Family;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;

final class Structs {
    static final Family FAMILY = new Family("Structs")
            .function(
                    CreateNamedStruct.class,
                    "`struct`, `named_struct`",
                    (node, scope) -> row(scope.of(node.valExprs())))
            .function(
                    GetStructField.class,
                    "`s.field`",
                    (node, scope) -> scope.of(node.child()).field(node.ordinal()))
            .function(
                    GetArrayStructFields.class,
                    "`a.field` of an array of structs",
                    (node, scope) -> transform(scope.of(node.child()), scope, struct -> struct.field(node.ordinal())));

    private Structs() {}
}
