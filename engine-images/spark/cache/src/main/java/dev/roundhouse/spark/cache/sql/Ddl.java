package dev.roundhouse.spark.cache.sql;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Layout;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/** Writes definitions as SQL that reads back the same. */
final class Ddl {
    private Ddl() {}

    static String of(Definition definition) {
        Layout layout = definition.layout();
        StringJoiner lines = new StringJoiner("\n")
                .add("CACHE TABLE " + definition.name())
                .add("REFRESH ON " + definition.refresh())
                .add(definition.rewrite() ? "ENABLE REWRITE" : "DISABLE REWRITE")
                .add("USING " + layout.format());
        if (!layout.options().isEmpty()) {
            lines.add("OPTIONS " + pairs(layout.options()));
        }
        if (!layout.partitionedBy().isEmpty()) {
            lines.add("PARTITIONED BY " + columns(layout.partitionedBy()));
        }
        if (!layout.clusteredBy().isEmpty()) {
            lines.add("CLUSTERED BY " + columns(layout.clusteredBy()) + " INTO " + layout.buckets() + " BUCKETS");
        }
        if (!layout.zOrderBy().isEmpty()) {
            lines.add("ZORDER BY " + columns(layout.zOrderBy()));
        }
        if (definition.comment() != null) {
            lines.add("COMMENT " + string(definition.comment()));
        }
        if (!definition.properties().isEmpty()) {
            lines.add("TBLPROPERTIES " + pairs(definition.properties()));
        }
        return lines.add("AS " + definition.query().sql()).toString();
    }

    static String of(Key key) {
        Key.Target target = key.references();
        return target == null
                ? "PRIMARY KEY " + columns(key.columns())
                : "FOREIGN KEY %s REFERENCES %s %s"
                        .formatted(columns(key.columns()), target.table().sql(), columns(target.columns()));
    }

    static String columns(List<String> names) {
        return names.stream().map(QuotingUtils::quoteIfNeeded).collect(joining(", ", "(", ")"));
    }

    private static String pairs(Map<String, String> values) {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .map(entry -> string(entry.getKey()) + " = " + string(entry.getValue()))
                        .collect(joining(", ", "(", ")"));
    }

    /** Spark would take ${ for the start of a variable, even in a string. */
    private static String string(String text) {
        return Literal$.MODULE$.apply(text).sql().replace("${", "$\\u007B");
    }
}
