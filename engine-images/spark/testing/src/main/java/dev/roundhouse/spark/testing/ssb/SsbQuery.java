package dev.roundhouse.spark.testing.ssb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of the 13 queries, with a name such as 2.1. */
public record SsbQuery(String name, String sql) {
    private static final List<String> NAMES =
            List.of("1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1", "3.2", "3.3", "3.4", "4.1", "4.2", "4.3");
    private static final Pattern ORDER_BY = Pattern.compile("order by (.*)");

    /** Every query sorts by columns of its result, or has one row. */
    public List<String> sortColumns() {
        return ORDER_BY.matcher(sql)
                .results()
                .flatMap(orderBy -> Stream.of(orderBy.group(1).split(", ")))
                .map(key -> key.replaceFirst(" .*", ""))
                .toList();
    }

    /** As they are written in Spark's tests jar, from which the build copies them. */
    public static List<SsbQuery> all() throws IOException {
        List<SsbQuery> queries = new ArrayList<>();
        for (String name : NAMES) {
            queries.add(new SsbQuery(name, Resources.toString(Resources.getResource("ssb/" + name + ".sql"), UTF_8)));
        }
        return List.copyOf(queries);
    }
}
