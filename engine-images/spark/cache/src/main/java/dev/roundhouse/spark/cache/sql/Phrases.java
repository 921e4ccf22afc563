package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Scala;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.spark.sql.catalyst.parser.AstBuilder;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionSpecContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionValContext;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** The parts of statements that Spark's own grammar reads, so that they are written and refused as anywhere in Spark. */
final class Phrases {
    private static final AstBuilder VALUES = new AstBuilder();
    /** Spark binds parameters only in what it can parse as a whole statement. */
    private static final String BEFORE_PARTITION = "SHOW PARTITIONS t ";

    private final Tokens tokens;
    private final UnaryOperator<String> bindParameters;

    Phrases(Tokens tokens, UnaryOperator<String> bindParameters) {
        this.tokens = tokens;
        this.bindParameters = bindParameters;
    }

    List<String> name() throws ParseException {
        return Scala.list(VALUES.visitMultipartIdentifier(literal("a name", SqlBaseParser::multipartIdentifier)));
    }

    List<String> columns() throws ParseException {
        return Scala.list(
                VALUES.visitIdentifierList(literal("names of columns, in brackets", SqlBaseParser::identifierList)));
    }

    String string() throws ParseException {
        return ParserUtils.string(VALUES.visitStringLit(literal("a string", SqlBaseParser::stringLit)));
    }

    Map<String, String> properties() throws ParseException {
        return Map.copyOf(CollectionConverters.asJava(
                VALUES.visitPropertyKeyValues(literal("('key' = 'value', ...)", SqlBaseParser::propertyList))));
    }

    List<String> propertyKeys() throws ParseException {
        return Scala.list(VALUES.visitPropertyKeys(literal("('key', ...)", SqlBaseParser::propertyList)));
    }

    /** With the values of its parameters written in. */
    String query() throws ParseException {
        return bindParameters.apply(ParserUtils.source(tokens.rule("a query", SqlBaseParser::query)));
    }

    Map<String, @Nullable String> partition() throws ParseException {
        String description = "PARTITION (column = value, ...)";
        PartitionSpecContext spec = tokens.rule(description, SqlBaseParser::partitionSpec);
        for (PartitionValContext column : spec.partitionVal()) {
            if (column.constant() == null) {
                throw tokens.error(column.getStop(), "expected " + description);
            }
        }
        String written = ParserUtils.source(spec);
        String bound = bindParameters.apply(BEFORE_PARTITION + written).substring(BEFORE_PARTITION.length());
        if (bound.equals(written)) {
            refuseParameters(description, spec);
        } else {
            spec = new Tokens(bound).rule(description, SqlBaseParser::partitionSpec);
        }
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        CollectionConverters.asJava(VALUES.visitPartitionSpec(spec))
                .forEach((column, value) -> values.put(column, value.get()));
        return values;
    }

    private <T extends ParserRuleContext> T literal(String description, Function<SqlBaseParser, T> rule)
            throws ParseException {
        T phrase = tokens.rule(description, rule);
        refuseParameters(description, phrase);
        return phrase;
    }

    private void refuseParameters(String description, ParseTree phrase) throws ParseException {
        for (ParseTree part : Trees.getDescendants(phrase)) {
            if (part.getPayload() instanceof Token token
                    && (token.getType() == SqlBaseLexer.QUESTION || token.getType() == SqlBaseLexer.COLON)) {
                throw tokens.error(token, "expected " + description + ", not a parameter");
            }
        }
    }
}
