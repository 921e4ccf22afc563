package dev.roundhouse.spark.offload.sql;

import java.util.List;
import java.util.stream.Collectors;

/** A type of Trino's. Text is unbounded, timestamps have microseconds, and the fields of a row have no names. */
public sealed interface Type {
    Type BOOLEAN = new Simple("boolean");
    Type TINYINT = new Simple("tinyint");
    Type SMALLINT = new Simple("smallint");
    Type INTEGER = new Simple("integer");
    Type BIGINT = new Simple("bigint");
    Type REAL = new Simple("real");
    Type DOUBLE = new Simple("double");
    Type VARCHAR = new Simple("varchar");
    Type VARBINARY = new Simple("varbinary");
    Type JSON = new Simple("json");
    Type DATE = new Simple("date");
    Type TIMESTAMP = new Simple("timestamp(6)");
    Type INSTANT = new Simple("timestamp(6) with time zone");

    /** That of a lambda, and of decimal arithmetic, which differs between versions of Trino. Cast the latter. */
    Type UNSTATED = new Simple("unstated");

    String sql();

    static boolean isFloating(Type type) {
        return type.equals(REAL) || type.equals(DOUBLE);
    }

    record Simple(String sql) implements Type {}

    record Decimal(int precision, int scale) implements Type {
        @Override
        public String sql() {
            return "decimal(" + precision + "," + scale + ")";
        }
    }

    record ArrayOf(Type element) implements Type {
        @Override
        public String sql() {
            return "array(" + element.sql() + ")";
        }
    }

    record MapOf(Type key, Type value) implements Type {
        @Override
        public String sql() {
            return "map(" + key.sql() + ", " + value.sql() + ")";
        }
    }

    record RowOf(List<Type> fields) implements Type {
        @Override
        public String sql() {
            return fields.stream().map(Type::sql).collect(Collectors.joining(", ", "row(", ")"));
        }
    }
}
