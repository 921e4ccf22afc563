package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Spark writes a filter's numbers into the code that it generates, so each new constant costs a compilation and then
 * runs cold. Over a small scan of a cache that is most of the query's time. This passes them as data instead.
 */
public final class SharedCode extends ColumnarRule {
    @Override
    public Rule<SparkPlan> postColumnarTransitions() {
        return new Rule<>() {
            @Override
            public SparkPlan apply(SparkPlan plan) {
                return share(plan);
            }
        };
    }

    private static SparkPlan share(SparkPlan plan) {
        if (plan instanceof FilterExec filter && readsCache(filter.child())) {
            FilterExec shared = new FilterExec(withConstants(filter.condition()), filter.child());
            shared.copyTagsFrom(filter);
            return shared;
        }
        return plan.mapChildren(SharedCode::share);
    }

    private static boolean readsCache(SparkPlan plan) {
        SparkPlan below = plan instanceof ColumnarToRowExec rows ? rows.child() : plan;
        return below instanceof FileSourceScanExec scan
                && (scan.relation().fileFormat() instanceof QuickParquetFormat
                        || scan.relation().fileFormat() instanceof PlainTypesFormat);
    }

    private static Expression withConstants(Expression condition) {
        if (condition instanceof And || condition instanceof Or || condition instanceof Not) {
            return condition.mapChildren(SharedCode::withConstants);
        }
        if (condition instanceof BinaryComparison || condition instanceof In) {
            return condition.mapChildren(operand -> operand instanceof Literal literal
                            && literal.value() != null
                            && CodeGenerator.isPrimitiveType(literal.dataType())
                    ? new Constant(literal)
                    : operand);
        }
        return condition;
    }

    /** Java can't extend LeafExpression. */
    public static final class Constant extends Expression implements Serializable {
        private final Literal literal;

        public Constant(Literal literal) {
            this.literal = literal;
        }

        @Override
        public ExprCode doGenCode(CodegenContext context, ExprCode unused) {
            String type = CodeGenerator.javaType(dataType());
            String boxed = context.addReferenceObj("constant", literal.value(), CodeGenerator.boxedType(dataType()));
            String field = context.addMutableState(
                    type, "constant", name -> name + " = " + boxed + "." + type + "Value();", true, true);
            return ExprCode.forNonNullValue(JavaCode.global(field, dataType()));
        }

        @Override
        public Object eval(InternalRow row) {
            return literal.value();
        }

        @Override
        public DataType dataType() {
            return literal.dataType();
        }

        @Override
        public boolean nullable() {
            return false;
        }

        @Override
        public String sql() {
            return literal.sql();
        }

        @Override
        public String toString() {
            return literal.toString();
        }

        @Override
        public Seq<Expression> children() {
            return Scala.seq(List.of());
        }

        @Override
        public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
            return this;
        }

        @Override
        public int productArity() {
            return 1;
        }

        @Override
        public Object productElement(int index) {
            return literal;
        }

        @Override
        public boolean canEqual(Object other) {
            return other instanceof Constant;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Constant constant && literal.equals(constant.literal);
        }

        @Override
        public int hashCode() {
            return literal.hashCode();
        }
    }
}
