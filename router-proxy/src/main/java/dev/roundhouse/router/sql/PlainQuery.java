package dev.roundhouse.router.sql;

import static dev.roundhouse.router.sql.PlainTokens.require;

import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.rules.StatementFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads everyday queries in one pass, many times faster than Trino's parser. Its grammar is a strict subset of
 * Trino's: it answers only for a text that it has recognised to the end, and leaves all else, errors too, to the parser.
 */
final class PlainQuery {
    private static final int MAX_DEPTH = 20;
    private static final Set<String> UNITS = Set.of("year", "month", "day", "hour", "minute", "second");

    /** With the keywords that are common as names, and that begin no clause. */
    private static final Set<String> NAMES = Set.of(
            PlainTokens.NAME,
            PlainTokens.QUOTED_NAME,
            "count",
            "date",
            "timestamp",
            "year",
            "month",
            "day",
            "hour",
            "data",
            "type");

    private static final Set<String> BARE_ALIASES = Set.of(PlainTokens.NAME, PlainTokens.QUOTED_NAME);
    private static final Set<String> LITERALS =
            Set.of(PlainTokens.STRING, PlainTokens.INTEGER, PlainTokens.DECIMAL, "null", "true", "false");
    private static final Set<String> SET_OPERATORS = Set.of("union", "except", "intersect");
    private static final Set<String> QUANTIFIERS = Set.of("all", "distinct");
    private static final Set<String> OUTER_JOINS = Set.of("left", "right", "full");
    private static final Set<String> DIRECTIONS = Set.of("asc", "desc");
    private static final Set<String> CONNECTIVES = Set.of("and", "or");
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=");
    private static final Set<String> OPERATORS = Set.of("+", "-", "*", "/", "%", "||");
    private static final Set<String> TYPES = Set.of(PlainTokens.NAME, "date", "timestamp", "double");

    /** Trino's parser has rules of its own for their arguments. */
    private static final Set<String> SPECIAL_FUNCTIONS = Set.of("if", "nullif", "try", "format");

    private final PlainTokens tokens;
    private final SqlSession session;
    private final References references;
    private final List<String> withQueries = new ArrayList<>();
    private int depth;

    private PlainQuery(String sql, SqlSession session) {
        tokens = new PlainTokens(sql);
        this.session = session;
        references = new References(session);
    }

    static Optional<StatementFacts> read(String sql, SqlSession session) {
        if (sql.length() > Shape.MAX_CHARACTERS) {
            return Optional.empty();
        }
        try {
            PlainQuery reader = new PlainQuery(sql, session);
            reader.query();
            require(reader.tokens.is(PlainTokens.END));
            return Optional.of(
                    new StatementFacts.Analysed(StatementType.SELECT, false, reader.references.tables(), Set.of()));
        } catch (UnanalysableException e) {
            return Optional.empty();
        }
    }

    private void query() {
        require(++depth <= MAX_DEPTH);
        int outer = withQueries.size();
        if (tokens.accept("with")) {
            do {
                String name = name();
                tokens.expect("as");
                subquery();
                withQueries.add(name);
            } while (tokens.accept(","));
        }
        select();
        while (tokens.acceptAny(SET_OPERATORS)) {
            tokens.acceptAny(QUANTIFIERS);
            select();
        }
        orderBy();
        if (tokens.accept("limit")) {
            tokens.expect(PlainTokens.INTEGER);
        }
        withQueries.subList(outer, withQueries.size()).clear();
        depth--;
    }

    private void subquery() {
        tokens.expect("(");
        query();
        tokens.expect(")");
    }

    private void select() {
        tokens.expect("select");
        tokens.accept("distinct");
        do {
            if (!tokens.accept("*")) {
                expression();
                alias();
            }
        } while (tokens.accept(","));
        if (tokens.accept("from")) {
            do {
                joins();
            } while (tokens.accept(","));
        }
        if (tokens.accept("where")) {
            expression();
        }
        if (tokens.accept("group")) {
            tokens.expect("by");
            expressions();
        }
        if (tokens.accept("having")) {
            expression();
        }
    }

    private void joins() {
        relation();
        while (true) {
            if (tokens.acceptAny(OUTER_JOINS)) {
                tokens.accept("outer");
            } else if (!tokens.accept("inner") && !tokens.is("join")) {
                return;
            }
            tokens.expect("join");
            relation();
            tokens.expect("on");
            expression();
        }
    }

    private void relation() {
        if (tokens.is("(")) {
            subquery();
        } else {
            List<String> parts = new ArrayList<>(3);
            do {
                parts.add(name());
            } while (tokens.accept("."));
            if (parts.size() > 1 || !withQueries.contains(parts.getFirst())) {
                references.add(Names.table(parts, session));
            }
        }
        alias();
    }

    private void alias() {
        if (tokens.accept("as")) {
            name();
        } else {
            tokens.acceptAny(BARE_ALIASES);
        }
    }

    private void orderBy() {
        if (tokens.accept("order")) {
            tokens.expect("by");
            do {
                expression();
                tokens.acceptAny(DIRECTIONS);
            } while (tokens.accept(","));
        }
    }

    private int expressions() {
        int count = 0;
        do {
            expression();
            count++;
        } while (tokens.accept(","));
        return count;
    }

    private void expression() {
        require(++depth <= MAX_DEPTH);
        do {
            tokens.accept("not");
            value();
            predicate();
        } while (tokens.acceptAny(CONNECTIVES));
        depth--;
    }

    private void predicate() {
        if (tokens.acceptAny(COMPARISONS)) {
            value();
            return;
        }
        if (tokens.accept("is")) {
            tokens.accept("not");
            tokens.expect("null");
            return;
        }
        boolean negated = tokens.accept("not");
        if (tokens.accept("between")) {
            value();
            tokens.expect("and");
            value();
        } else if (tokens.accept("like")) {
            value();
        } else if (tokens.accept("in")) {
            brackets();
        } else {
            require(!negated);
        }
    }

    private void value() {
        do {
            tokens.accept("-");
            operand();
        } while (tokens.acceptAny(OPERATORS));
    }

    private void operand() {
        if (NAMES.contains(tokens.kind())) {
            named();
        } else if (tokens.is("(")) {
            brackets();
        } else if (tokens.accept("case")) {
            cases();
        } else if (tokens.accept("exists")) {
            subquery();
        } else if (tokens.accept("interval")) {
            tokens.expect(PlainTokens.STRING);
            require(tokens.acceptAny(UNITS));
        } else if (tokens.accept("cast")) {
            tokens.expect("(");
            expression();
            tokens.expect("as");
            require(tokens.acceptAny(TYPES));
            tokens.expect(")");
        } else {
            require(tokens.acceptAny(LITERALS));
        }
    }

    private void brackets() {
        tokens.expect("(");
        if (tokens.is("select") || tokens.is("with")) {
            query();
        } else {
            expressions();
        }
        tokens.expect(")");
    }

    private void cases() {
        if (!tokens.is("when")) {
            expression();
        }
        do {
            tokens.expect("when");
            expression();
            tokens.expect("then");
            expression();
        } while (tokens.is("when"));
        if (tokens.accept("else")) {
            expression();
        }
        tokens.expect("end");
    }

    private void named() {
        boolean typesLiteral = tokens.is("date") || tokens.is("timestamp");
        String name = name();
        if (tokens.accept("(")) {
            call(name);
        } else if (!(typesLiteral && tokens.accept(PlainTokens.STRING))) {
            while (tokens.accept(".")) {
                name();
            }
        }
    }

    private void call(String function) {
        require(!SPECIAL_FUNCTIONS.contains(function) && function.chars().allMatch(character -> character < 128));
        if (function.equals("coalesce")) {
            require(expressions() > 1);
            tokens.expect(")");
            return;
        }
        if (!tokens.accept("*") && !tokens.is(")")) {
            tokens.accept("distinct");
            expressions();
        }
        tokens.expect(")");
        if (tokens.accept("over")) {
            tokens.expect("(");
            if (tokens.accept("partition")) {
                tokens.expect("by");
                expressions();
            }
            orderBy();
            tokens.expect(")");
        }
    }

    private String name() {
        require(NAMES.contains(tokens.kind()));
        return tokens.take();
    }
}
