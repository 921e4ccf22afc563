package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Definition.Refresh;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.refresh.Scope;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.command.ExplainCommand;
import org.jspecify.annotations.Nullable;

/** Reads the statements that Spark's grammar lacks, and tells them from Spark's own by their first words. */
final class Grammar {
    private static final String END = "the end of the statement";
    private static final int RECOMMENDATIONS = 10;

    private final Tokens tokens;
    private final Phrases phrases;
    private final Settings settings;

    Grammar(String sql, UnaryOperator<String> bindParameters, Settings settings) {
        this.tokens = new Tokens(sql);
        this.phrases = new Phrases(tokens, bindParameters);
        this.settings = settings;
    }

    /** Empty if the statement is not ours. */
    Optional<LogicalPlan> plan() throws ParseException {
        ExplainMode mode = tokens.accept("EXPLAIN") ? explainMode() : null;
        Statement statement = statement();
        if (statement == null) {
            return Optional.empty();
        }
        tokens.end(END);
        LogicalPlan command = new CacheCommand(statement);
        return Optional.of(mode == null ? command : new ExplainCommand(command, mode));
    }

    private ExplainMode explainMode() {
        for (String mode : List.of("EXTENDED", "FORMATTED", "CODEGEN", "COST")) {
            if (tokens.accept(mode)) {
                return ExplainMode.fromString(mode);
            }
        }
        return ExplainMode.fromString("simple");
    }

    private @Nullable Statement statement() throws ParseException {
        boolean lazy = tokens.accept("CACHE LAZY TABLE");
        if (lazy || tokens.accept("CACHE TABLE")) {
            return tokens.at("IF NOT EXISTS") || Clauses.startAt(tokens, afterOptions(afterName(1)))
                    ? new Clauses(tokens, phrases).create(lazy)
                    : null;
        }
        if (refreshesCache() && tokens.accept("REFRESH CACHE")) {
            return new RefreshCache(phrases.name(), scope());
        }
        if (tokens.accept("ALTER CACHE")) {
            return alter(phrases.name());
        }
        if (tokens.accept("DROP CACHE")) {
            boolean ifExists = tokens.accept("IF EXISTS");
            return new DropCache(phrases.name(), ifExists);
        }
        if (describesCache() && (tokens.accept("DESCRIBE CACHE") || tokens.accept("DESC CACHE"))) {
            return new DescribeCache(phrases.name());
        }
        if (tokens.accept("SHOW CACHES")) {
            return new ShowCaches(tokens.accept("LIKE") || !tokens.endsAt(1) ? phrases.string() : "*");
        }
        if (tokens.accept("SHOW KEYS")) {
            return new ShowKeys(tokens.accept("ON") ? phrases.name() : null);
        }
        if (tokens.accept("RECOMMEND")) {
            tokens.expect("CACHES");
            return new RecommendCaches(tokens.accept("LIMIT") ? tokens.positiveInteger("a number") : RECOMMENDATIONS);
        }
        requireReferredColumns();
        return null;
    }

    /** Spark takes what follows REFRESH for a path, such as cache/2024, unless it has a space in it. */
    private boolean refreshesCache() {
        return tokens.at("REFRESH CACHE")
                && !tokens.endsAt(3)
                && (tokens.peek(3).getStartIndex() > tokens.peek(2).getStopIndex() + 1
                        || tokens.peek(3).getText().startsWith("`"));
    }

    /** Spark's grammar lets them be left out, and its parser then throws a NullPointerException. */
    private void requireReferredColumns() throws ParseException {
        if (!tokens.at("ALTER TABLE") || settings.location().isEmpty()) {
            return;
        }
        int add = afterName(3);
        int key = tokens.at(add, "ADD CONSTRAINT") ? afterName(add + 2) : add + 1;
        if (tokens.at(add, "ADD") && tokens.at(key, "FOREIGN KEY (")) {
            int references = afterBrackets(key + 2);
            int columns = afterName(references + 1);
            if (tokens.at(references, "REFERENCES") && !tokens.at(columns, "(")) {
                throw tokens.error(tokens.peek(columns), "expected the columns that the key refers to, in brackets");
            }
        }
    }

    /** To Spark, DESCRIBE cache x is about a column of a table named cache, and so it stays while caches are off. */
    private boolean describesCache() {
        return tokens.at(2, "CACHE")
                && !tokens.endsAt(3)
                && !tokens.at(3, ".")
                && !tokens.at(3, "PARTITION (")
                && tokens.endsAt(afterName(3))
                && settings.location().isPresent();
    }

    private Scope scope() throws ParseException {
        if (tokens.accept("FULL")) {
            return Scope.FULL;
        }
        if (tokens.at("PARTITION")) {
            return Scope.partition(phrases.partition());
        }
        tokens.end("FULL, PARTITION or " + END);
        return Scope.CHANGED;
    }

    private AlterCache alter(List<String> name) throws ParseException {
        Clauses clauses = new Clauses(tokens, phrases);
        if (tokens.at("REFRESH")) {
            Refresh refresh = clauses.refresh();
            return new AlterCache(name, traits -> traits.withRefresh(refresh));
        }
        if (tokens.at("ENABLE") || tokens.at("DISABLE")) {
            boolean rewrite = clauses.rewrite();
            return new AlterCache(name, traits -> traits.withRewrite(rewrite));
        }
        if (tokens.accept("COMMENT")) {
            String comment = tokens.accept("NULL") ? null : phrases.string();
            return new AlterCache(name, traits -> traits.withComment(comment));
        }
        if (tokens.accept("SET")) {
            tokens.expect("TBLPROPERTIES");
            var added = phrases.properties();
            return new AlterCache(name, traits -> traits.withProperties(added));
        }
        if (tokens.accept("UNSET")) {
            tokens.expect("TBLPROPERTIES");
            boolean ifExists = tokens.accept("IF EXISTS");
            List<String> removed = phrases.propertyKeys();
            return new AlterCache(name, traits -> traits.withoutProperties(removed, ifExists));
        }
        throw tokens.expected(
                "REFRESH ON, ENABLE REWRITE, DISABLE REWRITE, COMMENT, SET TBLPROPERTIES or UNSET TBLPROPERTIES");
    }

    private int afterName(int start) {
        int after = tokens.at(start, "IDENTIFIER (") ? afterBrackets(start + 1) : start + 1;
        while (tokens.at(after, ".")) {
            after = tokens.at(after + 1, "IDENTIFIER (") ? afterBrackets(after + 2) : after + 2;
        }
        return after;
    }

    private int afterOptions(int start) {
        return tokens.at(start, "OPTIONS (") ? afterBrackets(start + 1) : start;
    }

    private int afterBrackets(int start) {
        int place = start;
        int depth = 0;
        do {
            depth += tokens.at(place, "(") ? 1 : tokens.at(place, ")") ? -1 : 0;
            place++;
        } while (depth > 0 && !tokens.endsAt(place));
        return place;
    }
}
