package dev.roundhouse.spark.offload.tables;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import com.google.errorprone.annotations.CompileTimeConstant;
import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Query;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.MetadataAttribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** What the reads of all kinds of table have in common. */
final class Scans {
    private Scans() {}

    /** The reason is also the metric's subject. */
    static Untranslatable refusal(String table, @CompileTimeConstant String reason) {
        return new Untranslatable(Untranslatable.Kind.TABLE, reason, "The table " + table + " " + reason + ".");
    }

    static String trinoCatalog(String sparkCatalog, String table, Scope scope) {
        return scope.statement()
                .catalogs()
                .trinoName(sparkCatalog)
                .orElseThrow(() -> refusal(table, "is not in a catalog that both engines see"));
    }

    /** Only the columns that the statement needs, so that the others may be of any type. Without a table, no rows. */
    static Relation of(
            LogicalPlan leaf, String name, From.@Nullable Table table, Function<Attribute, Sql> value, Scope scope) {
        List<Attribute> read =
                asJava(leaf.output()).stream().filter(scope.statement()::reads).toList();
        if (read.stream().anyMatch(column -> MetadataAttribute.isValid(column.metadata()))) {
            throw refusal(name, "is asked for a metadata column");
        }
        List<Sql> items =
                read.isEmpty() ? List.of(Build.TRUE) : read.stream().map(value).toList();
        return Relation.of(new Query.Select(items, table, table == null ? Build.FALSE : null), read, scope);
    }

    static Sql column(Attribute column) {
        return new Sql.Name(folded(column.name()), Types.of(column.dataType()));
    }

    static Sql nothing(Attribute column) {
        return Build.nothing(Types.of(column.dataType()));
    }

    /** Trino ignores case, and has hidden columns such as $path. */
    static void checkColumnNames(String table, Collection<String> names) {
        if (names.stream().map(Scans::folded).distinct().count() < names.size()
                || names.stream().anyMatch(name -> name.startsWith("$"))) {
            throw refusal(table, "has columns whose names Trino can't tell apart");
        }
    }

    static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
