package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.ARRAYS;
import static dev.roundhouse.spark.offload.nested.Samples.ARRAY_MAP;
import static dev.roundhouse.spark.offload.nested.Samples.DOUBLES;
import static dev.roundhouse.spark.offload.nested.Samples.DOUBLE_MAP;
import static dev.roundhouse.spark.offload.nested.Samples.INTS;
import static dev.roundhouse.spark.offload.nested.Samples.MAP;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCT;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCTS;
import static dev.roundhouse.spark.offload.nested.Samples.TEXTS;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class LookupsIT {
    private final Engines engines = Engines.inBothModes();
    private final Engines ansi = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Lookups.FAMILY, Structs.FAMILY);
    }

    @Test
    void structsGiveTheirFields() {
        ansi.agreeOn("named_struct('x', a.x, 'ys', b.y, 'both', struct(a, b))", STRUCT, STRUCTS);
    }

    @Test
    void subscriptsCountFromZero() {
        engines.agreeOn("(a[b], get(a, b))", INTS, Input.INT);
        engines.agreeOn("a[b]", TEXTS, Input.of("BIGINT", "0", "-1", "4294967297", "9223372036854775807"));
        engines.agreeOn("(a[0], get(a, 2147483647), get(a, -1))", ARRAYS);
        ansi.refuse("SELECT array(id, id)[2] FROM range(2)", "outside the array");
    }

    @Test
    void elementsCountFromOneOrFromTheEnd() {
        Input indexes = Input.of("INT", "0", "1", "3", "4", "-1", "-3", "-4", "2147483647");
        engines.agreeOn("element_at(a, b)", INTS, indexes);
        engines.bothFail("SELECT element_at(array(1), i) FROM VALUES -2147483648 AS t(i)");
        engines.agreeOn("(element_at(a, 1), element_at(a, -1), try_element_at(a, 3))", STRUCTS);
        ansi.agreeOn("try_element_at(a, b)", TEXTS, indexes);
    }

    @Test
    void theSizeOfNullDependsOnTheMode() {
        engines.agreeOn("(size(a), cardinality(b), array_size(a))", INTS, MAP);
    }

    @Test
    void arraysAreSearchedBySparksEquality() {
        String search = "(array_contains(a, b), array_position(a, b))";
        ansi.agreeOn(search, INTS, Input.INT);
        ansi.agreeOn(search, DOUBLES, Input.DOUBLE);
        ansi.agreeOn(search, STRUCTS, STRUCT);
        ansi.agreeOn(search, ARRAYS, INTS);
        ansi.agreeOn("(array_contains(a, double('NaN')), array_position(a, 0D))", DOUBLES);
    }

    @Test
    void soAreMaps() {
        String search = "(a[b], element_at(a, b), try_element_at(a, b), map_contains_key(a, b))";
        engines.agreeOn(search, MAP, Input.INT);
        ansi.agreeOn(search, DOUBLE_MAP, Input.DOUBLE);
        ansi.agreeOn(search, ARRAY_MAP, INTS);
        ansi.agreeOn("map('a', 1, ' ', 2)[a]", Input.STRING);
        ansi.refuse("SELECT map(id, 1, id, 2)[id] FROM range(2)", "keys that are computed");
    }

    @Test
    void anArgumentMayBeASubqueryOrBeSkipped() {
        ansi.agree("SELECT array_contains(array(a, 2D), (SELECT b FROM VALUES 1D AS u(b))) FROM VALUES 1D, 3D AS t(a)");
        ansi.agreeOn("array_contains(a, b[2])", DOUBLES, DOUBLES);
    }
}
