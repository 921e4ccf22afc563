package dev.roundhouse.spark.offload.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Trino;
import dev.roundhouse.spark.offload.Trinos;
import dev.roundhouse.spark.offload.client.Translation;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** Random patterns find the same matches and groups in Java and, rewritten, on Trino. */
class PortablePatternIT {
    private static final int PATTERNS = Integer.getInteger("roundhouse.patterns", 400);
    private static final List<String> CHARACTERS =
            List.of("a", "a", "b", "b", "B", "1", " ", "-", "\n", "\r", "\u0085", "é", "日", "😀");
    private static final List<String> CLASSES = List.of(
            ".", "\\d", "\\w", "\\W", "\\s", "\\S", "[ab]", "[^a]", "[^é日]", "[a-é]", "[\\w&&[^b]]", "[😀1]", "\\-");
    private static final List<String> ANCHORS = List.of("^", "$", "\\z", "\\b", "\\B");
    private static final List<String> OPENINGS = List.of("(", "(", "(", "(?:", "(?:", "(?=", "(?!", "(?<=", "(?<!");
    private static final List<String> QUANTIFIERS =
            List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{2}?", "{0}", "{1,2}", "{0,2}?", "{2,}", "{1,1}?");

    private final Random random = new Random(9);

    private record Case(String source, PortablePattern pattern, String text, String replacement) {
        String onJava() {
            return text.replaceAll(source, replacement);
        }
    }

    @Test
    void randomPatternsMatchAlike() throws Trino.Failure {
        for (int done = 0; done < PATTERNS; done += 400) {
            List<Case> cases = Stream.generate(() -> pick(List.of("", "", "(?i)", "(?s)")) + alternatives(2))
                    .flatMap(source -> PortablePattern.of(source).map(pattern -> cases(source, pattern)).stream())
                    .limit(400)
                    .flatMap(List::stream)
                    .toList();
            for (Trino trino : Trinos.ALL) {
                List<InternalRow> rows = trino.run(query(cases));
                assertThat(rows).hasSameSizeAs(cases);
                assertThat(IntStream.range(0, cases.size())
                                .filter(index -> !rows.get(index)
                                        .getString(0)
                                        .equals(cases.get(index).onJava()))
                                .mapToObj(index -> "%s is %s in Java and %s on Trino"
                                        .formatted(
                                                cases.get(index),
                                                cases.get(index).onJava(),
                                                rows.get(index).getString(0))))
                        .isEmpty();
            }
        }
    }

    /** All cases are one literal, which Trino reads far faster than as many rows. */
    private static Translation query(List<Case> cases) {
        String packed = cases.stream()
                .map(each -> String.join("~", each.text(), each.pattern().text(), each.replacement()))
                .collect(Collectors.joining("#"));
        return new Translation(
                """
                SELECT regexp_replace(split_part(c, '~', 1), split_part(c, '~', 2), split_part(c, '~', 3))
                FROM UNNEST(split(from_utf8(X'%s'), '#')) WITH ORDINALITY t(c, position) ORDER BY position""".formatted(HexFormat.of()
                        .formatHex(UTF8String.fromString(packed).getBytes())),
                StructType.fromDDL("replaced STRING"),
                false);
    }

    private List<Case> cases(String source, PortablePattern pattern) {
        int limit = pattern.has(PortablePattern.Trait.WORD_BOUNDARY)
                ? 0x80
                : pattern.has(PortablePattern.Trait.MATCHES_EMPTY) || pattern.has(PortablePattern.Trait.SEES_SURROGATES)
                        ? Character.MIN_SUPPLEMENTARY_CODE_POINT
                        : Integer.MAX_VALUE;
        String replacement = IntStream.rangeClosed(
                        0, pattern.has(PortablePattern.Trait.UNSTEADY_GROUP) ? 0 : pattern.groups())
                .mapToObj(group -> "$" + group)
                .collect(Collectors.joining(",", "<", ">"));
        return Stream.generate(() -> Stream.generate(() -> pick(CHARACTERS))
                        .filter(character -> character.codePointAt(0) < limit)
                        .limit(random.nextInt(12))
                        .collect(Collectors.joining()))
                .limit(6)
                .map(text -> new Case(source, pattern, text, replacement))
                .toList();
    }

    private String alternatives(int depth) {
        String sequence = Stream.generate(() -> atom(depth) + (random.nextInt(3) == 0 ? pick(QUANTIFIERS) : ""))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining());
        return random.nextInt(4) == 0 ? sequence + "|" + alternatives(depth) : sequence;
    }

    private String atom(int depth) {
        return switch (random.nextInt(depth == 0 ? 7 : 10)) {
            case 0, 1 -> pick(CHARACTERS);
            case 2, 3, 4, 5 -> pick(CLASSES);
            case 6 -> pick(ANCHORS);
            default -> pick(OPENINGS) + alternatives(depth - 1) + ")";
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
