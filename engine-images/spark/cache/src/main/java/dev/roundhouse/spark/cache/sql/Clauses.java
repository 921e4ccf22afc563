package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Definition.Refresh;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Layout.Format;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.ParseException;

/** Reads one CACHE TABLE from its name on. Each clause may come once, in any order. */
final class Clauses {
    /** None of these can follow the name in Spark's own CACHE TABLE, as OPTIONS can. */
    private static final List<String> NEW = List.of(
            "REFRESH", "ENABLE", "DISABLE", "USING", "PARTITIONED", "CLUSTERED", "ZORDER", "COMMENT", "TBLPROPERTIES");

    private final Tokens tokens;
    private final Phrases phrases;
    private Traits traits = Traits.DEFAULT;
    private Format format = Layout.DEFAULT.format();
    private Map<String, String> options = Map.of();
    private List<String> partitionedBy = List.of();
    private List<String> clusteredBy = List.of();
    private int buckets;
    private List<String> zOrderBy = List.of();

    Clauses(Tokens tokens, Phrases phrases) {
        this.tokens = tokens;
        this.phrases = phrases;
    }

    static boolean startAt(Tokens tokens, int ahead) {
        return NEW.stream().anyMatch(word -> tokens.at(ahead, word));
    }

    CreateCache create(boolean lazy) throws ParseException {
        boolean ifNotExists = tokens.accept("IF NOT EXISTS");
        List<String> name = phrases.name();
        Set<String> seen = new HashSet<>();
        while (startAt(tokens, 1) || tokens.at("OPTIONS")) {
            Token start = tokens.peek(1);
            String clause = clause();
            if (!seen.add(clause)) {
                throw tokens.error(start, clause + " may be given only once");
            }
        }
        String query = tokens.accept("AS") || atQuery() ? phrases.query() : null;
        if (query == null) {
            tokens.end("AS, REFRESH ON, ENABLE REWRITE, DISABLE REWRITE, USING, OPTIONS, PARTITIONED BY,"
                    + " CLUSTERED BY, ZORDER BY, COMMENT or TBLPROPERTIES");
        }
        Layout layout = new Layout(format, options, partitionedBy, clusteredBy, buckets, zOrderBy);
        return new CreateCache(name, lazy, ifNotExists, traits, layout, query);
    }

    Refresh refresh() throws ParseException {
        tokens.expect("REFRESH ON");
        return tokens.oneOf(Refresh.values(), "DEMAND or COMMIT");
    }

    boolean rewrite() throws ParseException {
        boolean enabled = tokens.accept("ENABLE");
        tokens.expect(enabled ? "REWRITE" : "DISABLE REWRITE");
        return enabled;
    }

    private boolean atQuery() {
        return Stream.of("SELECT", "WITH", "FROM", "TABLE", "VALUES", "(").anyMatch(tokens::at);
    }

    private String clause() throws ParseException {
        if (tokens.at("REFRESH")) {
            traits = traits.withRefresh(refresh());
            return "REFRESH ON";
        }
        if (tokens.at("ENABLE") || tokens.at("DISABLE")) {
            traits = traits.withRewrite(rewrite());
            return "ENABLE or DISABLE REWRITE";
        }
        if (tokens.accept("COMMENT")) {
            traits = traits.withComment(phrases.string());
            return "COMMENT";
        }
        if (tokens.accept("TBLPROPERTIES")) {
            traits = traits.withProperties(phrases.properties());
            return "TBLPROPERTIES";
        }
        if (tokens.accept("USING")) {
            format = tokens.oneOf(Format.values(), "PARQUET, ORC or JSON");
            return "USING";
        }
        if (tokens.accept("OPTIONS")) {
            options = phrases.properties();
            return "OPTIONS";
        }
        if (tokens.accept("PARTITIONED")) {
            partitionedBy = byColumns();
            return "PARTITIONED BY";
        }
        if (tokens.accept("ZORDER")) {
            zOrderBy = byColumns();
            return "ZORDER BY";
        }
        tokens.expect("CLUSTERED");
        clusteredBy = byColumns();
        tokens.expect("INTO");
        buckets = tokens.positiveInteger("a number of buckets");
        tokens.expect("BUCKETS");
        return "CLUSTERED BY";
    }

    private List<String> byColumns() throws ParseException {
        tokens.expect("BY");
        return List.copyOf(phrases.columns());
    }
}
