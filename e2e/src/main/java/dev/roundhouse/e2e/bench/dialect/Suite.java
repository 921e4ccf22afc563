package dev.roundhouse.e2e.bench.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.roundhouse.spark.testing.ssb.SsbQuery;
import dev.roundhouse.spark.testing.tpch.TpchQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** In the order in which they run: TPC-H is timed, and so comes when both engines are warmest. */
public enum Suite {
    TPCDS(95),
    SSB(13),
    TPCH(22);

    private static final Set<Integer> TPCDS_PAIRS = Set.of(14, 23, 24, 39);

    private final int leastOnTrino;

    Suite(int leastOnTrino) {
        this.leastOnTrino = leastOnTrino;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    int leastOnTrino() {
        return leastOnTrino;
    }

    List<Query> queries() throws IOException {
        return switch (this) {
            case TPCH ->
                TpchQuery.all().stream()
                        .map(query -> new Query(query.name(), query.sql()))
                        .toList();
            case SSB ->
                SsbQuery.all().stream()
                        .map(query -> new Query(query.name(), query.sql()))
                        .toList();
            case TPCDS -> tpcds();
        };
    }

    /** As they are written in Spark's tests jar, from which the build copies them. */
    private static List<Query> tpcds() throws IOException {
        List<Query> queries = new ArrayList<>();
        for (int number = 1; number <= 99; number++) {
            for (String variant : TPCDS_PAIRS.contains(number) ? List.of("a", "b") : List.of("")) {
                String name = "q" + number + variant;
                queries.add(
                        new Query(name, Resources.toString(Resources.getResource("tpcds/" + name + ".sql"), UTF_8)));
            }
        }
        return queries;
    }
}
