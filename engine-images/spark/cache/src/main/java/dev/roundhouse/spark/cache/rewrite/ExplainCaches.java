package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.model.LeafCommand;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.command.ExplainCommand;
import scala.collection.immutable.Seq;

/** Spark's EXPLAIN, with a last section on the caches that were used or passed over. */
final class ExplainCaches extends LeafCommand {
    private final ExplainCommand explain;

    ExplainCaches(ExplainCommand explain) {
        this.explain = explain;
    }

    @Override
    public Seq<Attribute> output() {
        return explain.output();
    }

    @Override
    public Seq<Row> run(SparkSession session) {
        List<Row> rows = new ArrayList<>();
        String verdicts = Verdicts.during(() -> rows.addAll(list(explain.run(session))));
        if (!verdicts.isEmpty()) {
            String last = rows.remove(rows.size() - 1).getString(0);
            rows.add(RowFactory.create(last.stripTrailing() + "\n\n== Relational Cache ==\n" + verdicts));
        }
        return seq(rows);
    }
}
