package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Settings;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.ParameterContext;
import org.apache.spark.sql.catalyst.parser.ParameterHandler;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.VariableSubstitution;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/** Parses the statements on caches and keys, and hands all other text on as it came. */
public final class CacheParser implements ParserInterface {
    private final SparkSession session;
    /** Iceberg finds its own parser by following the one field of this type. */
    private final ParserInterface delegate;

    public CacheParser(SparkSession session, ParserInterface delegate) {
        this.session = session;
        this.delegate = delegate;
    }

    @Override
    public LogicalPlan parsePlan(String sql) throws ParseException {
        Optional<LogicalPlan> own = own(sql, UnaryOperator.identity());
        return own.isPresent() ? own.get() : Constraints.asKeys(session, delegate.parsePlan(sql));
    }

    @Override
    public LogicalPlan parsePlanWithParameters(String sql, ParameterContext parameters) throws ParseException {
        Optional<LogicalPlan> own = own(
                sql,
                part -> ParameterHandler.substituteParameters(part, parameters)._1());
        return own.isPresent()
                ? own.get()
                : Constraints.asKeys(session, delegate.parsePlanWithParameters(sql, parameters));
    }

    private Optional<LogicalPlan> own(String sql, UnaryOperator<String> bindParameters) throws ParseException {
        String text = sql.contains("${") ? new VariableSubstitution().substitute(sql) : sql;
        return new Grammar(
                        text,
                        bindParameters,
                        new Settings(session.sessionState().conf()))
                .plan();
    }

    @Override
    public LogicalPlan parseQuery(String sql) throws ParseException {
        return delegate.parseQuery(sql);
    }

    @Override
    public Expression parseExpression(String sql) throws ParseException {
        return delegate.parseExpression(sql);
    }

    @Override
    public TableIdentifier parseTableIdentifier(String sql) throws ParseException {
        return delegate.parseTableIdentifier(sql);
    }

    @Override
    public FunctionIdentifier parseFunctionIdentifier(String sql) throws ParseException {
        return delegate.parseFunctionIdentifier(sql);
    }

    @Override
    public Seq<String> parseMultipartIdentifier(String sql) throws ParseException {
        return delegate.parseMultipartIdentifier(sql);
    }

    @Override
    public StructType parseRoutineParam(String sql) throws ParseException {
        return delegate.parseRoutineParam(sql);
    }

    @Override
    public StructType parseTableSchema(String sql) throws ParseException {
        return delegate.parseTableSchema(sql);
    }

    @Override
    public DataType parseDataType(String sql) throws ParseException {
        return delegate.parseDataType(sql);
    }
}
