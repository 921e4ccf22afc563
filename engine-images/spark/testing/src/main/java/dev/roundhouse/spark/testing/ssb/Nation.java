package dev.roundhouse.spark.testing.ssb;

import com.google.common.collect.Streams;
import io.trino.tpch.Distributions;
import io.trino.tpch.NationGenerator;
import java.util.List;

/** One of TPC-H's 25 nations, five to a region. */
record Nation(String name, String region) {
    static final int CITIES = 10;
    static final List<Nation> ALL = Streams.stream(new NationGenerator())
            .map(nation -> new Nation(
                    nation.getName(),
                    Distributions.getDefaultDistributions().getRegions().getValue((int) nation.getRegionKey())))
            .toList();

    /** A digit after it names a city. */
    String cityPrefix() {
        return "%-9.9s".formatted(name);
    }
}
