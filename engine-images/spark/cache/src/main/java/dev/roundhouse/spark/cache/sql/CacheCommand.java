package dev.roundhouse.spark.cache.sql;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.spark.cache.model.LeafCommand;
import dev.roundhouse.spark.cache.model.Scala;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Any statement on caches or keys. To Spark it is a resolved leaf, so nothing happens until it runs. */
public final class CacheCommand extends LeafCommand {
    private final Statement statement;
    private final Statement.@Nullable Bound bound;
    private final Seq<Attribute> output;

    CacheCommand(Statement statement) {
        this(statement, null);
    }

    private CacheCommand(Statement statement, Statement.@Nullable Bound bound) {
        this.statement = statement;
        this.bound = bound;
        this.output = Scala.seq(Scala.list(DataTypeUtils.toAttributes(statement.columns())));
    }

    /**
     * The command, tied to the session and to the definition that its name has now. If the name has come to mean
     * another by the time it runs, it fails. This reads the list of caches, and analyses and changes nothing.
     */
    public CacheCommand bind(SparkSession session) {
        return new CacheCommand(statement, statement.bind(session));
    }

    Statement statement() {
        return statement;
    }

    /** Of a command that {@link #bind} gave. */
    public Access access() {
        return requireNonNull(bound, "The command is not bound").access();
    }

    @Override
    public Seq<Row> run(org.apache.spark.sql.SparkSession session) {
        Statement.Bound ready = bound == null ? statement.bind((SparkSession) session) : bound;
        return Scala.seq(ready.run().get());
    }

    @Override
    public Seq<Attribute> output() {
        return output;
    }

    @Override
    public String nodeName() {
        return statement.getClass().getSimpleName();
    }

    @Override
    public String argString(int maxFields) {
        return statement.subject();
    }
}
