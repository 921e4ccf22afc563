package dev.roundhouse.spark.offload.logic;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class LogicFamilies {
    private LogicFamilies() {}

    public static List<Family> all() {
        return List.of(Basics.FAMILY, Predicates.FAMILY, Conditionals.FAMILY);
    }
}
