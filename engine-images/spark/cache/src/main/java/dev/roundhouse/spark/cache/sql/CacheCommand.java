package dev.roundhouse.spark.cache.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.LeafCommand;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.plan.TablesRead;
import java.util.Set;
import java.util.function.Consumer;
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

    /** A bound command that fails, before it reads a row, if a view or name has since come to lead to another table. */
    public CacheCommand confinedTo(Set<Table> allowed) {
        Statement.Bound free = requireNonNull(bound, "The command is not bound");
        Set<String> ids = allowed.stream().map(Table::id).collect(toSet());
        Consumer<Set<Table>> check = tables -> {
            if (!tables.stream().map(Table::id).allMatch(ids::contains)) {
                throw new CacheException(
                        CacheException.Kind.CONFLICT,
                        "A name in the cache's query came to mean another table while this statement waited. Run it again.");
            }
        };
        return new CacheCommand(
                statement, new Statement.Bound(free.access(), () -> TablesRead.during(check, free.run())));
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
