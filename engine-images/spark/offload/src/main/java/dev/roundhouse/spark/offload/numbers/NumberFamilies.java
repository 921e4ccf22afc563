package dev.roundhouse.spark.offload.numbers;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class NumberFamilies {
    private NumberFamilies() {}

    public static List<Family> all() {
        return List.of(Casts.FAMILY, Arithmetic.FAMILY, Rounding.FAMILY, Mathematics.FAMILY, Bits.FAMILY);
    }
}
