package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.ARRAYS;
import static dev.roundhouse.spark.offload.nested.Samples.ARRAY_MAP;
import static dev.roundhouse.spark.offload.nested.Samples.DOUBLE_MAP;
import static dev.roundhouse.spark.offload.nested.Samples.INTS;
import static dev.roundhouse.spark.offload.nested.Samples.MAP;
import static dev.roundhouse.spark.offload.nested.Samples.TEXTS;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class HigherOrderIT {
    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(HigherOrder.FAMILY);
    }

    @Test
    void lambdasSeeElementsIndexesAndColumns() {
        engines.agreeOn(
                "(transform(a, x -> x > b), transform(a, (x, i) -> (x, i)), filter(a, x -> x > b), filter(a, (x, i) -> i > x),"
                        + " exists(a, x -> x = b), forall(a, x -> x > b))",
                INTS,
                Input.INT);
        engines.agreeOn("transform(a, (x, i) -> transform(x, x -> (x, i)))", ARRAYS);
        engines.agree("SELECT filter(sequence(1, 25000), (x, i) -> i IN (0, 9999, 10000, 24999))");
    }

    @Test
    void aLambdaMayHoldOtherFamiliesFunctions() {
        engines.agreeOn(
                "transform(a, x -> (nullif(x + b, 2), x + b IN (1, 2, 3), x + b BETWEEN 1 AND 2, try_divide(x, b),"
                        + " bigint(x + b) = 2L, year(date_add(DATE '2020-12-30', x + b)) = 2021))",
                INTS,
                Input.of("INT", "0", "1"));
    }

    @Test
    void aSearchStopsAtItsAnswer() {
        Input arrays = Input.of("ARRAY<ARRAY<INT>>", "array(array(1), array())", "array(array(2), array())");
        engines.agreeOn("(exists(a, x -> x[0] = 1), forall(a, x -> x[0] = 2))", arrays);
    }

    @Test
    void arraysAreReducedAndZipped() {
        engines.agreeOn(
                "(aggregate(a, b, (best, x) -> if(x > best, x, best)), zip_with(a, c, (x, y) -> (x, y)),"
                        + " reduce(a, array(b), (all, x) -> array_prepend(all, x), all -> (all, size(all))))",
                INTS,
                Input.of("INT", "2"),
                TEXTS);
    }

    @Test
    void mapsKeepTheirOrder() {
        for (Input maps : List.of(MAP, DOUBLE_MAP, ARRAY_MAP)) {
            engines.agreeOn(
                    "(transform_values(a, (k, v) -> (k, v)), map_filter(a, (k, v) -> v = v), transform_keys(a, (k, v) -> k))",
                    maps);
        }
        engines.agreeOn("transform_keys(a, (k, v) -> (v, k > 1))", MAP);
        engines.agreeOn("map_zip_with(a, b, (k, x, y) -> (k, x, y))", MAP, MAP);
        engines.agreeOn("map_zip_with(a, b, (k, x, y) -> (x, y))", ARRAY_MAP, ARRAY_MAP);
        engines.refuse("SELECT map_zip_with(map(1D, 1), map(2D, 1), (k, x, y) -> x)", "floating-point keys");
    }
}
