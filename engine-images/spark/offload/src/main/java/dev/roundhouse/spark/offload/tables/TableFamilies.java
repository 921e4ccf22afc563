package dev.roundhouse.spark.offload.tables;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class TableFamilies {
    private TableFamilies() {}

    public static List<Family> all() {
        return List.of();
    }
}
