package dev.roundhouse.spark.offload.nested;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;

/** Arrays and maps with nulls, repeats, NaN and both zeros, and values to look for in them. */
final class Samples {
    static final Input INTS = Input.of(
            "ARRAY<INT>", "array()", "array(NULL)", "array(1)", "array(2, 1, 2)", "array(3, NULL, 1, -7, NULL, 2, 3)");
    static final Input LONGS = Input.of("ARRAY<BIGINT>", "array()", "array(2, NULL, 9007199254740993, 2)");
    static final Input TEXTS = Input.of(
            "ARRAY<STRING>", "array()", "array(NULL)", "array('')", "array(NULL, 'a', '', '😀', 'ｚ', 'B', 'a', NULL)");
    static final Input DOUBLES = Input.of(
            "ARRAY<DOUBLE>",
            "array()",
            "array(-0D)",
            "array(0D, NULL)",
            "array(double('NaN'), 0.1D, double('Infinity'), NULL, double('NaN'), -2.5D)",
            "array(0D, -0D, 0D)");
    static final Input FLOATS =
            Input.of("ARRAY<FLOAT>", "array(float('NaN'), 0.1F, NULL, float('NaN'), -0F)", "array(0F, 0.1F)");
    static final Input STRUCT = Input.of(
            "STRUCT<x: DOUBLE, y: STRING>", "(0D, 'a')", "(NULL, 'a')", "(NULL, NULL)", "(double('NaN'), NULL)");
    static final Input STRUCTS = Input.of(
            "ARRAY<STRUCT<x: DOUBLE, y: STRING>>",
            "array()",
            "array((0D, 'a'), (-0D, 'a'), NULL)",
            "array(struct(double('NaN'), NULL), struct(1D, 'b'), struct(1D, NULL), struct(NULL, 'a'), struct(-0D, 'a'), struct(NULL, 'a'))",
            "array(struct(NULL, NULL), NULL, struct(double('NaN'), NULL))");
    static final Input ARRAYS = Input.of(
            "ARRAY<ARRAY<INT>>",
            "array()",
            "array(array(), NULL)",
            "array(array(1, NULL), array(2, 1, 2), array(1), array(), array(NULL), array(1, NULL), array(1, 0))");
    static final Input MAP =
            Input.of("MAP<INT, STRING>", "map()", "map(1, NULL)", "map(46341, 'z', 2, NULL, -7, 'a', 0, '')");
    static final Input DOUBLE_MAP = Input.of(
            "MAP<DOUBLE, INT>",
            "map(double('NaN'), 1, 0.1D, NULL)",
            "map_from_arrays(array(-0D), array(2))",
            "map(0D, 3)");
    static final Input ARRAY_MAP = Input.of(
            "MAP<ARRAY<INT>, INT>", "map(array(1), 1, array(NULL), 2, array(), 3)", "map(array(NULL, 1), NULL)");

    private Samples() {}

    /** Without this, Spark's optimizer interprets whatever is over a list of values. */
    static Engines generatingCode(boolean ansi) {
        return Engines.ansi(ansi)
                .given(
                        "SET spark.sql.optimizer.excludedRules=org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation");
    }
}
