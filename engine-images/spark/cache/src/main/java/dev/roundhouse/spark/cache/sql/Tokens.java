package dev.roundhouse.spark.cache.sql;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.spark.cache.model.Scala;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.AbstractParser;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SparkParserErrorStrategy;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.errors.QueryParsingErrors;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A place in a statement, as Spark's lexer reads it. Only as much is lexed as is looked at. */
final class Tokens {
    private static final String SYNTAX_ERROR = "PARSE_SYNTAX_ERROR";

    private final String sql;
    private final SqlBaseLexer lexer;
    private final CommonTokenStream stream;
    private @Nullable SqlBaseParser parser;

    Tokens(String sql) {
        this.sql = sql;
        lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(sql)));
        lexer.removeErrorListeners();
        stream = new CommonTokenStream(lexer);
    }

    /** The next is 1. */
    Token peek(int ahead) {
        return stream.LT(ahead);
    }

    /** Words go by their text, since some are no keywords of Spark's. Quotes are part of a token's text. */
    boolean at(int ahead, String phrase) {
        int place = ahead;
        for (String word : phrase.split(" ", -1)) {
            if (!peek(place++).getText().equalsIgnoreCase(word)) {
                return false;
            }
        }
        return true;
    }

    boolean at(String phrase) {
        return at(1, phrase);
    }

    boolean accept(String phrase) {
        if (!at(phrase)) {
            return false;
        }
        for (int words = phrase.split(" ", -1).length; words > 0; words--) {
            stream.consume();
        }
        return true;
    }

    void expect(String phrase) throws ParseException {
        for (String word : phrase.split(" ", -1)) {
            if (!accept(word)) {
                throw expected(word);
            }
        }
    }

    <T extends Enum<T>> T oneOf(T[] choices, String description) throws ParseException {
        for (T choice : choices) {
            if (accept(choice.name())) {
                return choice;
            }
        }
        throw expected(description);
    }

    int positiveInteger(String description) throws ParseException {
        Token token = peek(1);
        if (token.getType() != SqlBaseLexer.INTEGER_VALUE || !token.getText().matches("0*[1-9]\\d{0,8}")) {
            throw expected(description + ", from 1 to 999999999");
        }
        stream.consume();
        return Integer.parseInt(token.getText());
    }

    boolean endsAt(int ahead) {
        int place = ahead;
        while (at(place, ";")) {
            place++;
        }
        return peek(place).getType() == Token.EOF;
    }

    /** @param description of all that could have come here */
    void end(String description) throws ParseException {
        if (!endsAt(1)) {
            throw expected(description);
        }
        if (lexer.has_unclosed_bracketed_comment) {
            Origin start = ParserUtils.position(stream.get(stream.size() - 2));
            throw (ParseException) QueryParsingErrors.unclosedBracketedCommentError(sql, start, start);
        }
    }

    /** Reads on by one rule of Spark's grammar. */
    <T extends ParserRuleContext> T rule(String description, Function<SqlBaseParser, T> rule) throws ParseException {
        try {
            return rule.apply(parser());
        } catch (Exception e) {
            if (!(e instanceof ParseException failure)) {
                throw e;
            }
            if (!failure.getCondition().equals(SYNTAX_ERROR)) {
                throw failure.withCommand(sql);
            }
            String near = requireNonNull(failure.getMessageParameters().get("error"));
            throw error(failure.start(), near, "expected " + description);
        }
    }

    ParseException expected(String description) {
        return error(peek(1), "expected " + description);
    }

    ParseException error(Token token, String problem) {
        String near = token.getType() == Token.EOF ? "end of input" : "'" + token.getText() + "'";
        return error(ParserUtils.position(token), near, problem);
    }

    private ParseException error(Origin start, String near, String problem) {
        return new ParseException(
                Option.apply(sql),
                start,
                SYNTAX_ERROR,
                scala.collection.immutable.Map.from(Scala.seq(
                        List.of(new scala.Tuple2<>("error", near), new scala.Tuple2<>("hint", ": " + problem)))));
    }

    private SqlBaseParser parser() {
        if (parser == null) {
            parser = new SqlBaseParser(stream);
            AbstractParser.configureParser(parser, sql, stream, SQLConf.get());
            parser.setErrorHandler(new SparkParserErrorStrategy());
        }
        return parser;
    }
}
