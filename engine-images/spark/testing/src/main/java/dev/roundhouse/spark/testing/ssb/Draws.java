package dev.roundhouse.spark.testing.ssb;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.Distribution;
import java.util.List;

/** Uniform draws, as SQL, for the row that some expressions identify. Draws of different names are independent. */
record Draws(String row) {
    /** A BIGINT, with both ends included. */
    String between(String name, long least, long most) {
        return "(pmod(xxhash64(%s, '%s'), %dL) + %d)".formatted(row, name, most - least + 1, least);
    }

    String oneOf(String name, Distribution words) {
        return at(between(name, 0, words.size() - 1), words.getValues());
    }

    static String at(String index, List<String> words) {
        return words.stream().collect(joining("', '", "array('", "')[int(" + index + ")]"));
    }
}
