package dev.roundhouse.spark.offload.text;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class TextFamilies {
    private TextFamilies() {}

    public static List<Family> all() {
        return List.of(
                Slicing.FAMILY,
                Assembling.FAMILY,
                Searching.FAMILY,
                Likes.FAMILY,
                LetterCase.FAMILY,
                RegularExpressions.FAMILY,
                Encodings.FAMILY,
                JsonReading.FAMILY,
                JsonWriting.FAMILY,
                Parsing.FAMILY,
                Printing.FAMILY);
    }
}
