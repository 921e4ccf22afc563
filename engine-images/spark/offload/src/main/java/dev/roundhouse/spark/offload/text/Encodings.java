package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARBINARY;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.EMPTY;
import static dev.roundhouse.spark.offload.text.Strings.bytes;
import static dev.roundhouse.spark.offload.text.Strings.captured;
import static dev.roundhouse.spark.offload.text.Strings.hex;
import static dev.roundhouse.spark.offload.text.Strings.ifFilled;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static dev.roundhouse.spark.offload.text.Strings.rewritten;
import static dev.roundhouse.spark.offload.text.Strings.substr;
import static dev.roundhouse.spark.offload.text.Strings.unlessNull;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Ascii;
import org.apache.spark.sql.catalyst.expressions.Base64;
import org.apache.spark.sql.catalyst.expressions.Chr;
import org.apache.spark.sql.catalyst.expressions.Crc32;
import org.apache.spark.sql.catalyst.expressions.Encode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Hex;
import org.apache.spark.sql.catalyst.expressions.IsValidUTF8;
import org.apache.spark.sql.catalyst.expressions.Md5;
import org.apache.spark.sql.catalyst.expressions.Sha1;
import org.apache.spark.sql.catalyst.expressions.Sha2;
import org.apache.spark.sql.catalyst.expressions.StringDecode;
import org.apache.spark.sql.catalyst.expressions.ToBinary;
import org.apache.spark.sql.catalyst.expressions.TryUrlDecode;
import org.apache.spark.sql.catalyst.expressions.UnBase64;
import org.apache.spark.sql.catalyst.expressions.Unhex;
import org.apache.spark.sql.catalyst.expressions.UrlDecode;
import org.apache.spark.sql.catalyst.expressions.UrlEncode;

final class Encodings {
    private static final String ONLY_UTF_8 = "Any character set but UTF-8.";

    static final Family FAMILY = new Family("Encodings and digests")
            .function(Ascii.class, "`ascii`", Encodings::ascii)
            .function(Chr.class, "`chr`, `char`", Encodings::chr)
            .function(Hex.class, "`hex`", Encodings::toHex)
            .function(Unhex.class, "`unhex`", Encodings::fromHex)
            .function(Base64.class, "`base64`", Encodings::toBase64)
            .function(UnBase64.class, "`unbase64`", Encodings::fromBase64)
            .limits("Gives up on anything but lines of well-formed Base64.")
            .function(Encode.class, "`encode`", (node, scope) -> bytes(repaired(inUtf8(node, scope))))
            .limits(ONLY_UTF_8)
            .function(
                    StringDecode.class,
                    "`decode` of bytes",
                    (node, scope) ->
                            Printing.decoded(inUtf8(node, scope), raise(VARCHAR, "The bytes are not UTF-8"), scope))
            .limits(ONLY_UTF_8)
            .replaced(ToBinary.class, "`to_binary`")
            .limits("As `unbase64`.")
            .function(
                    IsValidUTF8.class,
                    "`is_valid_utf8`",
                    (node, scope) -> scope.let(
                            scope.of(node.input()), value -> repaired(value).eq(value)))
            .function(
                    UrlEncode.class,
                    "`url_encode`",
                    (node, scope) -> call("url_encode", VARCHAR, scope.of(node.child())))
            .function(UrlDecode.class, "`url_decode`", Encodings::urlDecode)
            .limits("Gives up on a sign or a character outside ASCII in an escape.")
            .replaced(TryUrlDecode.class, "`try_url_decode`")
            .limits("As `url_decode`.")
            .function(Md5.class, "`md5`", (node, scope) -> printed(call("md5", VARBINARY, scope.of(node.child()))))
            .function(
                    Sha1.class,
                    "`sha1`, `sha`",
                    (node, scope) -> printed(call("sha1", VARBINARY, scope.of(node.child()))))
            .function(Sha2.class, "`sha2`", Encodings::sha2)
            .limits("Any length but a constant 0, 256 or 512.")
            .function(Crc32.class, "`crc32`", (node, scope) -> call("crc32", Type.BIGINT, scope.of(node.child())));

    private Encodings() {}

    private static Sql ascii(Ascii node, Scope scope) {
        return scope.let(
                repaired(scope.of(node.child())),
                value -> ifFilled(
                        value,
                        call(
                                "codepoint",
                                Type.INTEGER,
                                substr(value, integer(1), integer(1)).cast(new Type.Simple("varchar(1)"))),
                        integer(0)));
    }

    private static Sql chr(Chr node, Scope scope) {
        return scope.let(
                scope.of(node.child()),
                code -> when(
                        code.lt(integer(0)),
                        EMPTY,
                        call("chr", VARCHAR, code.modulo(integer(256))).cast(VARCHAR)));
    }

    private static Sql toHex(Hex node, Scope scope) {
        Sql value = scope.of(node.child());
        return value.type().equals(Type.BIGINT)
                ? captured(hex(call("to_big_endian_64", VARBINARY, value)), "\\A0*(.+)")
                : hex(value);
    }

    private static Sql fromHex(Unhex node, Scope scope) {
        return scope.let(scope.of(node.child()), value -> {
            Sql even = length(value).plus(length(value).modulo(integer(2)));
            return when(
                    call("ltrim", VARCHAR, value, text("0123456789abcdefABCDEF"))
                            .ne(EMPTY),
                    node.failOnError() ? raise(VARBINARY, "The text is not hexadecimal") : nothing(VARBINARY),
                    call("from_hex", VARBINARY, call("lpad", VARCHAR, value, even, text("0"))));
        });
    }

    private static Sql toBase64(Base64 node, Scope scope) {
        Sql line = call("to_base64", VARCHAR, scope.of(node.child()));
        return node.chunkBase64()
                ? call("rtrim", VARCHAR, rewritten(line, ".{76}", text("$0\r\n")), text("\r\n"))
                : line;
    }

    /** Spark's decoder passes over more than line ends, and accepts all that Trino's does. */
    private static Sql fromBase64(UnBase64 node, Scope scope) {
        return scope.evaluated(List.of(scope.of(node.child())), values -> {
            Sql line = rewritten(repaired(values.get(0)), "[\r\n]+([A-Za-z0-9+/])", text("$1"));
            return unlessNull(
                    values,
                    coalesce(
                            call("TRY", VARBINARY, call("from_base64", VARBINARY, line)),
                            scope.giveUp(VARBINARY, "malformed Base64")));
        });
    }

    /** Both call Java's decoder, which in Java 17 reads an escape as any integer, such as %+1. */
    private static Sql urlDecode(UrlDecode node, Scope scope) {
        Sql malformed = node.failOnError() ? raise(VARCHAR, "The URL has a malformed escape") : nothing(VARCHAR);
        return scope.let(
                repaired(scope.of(node.child())),
                value -> when(
                        matches(value, "%[0-9A-Fa-f]?(?:[^0-9A-Fa-f]|\\z)"),
                        when(
                                matches(value, "%(?:[+-]|[0-9A-Fa-f]?[^\\x00-\\x7f])"),
                                scope.giveUp(VARCHAR, "an unusual escape in a URL"),
                                malformed),
                        call("url_decode", VARCHAR, value)));
    }

    private static Sql inUtf8(Expression node, Scope scope) {
        if (!scope.constant(node.children().apply(1), node)
                .orElse("")
                .toString()
                .equalsIgnoreCase("UTF-8")) {
            throw Untranslatable.function(node.prettyName(), "a character set other than UTF-8");
        }
        return scope.of(node.children().head());
    }

    private static Sql sha2(Sha2 node, Scope scope) {
        Sql value = scope.of(node.left());
        return printed(
                switch ((Integer) scope.constant(node.right(), node).orElse(-1)) {
                    case 0, 256 -> call("sha256", VARBINARY, value);
                    case 512 -> call("sha512", VARBINARY, value);
                    default -> throw Untranslatable.function("sha2", "a length other than 256 or 512");
                });
    }

    private static Sql printed(Sql digest) {
        return call("lower", VARCHAR, hex(digest));
    }
}
