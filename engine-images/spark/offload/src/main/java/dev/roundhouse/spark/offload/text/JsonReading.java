package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.FALSE;
import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.all;
import static dev.roundhouse.spark.offload.sql.Build.any;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.EMPTY;
import static dev.roundhouse.spark.offload.text.Strings.holds;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static dev.roundhouse.spark.offload.text.Strings.rewritten;
import static dev.roundhouse.spark.offload.text.Strings.startsWith;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetJsonObject;
import org.apache.spark.sql.catalyst.expressions.JsonObjectKeys;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.LengthOfJsonArray;
import org.apache.spark.unsafe.types.UTF8String;

/** Both engines parse with Jackson. Spark allows single quotes and control characters, and limits sizes. */
final class JsonReading {
    private static final String ODD_JSON = "Gives up on single quotes, raw control characters, half a surrogate pair,"
            + " over 25,000 characters, or 1,000 arrays and objects.";

    /** Jackson allows a name 50,000 chars, and a character can take two. */
    private static final int MAX_CHARACTERS = 25_000;

    /** Also its limit on the length of a number. */
    private static final int MAX_DEPTH = 1000;

    /** Spark skips white space before a name, and reads a leading star as a wildcard. */
    private static final Pattern STEP =
            Pattern.compile("\\.([^.\\[*\\s][^.\\[]*)|\\['([^'*\\s][^']*)']|\\[([0-9]{1,9})]");

    private static final String SURROGATE = "\\\\u[dD][89a-fA-F]";
    private static final String WHOLE_ESCAPES = "\\\\\\\\|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]";

    /** What the two may write differently: a very large or small number, or a character beyond U+FFFF. */
    private static final String UNSTEADY = "[0-9]\\.[0-9]+E(?:-[89]|1[5-9]|-1[0-9]|-?[2-9][0-9]|-?[0-9]{3})|"
            + SURROGATE + "|" + Strings.SUPPLEMENTARY;

    private static final Type MEMBERS = new Type.MapOf(VARCHAR, Type.JSON);

    static final Family FAMILY = new Family("Reading JSON")
            .function(GetJsonObject.class, "`get_json_object`", JsonReading::get)
            .limits("A path that varies, has a wildcard, or is only `$`. " + ODD_JSON
                    + " Also on a repeated key where nothing is found, on a fraction from 1E15 or below 1E-7, and on"
                    + " characters beyond U+FFFF in an array or object that is returned.")
            .function(JsonTuple.class, "`json_tuple`", JsonReading::tuple)
            .limits("A name that varies. Gives up as `get_json_object` does, and on a repeated key.")
            .function(
                    LengthOfJsonArray.class,
                    "`json_array_length`",
                    (node, scope) -> parsed(
                            node,
                            scope,
                            json -> call("json_array_length", Type.BIGINT, json).cast(Type.INTEGER)))
            .limits(ODD_JSON)
            .function(
                    JsonObjectKeys.class,
                    "`json_object_keys`",
                    (node, scope) -> parsed(node, scope, json -> keys(json, scope)))
            .limits(ODD_JSON + " Also on a repeated key.");

    /** Trino's path makes no difference between an index and a name of digits, so their parent is looked at. */
    private record Step(String parent, String token, boolean named) {
        String path() {
            return parent + "[\"" + token.replace("\\", "\\\\").replace("\"", "\\\"") + "\"]";
        }
    }

    private JsonReading() {}

    /** Spark reads to the end of the outer value, as json_size does, and gives null if that fails. */
    private static Sql parsed(Expression node, Scope scope, UnaryOperator<Sql> reader) {
        Type type = Types.of(node.dataType());
        Sql giveUp = scope.giveUp(type, "unusual JSON");
        return scope.evaluated(List.of(repaired(scope.of(node.children().head()))), values -> {
            Sql json = values.get(0);
            Sql large = length(json)
                    .gt(integer(MAX_CHARACTERS))
                    .or(length(rewritten(json, "[^\\[{]+", EMPTY)).ge(integer(MAX_DEPTH)))
                    .or(matches(json, "[0-9.eE+-]{" + MAX_DEPTH + "}"));
            Sql odd = when(length(json).ge(integer(MAX_DEPTH)), large, FALSE)
                    .or(when(
                            holds(json, text("\\u")),
                            matches(rewritten(json, WHOLE_ESCAPES, EMPTY), SURROGATE),
                            FALSE));
            Sql wellFormed = call("json_size", Type.BIGINT, json, text("$")).isNotNull();
            return when(
                    odd, giveUp, when(wellFormed, reader.apply(json), when(matches(json, "['\\x00-\\x1f]"), giveUp)));
        });
    }

    private static Sql get(GetJsonObject node, Scope scope) {
        List<Step> steps = steps(scope.constant(node.path(), node)
                .map(path -> Literals.text((UTF8String) path))
                .orElse(""));
        return parsed(node, scope, json -> read(json, steps, scope));
    }

    /** The one row that the generator makes, in an array. Of members with one name, Spark takes the last. */
    private static Sql tuple(JsonTuple node, Scope scope) {
        List<Step> names = asJava(node.children()).stream()
                .skip(1)
                .map(name -> scope.constant(name, node)
                        .map(known -> new Step("$", Literals.text((UTF8String) known), true))
                        .orElseThrow(() -> Untranslatable.function("json_tuple", "a null name")))
                .toList();
        Sql nulls = only(names.stream().map(name -> nothing(VARCHAR)).toList());
        return coalesce(
                parsed(
                        node,
                        scope,
                        json -> when(
                                repeatsKey(json, names),
                                scope.giveUp(nulls.type(), "a repeated key in JSON"),
                                only(names.stream()
                                        .map(name -> read(json, List.of(name), scope))
                                        .toList()))),
                nulls);
    }

    private static Sql only(List<Sql> fields) {
        Sql row = row(fields);
        return array(row.type(), List.of(row));
    }

    private static Sql read(Sql json, List<Step> steps, Scope scope) {
        Step last = steps.get(steps.size() - 1);
        Sql fitting = all(steps.stream()
                .filter(step -> step.token().matches("[+-]?\\p{Nd}+"))
                .map(step -> startsWith(written(json, step.parent()), step.named() ? "{" : "["))
                .toList());
        Sql found = fitting.equals(TRUE) ? written(json, last.path()) : when(fitting, written(json, last.path()));
        Sql giveUp = scope.giveUp(VARCHAR, "a JSON value that the engines may read differently");
        return scope.evaluated(List.of(found), values -> {
            Sql value = values.get(0);
            Sql missing = last.named() ? value.isNull().or(value.eq(text("null"))) : value.isNull();
            // A number too large for a double is written as text.
            Sql scalar = scope.let(
                    call("json_extract_scalar", VARCHAR, json, text(last.path())),
                    read -> when(
                            holds(value, text("Infinity"))
                                    .and(holds(read, text("Infinity")).not()),
                            giveUp,
                            read));
            return when(
                    missing,
                    when(repeatsKey(json, steps), giveUp),
                    when(startsWith(value, "\""), scalar, when(matches(value, UNSTEADY), giveUp, value)));
        });
    }

    /** Trino stops at the first member of a name. Spark goes on to the next while it has found nothing. */
    private static Sql repeatsKey(Sql json, List<Step> steps) {
        return any(steps.stream()
                .filter(Step::named)
                .map(step -> when(
                        holds(json, text("\\"))
                                .or(call("strpos", Type.BIGINT, json, text('"' + step.token() + '"'), integer(2))
                                        .gt(integer(0))),
                        startsWith(written(json, step.parent()), "{")
                                .and(part(json, step.parent()).tryCast(MEMBERS).isNull())))
                .toList());
    }

    private static Sql keys(Sql json, Scope scope) {
        return when(
                matches(json, "\\A\\s*\\{"),
                coalesce(
                        call("map_keys", Strings.TEXTS, part(json, "$").tryCast(MEMBERS)),
                        scope.giveUp(Strings.TEXTS, "a repeated key in JSON")));
    }

    private static Sql part(Sql json, String path) {
        return call("json_extract", Type.JSON, json, text(path));
    }

    private static Sql written(Sql json, String path) {
        return call("json_format", VARCHAR, part(json, path));
    }

    private static List<Step> steps(String path) {
        List<Step> steps = new ArrayList<>();
        Matcher matcher = STEP.matcher(path);
        int position = 1;
        String parent = "$";
        while (path.startsWith("$") && matcher.region(position, path.length()).lookingAt()) {
            boolean named = matcher.group(3) == null;
            Step step = new Step(parent, matcher.group(named ? (matcher.group(1) == null ? 2 : 1) : 3), named);
            steps.add(step);
            parent = step.path();
            position = matcher.end();
        }
        if (steps.isEmpty() || position < path.length()) {
            throw Untranslatable.function("get_json_object", "a path of more than names and indexes");
        }
        return steps;
    }
}
