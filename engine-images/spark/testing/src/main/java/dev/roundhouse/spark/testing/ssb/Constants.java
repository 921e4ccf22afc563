package dev.roundhouse.spark.testing.ssb;

import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Draws other constants for the queries. Ranges keep their width, so a query keeps about as many rows as before. */
public final class Constants {
    private static final int ATTEMPTS = 200;
    private static final int ORDER_MONTHS = 79;
    private static final Pattern YEAR = Pattern.compile("(?<=d_year [<>]?= )\\d+");
    private static final DateTimeFormatter MONTH_NAME = DateTimeFormatter.ofPattern("MMMyyyy", Locale.US);

    private final Random random;
    private final Set<String> used = new HashSet<>();

    public Constants(long seed) {
        random = new Random(seed);
    }

    /** Never as written, and unlike all that it gave before until the query's constants run out. */
    public SsbQuery change(SsbQuery query) {
        String sql = query.sql();
        for (int attempt = 0; sql.equals(query.sql()) || (!used.add(sql) && attempt < ATTEMPTS); attempt++) {
            sql = parts(places("c", places("s", measures(dates(query.sql())))));
        }
        return new SsbQuery(query.name(), sql);
    }

    private String dates(String sql) {
        YearMonth month = YearMonth.of(1992, 1).plusMonths(random.nextInt(ORDER_MONTHS));
        String changed = shifted(sql, YEAR, 1992, 1998);
        changed = replace(changed, "(?<=d_yearmonthnum = )\\d+", _ -> month.getYear() * 100 + month.getMonthValue());
        changed = replace(changed, "(?<=d_yearmonth = ')\\w+", _ -> MONTH_NAME.format(month));
        return replace(changed, "(?<=d_weeknuminyear = )\\d+", _ -> random.nextInt(1, 53));
    }

    private String measures(String sql) {
        String changed = shifted(sql, ends("lo_discount"), 0, 10);
        changed = shifted(changed, ends("lo_quantity"), 1, 50);
        return replace(changed, "(?<=lo_quantity < )\\d+", _ -> random.nextInt(23, 28));
    }

    private String places(String table, String sql) {
        Nation nation = Nation.ALL.get(random.nextInt(Nation.ALL.size()));
        Iterator<Integer> cities = shuffled(0, Nation.CITIES - 1);
        String changed = replace(sql, text(table + "_region"), _ -> nation.region());
        changed = replace(changed, text(table + "_nation"), _ -> nation.name());
        return replace(changed, text(table + "_city"), _ -> nation.cityPrefix() + cities.next());
    }

    private String parts(String sql) {
        Iterator<Integer> manufacturers = shuffled(1, 5);
        String category = "MFGR#" + random.nextInt(1, 6) + random.nextInt(1, 6);
        // Brands compare as text, so eight in a row must share their tens.
        int first = random.nextInt(1, 4) * 10 + random.nextInt(3);
        String changed = replace(sql, text("p_mfgr"), _ -> "MFGR#" + manufacturers.next());
        changed = replace(changed, text("p_category"), _ -> category);
        changed = replace(changed, text("p_brand1"), _ -> category + random.nextInt(1, 41));
        return replace(
                changed,
                "(?<=p_brand1 between )'[^']+' and '[^']+'",
                _ -> "'%s%d' and '%s%d'".formatted(category, first, category, first + 7));
    }

    /** Moves all the numbers by one amount, within their domain. */
    private String shifted(String sql, Pattern numbers, int least, int most) {
        IntSummaryStatistics found = numbers.matcher(sql)
                .results()
                .mapToInt(number -> Integer.parseInt(number.group()))
                .summaryStatistics();
        if (found.getCount() == 0) {
            return sql;
        }
        int shift = random.nextInt(least - found.getMin(), most - found.getMax() + 1);
        return replace(sql, numbers.pattern(), number -> Integer.parseInt(number.group()) + shift);
    }

    private Iterator<Integer> shuffled(int least, int most) {
        List<Integer> numbers =
                new ArrayList<>(IntStream.rangeClosed(least, most).boxed().toList());
        Collections.shuffle(numbers, random);
        return numbers.iterator();
    }

    private static Pattern ends(String column) {
        return Pattern.compile("(?<=" + column + " between (\\d{1,2} and )?)\\d+");
    }

    private static String text(String column) {
        return "(?<=" + column + " ?= ?')[^']+";
    }

    private static String replace(String sql, String pattern, Function<MatchResult, Object> value) {
        return Pattern.compile(pattern).matcher(sql).replaceAll(found -> String.valueOf(value.apply(found)));
    }
}
