package dev.roundhouse.router.sql;

import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.rules.StatementFacts;
import dev.roundhouse.router.rules.TableName;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A guess at the facts of a statement that Trino's parser can't read. It only serves to choose among Spark's groups,
 * where Spark's own facts then decide.
 */
public final class SparkGuess {
    private static final Set<TableName> ANY_TABLE = Set.of(new TableName(null, null, null));
    private static final Pattern IMMEDIATE =
            Pattern.compile("\\s*+execute\\s++immediate\\s*+'", Pattern.CASE_INSENSITIVE);
    private static final Pattern CHANGE = Pattern.compile(
            "\\b(?:insert\\s++(?:into|overwrite)|merge\\s++(?:into|with)|delete\\s++from|update\\s++\\S{1,512}+\\s++set)\\b",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern AS_QUERY =
            Pattern.compile("\\bas[\\s(]++(?:select|with|values|table|from)\\b", Pattern.CASE_INSENSITIVE);
    private static final Pattern TABLE = Pattern.compile(
            "\\s*+(?:create\\s++(?:or\\s++replace\\s++|external\\s++)?|replace\\s++)table\\b",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern REFRESH_CACHE = Pattern.compile("\\brefresh\\s++cache\\s", Pattern.CASE_INSENSITIVE);

    private SparkGuess() {}

    /** It may parse, so it is not for an I/O thread. */
    public static StatementFacts.Analysed of(TrinoStatements parser, String sql, SqlSession session) {
        String text = executed(sql, session);
        if (text.contains("`")
                && parser.analyse(text.replace('`', '"'), session) instanceof StatementFacts.Analysed requoted) {
            return requoted;
        }
        StatementType type = type(text);
        boolean writes = switch (type) {
            case SELECT, EXPLAIN, DESCRIBE, SESSION -> false;
            default -> true;
        };
        return new StatementFacts.Analysed(
                type, writes, type == StatementType.SESSION ? Set.of() : ANY_TABLE, Set.of());
    }

    private static String executed(String sql, SqlSession session) {
        Matcher immediate = IMMEDIATE.matcher(sql);
        return immediate.lookingAt()
                ? sql.substring(immediate.end())
                : PreparedStatements.executedBy(sql, session).orElse(sql);
    }

    private static StatementType type(String sql) {
        if (Keywords.mayBeginWith(sql, "with", "from")) {
            Matcher change = CHANGE.matcher(sql);
            if (change.find()) {
                return byFirstWord(change.group());
            }
        }
        if (Keywords.mayBeginWith(sql, "load", "cache")
                || (Keywords.mayBeginWith(sql, "refresh")
                        && REFRESH_CACHE.matcher(sql).find())
                || (TABLE.matcher(sql).lookingAt() && AS_QUERY.matcher(sql).find())) {
            return StatementType.INSERT;
        }
        if (Keywords.mayBeginWith(
                sql, "create", "replace", "alter", "drop", "truncate", "comment", "msck", "repair", "add", "begin")) {
            return StatementType.DATA_DEFINITION;
        }
        if (Keywords.mayBeginWith(sql, "show", "desc")) {
            return StatementType.DESCRIBE;
        }
        if (Keywords.mayBeginWith(sql, "use", "set", "reset", "prepare", "deallocate", "refresh")) {
            return StatementType.SESSION;
        }
        return byFirstWord(sql);
    }

    private static StatementType byFirstWord(String sql) {
        return Stream.of(StatementType.values())
                .filter(type -> Keywords.mayBeginWith(sql, type.name()))
                .findFirst()
                .orElse(StatementType.SELECT);
    }
}
