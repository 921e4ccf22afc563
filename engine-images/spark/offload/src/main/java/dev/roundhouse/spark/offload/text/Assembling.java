package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.EMPTY;
import static dev.roundhouse.spark.offload.text.Strings.atLeast;
import static dev.roundhouse.spark.offload.text.Strings.bytes;
import static dev.roundhouse.spark.offload.text.Strings.concatenated;
import static dev.roundhouse.spark.offload.text.Strings.holds;
import static dev.roundhouse.spark.offload.text.Strings.ifFilled;
import static dev.roundhouse.spark.offload.text.Strings.joined;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.literalText;
import static dev.roundhouse.spark.offload.text.Strings.replace;
import static dev.roundhouse.spark.offload.text.Strings.unlessNull;
import static dev.roundhouse.spark.offload.text.Strings.withArguments;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BinaryPad;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.ConcatWs;
import org.apache.spark.sql.catalyst.expressions.Elt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FormatString;
import org.apache.spark.sql.catalyst.expressions.Reverse;
import org.apache.spark.sql.catalyst.expressions.StringLPad;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.StringRepeat;
import org.apache.spark.sql.catalyst.expressions.StringReplace;
import org.apache.spark.sql.catalyst.expressions.StringSpace;
import org.apache.spark.sql.catalyst.expressions.StringTranslate;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.CharVarcharCodegenUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;

final class Assembling {
    /** Trino takes 127 arguments at most. */
    private static final int MAX_PARTS = 120;

    private static final String MANY_PARTS = "More than " + MAX_PARTS + " arguments.";

    private static final Pattern FORMAT_PART = Pattern.compile("(?s)%.?|[^%]+");

    static final Family FAMILY = new Family("Building text")
            .function(Concat.class, "`concat` and `||`, of text, bytes or arrays", Assembling::concat)
            .limits(MANY_PARTS)
            .function(ConcatWs.class, "`concat_ws`", Assembling::concatWs)
            .limits(MANY_PARTS)
            .function(FormatString.class, "`format_string`, `printf`", Assembling::format)
            .limits("A format that varies, or has more than `%s`, `%d` and `%%`. Arguments other than text, numbers"
                    + " and booleans. Gives up as the cast from `DOUBLE` to `STRING` does.")
            .function(Elt.class, "`elt`", Assembling::elt)
            .function(Reverse.class, "`reverse`, of text or an array", (node, scope) -> {
                Sql value = scope.of(node.child());
                return call("reverse", value.type(), value);
            })
            .function(StringRepeat.class, "`repeat`", Assembling::repeat)
            .function(StringSpace.class, "`space`", (node, scope) -> spaces(scope.of(node.child())))
            .function(StringLPad.class, "`lpad`", (node, scope) -> pad(node, true, scope))
            .function(StringRPad.class, "`rpad`", (node, scope) -> pad(node, false, scope))
            .function(
                    BinaryPad.class,
                    "`lpad` and `rpad` of bytes",
                    (node, scope) -> pad(node, node.funcName().equals("lpad"), scope))
            .function(StaticInvoke.class, "The padding of a `CHAR(n)` column", Assembling::charPadding)
            .function(
                    StringReplace.class,
                    "`replace`",
                    (node, scope) -> withArguments(
                            node,
                            scope,
                            values -> ifFilled(
                                    values.get(1),
                                    replace(values.get(0), values.get(1), values.get(2)),
                                    unlessNull(values, values.get(0)))))
            .function(StringTranslate.class, "`translate`", Assembling::translate)
            .limits("Gives up if the replacements hold U+0000.");

    private Assembling() {}

    private static Sql concat(Concat node, Scope scope) {
        List<Sql> parts = limited(node, flattened(node).map(scope::of).toList());
        if (parts.isEmpty()) {
            return EMPTY;
        }
        return parts.size() > 1 && node.dataType() instanceof ArrayType
                ? call("concat", parts.get(0).type(), parts)
                : concatenated(parts, scope);
    }

    private static Stream<Expression> flattened(Expression part) {
        return part instanceof Concat concat
                ? asJava(concat.children()).stream().flatMap(Assembling::flattened)
                : Stream.of(part);
    }

    private static List<Sql> limited(Expression node, List<Sql> parts) {
        if (parts.size() > MAX_PARTS) {
            throw Untranslatable.function(node.prettyName(), "more than " + MAX_PARTS + " arguments");
        }
        return parts;
    }

    private static Sql concatWs(ConcatWs node, Scope scope) {
        List<Sql> arguments = limited(node, scope.of(node.children()));
        List<Sql> parts = arguments.subList(1, arguments.size());
        if (parts.stream().allMatch(part -> part.type().equals(VARCHAR))) {
            return joined(array(VARCHAR, parts), arguments.get(0));
        }
        List<Sql> arrays = parts.stream()
                .map(part -> part.type().equals(VARCHAR) ? array(VARCHAR, List.of(part)) : part)
                .toList();
        return joined(call("flatten", Strings.TEXTS, array(Strings.TEXTS, arrays)), arguments.get(0));
    }

    /** Trino's own format writes digits in the session's language. */
    private static Sql format(FormatString node, Scope scope) {
        Deque<Expression> arguments = new ArrayDeque<>(asJava(node.children()));
        String format = scope.constant(arguments.pop(), node)
                .map(known -> Literals.text((UTF8String) known))
                .orElseThrow(() -> Untranslatable.function(node.prettyName(), "a null format"));
        List<Sql> parts = new ArrayList<>();
        for (Matcher matcher = FORMAT_PART.matcher(format); matcher.find(); ) {
            String part = matcher.group();
            if (!part.startsWith("%") || part.equals("%%")) {
                parts.add(text(part.replace("%%", "%")));
            } else if (!arguments.isEmpty() && prints(part, arguments.element().dataType())) {
                Expression argument = arguments.pop();
                Sql printed = Printing.printed(scope.of(argument), argument.dataType(), scope);
                parts.add(coalesce(Strings.repaired(printed), text("null")));
            } else {
                throw Untranslatable.function(node.prettyName(), "this format for these arguments");
            }
        }
        if (!arguments.isEmpty()) {
            throw Untranslatable.function(node.prettyName(), "an argument that the format leaves out");
        }
        return joined(array(VARCHAR, limited(node, parts)), EMPTY);
    }

    private static boolean prints(String specifier, DataType type) {
        return specifier.equals("%d")
                ? type instanceof IntegralType
                : specifier.equals("%s")
                        && (type instanceof StringType || type instanceof NumericType || type instanceof BooleanType);
    }

    private static Sql elt(Elt node, Scope scope) {
        List<Sql> arguments = scope.of(node.children());
        Type type = Types.of(node.dataType());
        return scope.let(
                arguments.get(0),
                index -> new Sql.Case(
                        IntStream.range(1, arguments.size())
                                .mapToObj(choice -> new Sql.When(index.eq(integer(choice)), arguments.get(choice)))
                                .toList(),
                        node.failOnError()
                                ? when(index.isNotNull(), raise(type, "The index of elt is out of bounds"))
                                : nothing(type)));
    }

    /** Trino's repeat stops at 10,000 copies. */
    private static Sql repeat(StringRepeat node, Scope scope) {
        return scope.let(scope.of(node.str()), scope.of(node.times()), (value, times) -> {
            Sql size = length(bytes(value)).times(times);
            return when(
                    size.gt(integer(Integer.MAX_VALUE)),
                    raise(VARCHAR, "The result of repeat is too long"),
                    replace(spaces(call("least", Type.BIGINT, times, size)), text(" "), value));
        });
    }

    private static Sql spaces(Sql count) {
        return call("rpad", VARCHAR, EMPTY, atLeast(count, 0), text(" "));
    }

    private static Sql pad(Expression node, boolean left, Scope scope) {
        return withArguments(node, scope, values -> {
            Sql value = values.get(0);
            Type type = value.type();
            // For bytes, both fail on a negative length.
            Sql size = type.equals(VARCHAR) ? atLeast(values.get(1), 0) : values.get(1);
            Function<List<Sql>, Sql> padded =
                    arguments -> left ? call("lpad", type, arguments) : call("rpad", type, arguments);
            Sql cut = call("least", Type.BIGINT, size, length(value));
            return ifFilled(
                    values.get(2),
                    padded.apply(List.of(value, size, values.get(2))),
                    padded.apply(List.of(value, cut, type.equals(VARCHAR) ? text(" ") : bytes(text(" ")))));
        });
    }

    private static Sql charPadding(StaticInvoke node, Scope scope) {
        if (!node.staticObject().equals(CharVarcharCodegenUtils.class)
                || !node.functionName().equals("readSidePadding")) {
            throw new Untranslatable(
                    Untranslatable.Kind.FUNCTION,
                    "StaticInvoke",
                    "The function " + node.functionName() + " is not translated.");
        }
        List<Sql> arguments = scope.of(node.arguments());
        return scope.let(
                arguments.get(0),
                value -> call(
                        "rpad",
                        VARCHAR,
                        value,
                        call("greatest", Type.BIGINT, length(value), arguments.get(1)),
                        text(" ")));
    }

    /** Spark drops a character that is to become U+0000. */
    private static Sql translate(StringTranslate node, Scope scope) {
        return withArguments(node, scope, values -> {
            Sql result = call(
                    "translate", VARCHAR, values.stream().map(Strings::repaired).toList());
            return literalText(values.get(2))
                            .filter(known -> !known.contains("\0"))
                            .isPresent()
                    ? result
                    : when(holds(values.get(2), text("\0")), scope.giveUp(VARCHAR, "translate to U+0000"), result);
        });
    }
}
