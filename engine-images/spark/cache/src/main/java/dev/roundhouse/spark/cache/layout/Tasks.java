package dev.roundhouse.spark.cache.layout;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.Utils;

final class Tasks {
    private Tasks() {}

    /** The result of each partition. Results travel as bytes, since the cluster's serializer may be Kryo, which fails on records. */
    static <T> List<T> run(JavaRDD<InternalRow> rows, Function<Iterator<InternalRow>, T> task) {
        return rows
                .mapPartitions(partition ->
                        List.of(Utils.serialize(task.call(partition))).iterator())
                .collect()
                .stream()
                .map(bytes -> Utils.<T>deserialize(bytes, Tasks.class.getClassLoader()))
                .toList();
    }
}
