package dev.roundhouse.spark.cache.agreement;

import static dev.roundhouse.spark.cache.agreement.Type.BOOLEAN;
import static dev.roundhouse.spark.cache.agreement.Type.DATE;
import static dev.roundhouse.spark.cache.agreement.Type.DOUBLE;
import static dev.roundhouse.spark.cache.agreement.Type.HUGE;
import static dev.roundhouse.spark.cache.agreement.Type.INT;
import static dev.roundhouse.spark.cache.agreement.Type.MONEY;
import static dev.roundhouse.spark.cache.agreement.Type.STRING;
import static dev.roundhouse.spark.cache.agreement.Type.TIMESTAMP;
import static dev.roundhouse.spark.cache.agreement.Type.WIDE;

import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes expressions, filters and measures of given terms. None depends on the order of rows. */
record Terms(Dice dice) {
    static final Term COUNT = new Term("count(*)", INT);
    private static final Pattern PLAIN_CALL = Pattern.compile("(sum|avg|min|max|count)\\(([\\w.]+)\\)");

    /** A condition that is mostly about one term, so that another one about the same term is narrower or wider. */
    record Filter(Term term, String sql) {}

    Term plainOrComputed(List<Term> terms) {
        return dice.oneIn(4) ? computed(dice.pick(terms), terms) : dice.pick(terms);
    }

    Term computed(Term term, List<Term> others) {
        Type type = term.type();
        Term other = prefer(others, candidate -> candidate.type() == type && !candidate.mayFail(), term);
        if (dice.oneIn(4)) {
            return dice.any(
                    term.in("coalesce($, " + dice.pick(type.values) + ")", type),
                    term.in("coalesce($, " + other.sql() + ")", type),
                    term.in("($ IS NULL)", BOOLEAN),
                    term.in("CASE WHEN " + condition(term) + " THEN 1 ELSE 0 END", INT));
        }
        return switch (type) {
            case ID, LONG_ID, INT ->
                dice.any(
                        term.in("($ % 2)", INT),
                        term.in("($ + 1)", INT),
                        term.in("($ * " + other.sql() + ")", INT),
                        term.in("($ - " + other.sql() + ")", INT),
                        term.in("CAST($ AS STRING)", STRING),
                        term.in("(6 div $)", INT).failing());
            case HUGE ->
                dice.any(term.in("($ % 3)", INT), term.in("($ * 4)", HUGE).failing());
            case MONEY ->
                dice.any(
                        term.in("($ * " + other.sql() + ")", MONEY),
                        term.in("round($)", MONEY),
                        term.in("($ / 3)", MONEY),
                        term.in("CAST($ AS DECIMAL(4, 1))", MONEY).failing());
            case WIDE -> dice.any(term.in("($ + 1)", WIDE), term.in("($ > 2)", BOOLEAN));
            case CODE, STRING ->
                dice.any(
                        term.in("upper($)", STRING),
                        term.in("length($)", INT),
                        term.in("concat($, " + other.sql() + ")", STRING),
                        term.in("substr($, 1, 1)", STRING),
                        term.in("CAST($ AS INT)", INT).failing());
            case DAY, DATE ->
                dice.any(
                        term.in("(year($) - 2023)", INT),
                        term.in("month($)", INT),
                        term.in("trunc($, 'MM')", DATE),
                        term.in("CAST($ AS TIMESTAMP)", TIMESTAMP));
            case TIMESTAMP ->
                dice.any(
                        term.in("to_date($)", DATE),
                        term.in("hour($)", INT),
                        term.in("date_trunc('DAY', $)", TIMESTAMP),
                        term.in("CAST($ AS STRING)", STRING));
            case BOOLEAN -> dice.any(term.in("(NOT $)", BOOLEAN), term.in("CAST($ AS INT)", INT));
            case DOUBLE ->
                dice.any(
                        term.in("($ * 2)", DOUBLE), term.in("CAST($ AS STRING)", STRING), term.in("isnan($)", BOOLEAN));
        };
    }

    /** One at most: none if all the terms may fail. */
    List<Filter> filter(List<Term> terms) {
        List<Term> safe = terms.stream().filter(term -> !term.mayFail()).toList();
        if (safe.isEmpty()) {
            return List.of();
        }
        Term term = dice.pick(safe);
        Term other = prefer(safe, candidate -> candidate.type() == term.type() && !candidate.equals(term), term);
        String sql = switch (dice.between(0, 11)) {
            case 0, 1 -> "(%s OR %s)".formatted(condition(term), condition(dice.pick(safe)));
            case 2 -> "NOT (%s AND %s)".formatted(condition(term), condition(dice.pick(safe)));
            case 3 -> term.sql() + dice.any(" = ", " <=> ", " <= ", " <> ") + other.sql();
            default -> condition(term);
        };
        return List.of(new Filter(term, sql));
    }

    String condition(Term term) {
        String value = term.type().constant(dice);
        String second = dice.pick(term.type().values);
        String third = dice.pick(term.type().values);
        String form = switch (dice.between(0, 13)) {
            case 0, 1, 2, 3 -> "$" + dice.any(" < ", " <= ", " > ", " >= ") + value;
            case 4 -> value + dice.any(" < ", " <= ", " > ", " >= ") + "$";
            case 5 -> "$" + dice.any(" = ", " <=> ") + value;
            case 6 -> dice.any("$ <> " + value, "NOT ($ <=> " + value + ")", "NOT ($ < " + value + ")");
            case 7, 8 -> "$ IN (%s, %s, %s)".formatted(second, third, dice.any(value, value, "NULL"));
            case 9 -> "$ NOT IN (%s, %s)".formatted(second, dice.any(third, third, third, "NULL"));
            case 10 ->
                "$ %sBETWEEN %s AND %s"
                        .formatted(
                                dice.any("", "", "NOT "),
                                second,
                                term.type().values.getLast());
            case 11 -> dice.any("$ IS NULL", "$ IS NOT NULL", "$ IS NOT NULL");
            case 12 -> "($ IS NULL OR $ >= " + value + ")";
            default ->
                switch (term.type()) {
                    case STRING, CODE -> "$ LIKE " + dice.any("'a%'", "'k%'", "'_'", "'%1%'");
                    case INT -> "$ <> 0 AND 6 div $ > 1";
                    case BOOLEAN -> dice.any("$", "$ IS NOT TRUE");
                    default -> "$ IS NOT NULL";
                };
        };
        return form.replace("$", term.sql());
    }

    /** Another filter on the same term. Half of them differ from this one only at an edge. */
    Filter near(Filter filter) {
        List<String> swap = dice.shuffled(List.of(" < ", " <= ", " > ", " >= ", " = ", " <=> ", " <> "));
        String edge = swap.stream()
                .filter(operator ->
                        filter.sql().contains(operator) && !filter.sql().contains(" div "))
                .findFirst()
                .map(operator -> filter.sql()
                        .replaceFirst(
                                Pattern.quote(operator),
                                switch (operator) {
                                    case " < " -> " <= ";
                                    case " <= " -> dice.any(" < ", " = ");
                                    case " > " -> " >= ";
                                    case " >= " -> dice.any(" > ", " = ");
                                    case " = " -> dice.any(" <=> ", " >= ");
                                    default -> dice.any(" = ", " > ");
                                }))
                .orElseGet(() -> condition(filter.term()));
        return new Filter(filter.term(), dice.oneIn(2) ? edge : condition(filter.term()));
    }

    Term measure(List<Term> terms) {
        Term any = plainOrComputed(terms);
        Term number = prefer(terms, term -> term.type().isNumber(), new Term("1", INT));
        Term computed = computed(number, terms);
        number = dice.oneIn(4) && computed.type().isNumber() ? computed : number;
        String only = dice.oneIn(6)
                ? filter(terms).stream()
                        .map(filter -> " FILTER (WHERE " + filter.sql() + ")")
                        .findAny()
                        .orElse("")
                : "";
        return switch (dice.between(0, 13)) {
            case 0, 1 -> new Term("count(*)" + only, INT);
            case 2 -> any.in("count($)" + only, INT);
            case 3, 4, 5 -> total(number, "sum($)" + only);
            case 6, 7, 8 -> mean(number, "avg($)" + only);
            case 9, 10 -> extreme(any, only);
            case 11 -> distinct(any);
            case 12 ->
                dice.any(
                        total(number, "try_sum($)"),
                        mean(number, "try_avg($)"),
                        total(number, "coalesce(sum($), 0)"),
                        total(number, "try_divide(sum($), count(*))"));
            default ->
                dice.any(
                        any.in("count_if(" + condition(any) + ")", INT),
                        any.in(dice.any("bool_and(", "bool_or(") + condition(any) + ")", BOOLEAN),
                        any.in("count($, " + number.sql() + ")", INT));
        };
    }

    /** Each plain aggregate again, of a value that depends on a key. */
    List<Term> branches(List<Term> measures, List<Term> keys) {
        List<Term> branched = new ArrayList<>();
        for (Term measure : measures) {
            Matcher call = PLAIN_CALL.matcher(measure.sql());
            for (Filter filter : call.matches() ? filter(keys) : List.<Filter>of()) {
                String value = call.group(2);
                String otherwise = Set.of("sum", "avg").contains(call.group(1))
                        ? dice.any("0", "NULL", "coalesce(" + value + ", 0)")
                        : "NULL";
                branched.add(measure.in(
                        "%s(CASE WHEN %s THEN %s ELSE %s END)".formatted(call.group(1), filter.sql(), value, otherwise),
                        measure.type()));
            }
        }
        return branched;
    }

    Term distinct(Term term) {
        return term.type().isNumber() && dice.oneIn(2)
                ? dice.any(total(term, "sum(DISTINCT $)"), mean(term, "avg(DISTINCT $)"))
                : term.in("count(DISTINCT $)", INT);
    }

    /** Of the two zeros, Spark takes the one that it meets first. Adding a zero makes them one. */
    private Term extreme(Term term, String only) {
        String call = dice.any("min($)", "max($)") + only;
        return term.in(term.type() == DOUBLE ? "(" + call + " + 0)" : call, term.type());
    }

    private static Term total(Term term, String form) {
        Term total = term.in(form, term.type());
        return term.type() == HUGE || term.type() == WIDE ? total.failing() : total;
    }

    /** Spark averages whole numbers as doubles, so the mean of huge ones depends on their order. */
    private static Term mean(Term term, String form) {
        Term exact = term.type() == HUGE ? term.in("CAST($ AS DECIMAL(20, 0))", WIDE) : term;
        return total(exact, form).in("$", exact.type().isWhole() ? MONEY : exact.type());
    }

    private Term prefer(List<Term> terms, Predicate<Term> wanted, Term otherwise) {
        List<Term> found = terms.stream().filter(wanted).toList();
        return found.isEmpty() ? otherwise : dice.pick(found);
    }
}
