package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.ARRAYS;
import static dev.roundhouse.spark.offload.nested.Samples.DOUBLES;
import static dev.roundhouse.spark.offload.nested.Samples.INTS;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCT;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCTS;
import static dev.roundhouse.spark.offload.nested.Samples.TEXTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ArrayBuildingIT {
    private static final Input POSITIONS = Input.of("INT", "0", "1", "2", "4", "9", "-1", "-3", "-4", "-9");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(ArrayBuilding.FAMILY);
    }

    @Test
    void elementsAreAddedAndRemoved() {
        String changes = "(array(b, b), array_append(a, b), array_prepend(a, b), array_remove(a, b), array_compact(a))";
        engines.agreeOn(changes, INTS, Input.INT);
        engines.agreeOn(changes, DOUBLES, Input.DOUBLE);
        engines.agreeOn(changes, STRUCTS, STRUCT);
        engines.agreeOn(changes, ARRAYS, INTS);
        engines.agree("SELECT array(), array(NULL), array(array()), array_remove(array('SELECT', 'a'), 'SELECT')");
    }

    @Test
    void anArrayMayHaveMoreElementsThanACallHasArguments() {
        engines.agree("SELECT array(%1$s), struct(%1$s) FROM VALUES 1, 2 AS t(a)".formatted("a, ".repeat(299) + "a"));
    }

    @Test
    void insertingPadsWithNulls() {
        engines.agreeOn("array_insert(a, b, c)", INTS, POSITIONS, Input.of("INT", "5"));
        engines.giveUp("SELECT size(array_insert(array(1), 2000000, 2))");
    }

    @Test
    void slicesEndWithTheArray() {
        engines.agreeOn("slice(a, b, c)", INTS, POSITIONS, Input.of("INT", "0", "1", "5", "-1", "1073741824"));
        assertThat(engines.translate("SELECT slice(a, 2, size(a)), slice(a, 1, 2) FROM VALUES array(1) AS t(a)")
                        .mayGiveUp())
                .isFalse();
        engines.giveUp("SELECT slice(array(1, 2), 2, 2147483647)");
    }

    @Test
    void arraysAreFlattenedZippedAndJoined() {
        engines.agreeOn("(flatten(a), arrays_zip(a), arrays_zip(a, b), arrays_zip(b, a, b, a, b, a))", ARRAYS, STRUCTS);
        engines.agreeOn("(array_join(a, b), array_join(a, '-', b))", TEXTS, Input.quoted("STRING", "", ", "));
    }
}
