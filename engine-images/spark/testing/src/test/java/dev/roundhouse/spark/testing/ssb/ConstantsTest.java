package dev.roundhouse.spark.testing.ssb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConstantsTest {
    private static final Pattern CONSTANT = Pattern.compile("'[^']+'|\\b\\d+\\b");

    @Test
    void everyConstantChangesAndNothingElseDoes() throws IOException {
        Constants constants = new Constants(1);
        for (SsbQuery query : SsbQuery.all()) {
            List<String> drawn = Stream.generate(() -> constants.change(query).sql())
                    .limit(30)
                    .toList();
            assertThat(drawn).doesNotHaveDuplicates().doesNotContain(query.sql());
            assertThat(drawn).map(ConstantsTest::frame).containsOnly(frame(query.sql()));
            for (int i = 0; i < constants(query.sql()).size(); i++) {
                int position = i;
                assertThat(drawn.stream()
                                .map(sql -> constants(sql).get(position))
                                .distinct())
                        .as("constant %d of %s", position, query.name())
                        .hasSizeGreaterThan(1);
            }
        }
    }

    @Test
    void aRangeKeepsItsWidthAndStaysInItsDomain() {
        Constants constants = new Constants(1);
        SsbQuery query = new SsbQuery("range", "lo_quantity between 2 and 49");
        assertThat(Stream.generate(() -> constants.change(query).sql()).limit(5))
                .containsOnly("lo_quantity between 1 and 48", "lo_quantity between 3 and 50");
    }

    private static String frame(String sql) {
        return CONSTANT.matcher(sql).replaceAll("?");
    }

    private static List<String> constants(String sql) {
        return CONSTANT.matcher(sql).results().map(MatchResult::group).toList();
    }
}
