package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.ARRAY_MAP;
import static dev.roundhouse.spark.offload.nested.Samples.DOUBLE_MAP;
import static dev.roundhouse.spark.offload.nested.Samples.INTS;
import static dev.roundhouse.spark.offload.nested.Samples.MAP;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCT;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MapsIT {
    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Maps.FAMILY);
    }

    @Test
    void entriesKeepTheirOrder() {
        engines.agreeOn("(map_keys(a), map_values(a), map_entries(a), map(), map_concat(), map_concat(a))", MAP);
    }

    @Test
    void keysMayBeNanOrHoldNulls() {
        engines.agreeOn(
                "if(a IS NULL, NULL, (map(a, 1, 7D, NULL), map_from_arrays(array(7D, a), array(1, 2)), map_from_entries(array((7D, 1), (double(a), 2)))))",
                Input.DOUBLE);
        engines.agreeOn("if(a IS NULL, NULL, map(a, a))", STRUCT);
        engines.agreeOn("map_from_arrays(a, b)", Input.of("ARRAY<ARRAY<INT>>", "array()", "array(array(NULL))"), INTS);
        engines.agreeOn("map_concat(map(7D, 7), a)", DOUBLE_MAP);
        engines.agreeOn("map_concat(a, map(array(7), 7))", ARRAY_MAP);
        engines.agree("SELECT map_from_entries(array((int(NULL), 1), NULL))");
    }

    /** One query each, since Spark's map keeps the entries of a row that failed. */
    @Test
    void keysMayBeNeitherNullNorRepeated() {
        engines.bothFail(
                "SELECT map(int(NULL), 1)",
                "SELECT map(array(NULL), 1, array(NULL), 2)",
                "SELECT map_from_arrays(array(0D, -0D), array(1, 2))",
                "SELECT map_from_arrays(array(1), array(1, 2))",
                "SELECT map_from_entries(array((double('NaN'), 1), (double('NaN'), 2)))",
                "SELECT map_concat(map(1, 1), map(1, 1))",
                "SELECT str_to_map('a:1,a:2')",
                "SELECT transform_keys(map(1, 1, 2, 2), (k, v) -> 0)",
                "SELECT transform_keys(map(1, 1), (k, v) -> int(NULL))");
    }

    @Test
    void textIsSplitAtFixedDelimiters() {
        Input texts = Input.quoted("STRING", "", "b:1,a", "a:1:2,:,c:", "x=>1|y=>😀=>|");
        engines.agreeOn("str_to_map(a)", texts);
        engines.agreeOn("str_to_map(a, r'\\|', '=>')", texts);
        engines.refuse("SELECT str_to_map('a', '|')", "fixed text");
        engines.refuse("SELECT str_to_map('a', ',', '')", "fixed text");
    }
}
