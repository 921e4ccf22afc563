package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.DOUBLES;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCT;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCTS;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Arrays and structs as what is compared, sorted or grouped by. */
class NestedKeysIT {
    private final Engines engines = Engines.ansi(true).given("""
            CREATE TEMPORARY VIEW t AS VALUES
              (1, array(-0D, NULL), struct('b', 1D)),
              (2, array(double('NaN')), struct('b', double('NaN'))),
              (3, NULL, NULL),
              (4, array(0D, NULL), struct(NULL, -0D)),
              (5, array(), struct(NULL, 0D)),
              (6, array(NULL, 1D), struct('a', NULL)),
              (7, array(0D), struct(NULL, NULL)),
              (8, array(double('NaN')), struct('b', 1D)) AS t(id, a, s)""");

    @Test
    void theyCompareWithNullsFirstAndNanLast() {
        for (Input input : List.of(DOUBLES, STRUCT, STRUCTS)) {
            engines.agreeOn("(a = b, a <=> b, a IN (b, b), a < b, a >= b, greatest(a, b), least(a, b))", input, input);
        }
        engines.agree(
                "SELECT id FROM t WHERE a = array(0D, NULL) OR a <=> array(double('NaN')) OR s > struct('b', 0D)",
                "SELECT t.id, u.id FROM t JOIN t AS u ON t.a = u.a");
    }

    @Test
    void rowsAreSortedByThem() {
        engines.agreeInOrder(
                "SELECT id FROM t ORDER BY a, id",
                "SELECT id FROM t ORDER BY s DESC NULLS FIRST, id LIMIT 6",
                "SELECT id, rank() OVER (PARTITION BY a ORDER BY s), count(*) OVER (ORDER BY a DESC) FROM t ORDER BY id");
    }

    @Test
    void rowsAreGroupedByThem() {
        engines.agree(
                "SELECT a, count(*), count(DISTINCT s) FROM t WHERE id > 1 GROUP BY a",
                "SELECT DISTINCT s FROM t WHERE id <> 4",
                "SELECT a FROM t WHERE id IN (2, 3) INTERSECT SELECT a FROM t WHERE id >= 4",
                "SELECT s FROM t WHERE id <> 4 EXCEPT SELECT s FROM t WHERE id IN (1, 5)");
        engines.giveUp("SELECT a FROM t GROUP BY a", "SELECT DISTINCT s FROM t");
        engines.refuse("SELECT s FROM t EXCEPT ALL SELECT s FROM t", "arrays or structs");
        engines.refuse("SELECT count(*) FROM t GROUP BY map(id, id)", "Maps are not compared");
    }

    @Test
    void aggregatesPickByThem() {
        engines.agree(
                "SELECT id > 3, min(a), max(a), min(s), max(s), max_by(id, s), min_by(id, a) FROM t GROUP BY 1",
                "SELECT min(a), max(s) FROM t CROSS JOIN range(2)",
                "SELECT id, max(a) OVER (ORDER BY id ROWS 1 PRECEDING) FROM t");
    }
}
