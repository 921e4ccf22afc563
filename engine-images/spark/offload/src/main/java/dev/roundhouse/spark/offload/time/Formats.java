package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.decimal;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_SECOND;
import static dev.roundhouse.spark.offload.time.Clock.fromMicros;
import static dev.roundhouse.spark.offload.time.Clock.micros;
import static dev.roundhouse.spark.offload.time.Clock.utc;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.math.BigDecimal;
import org.apache.spark.sql.catalyst.expressions.DateFormatClass;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FromUnixTime;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;
import org.apache.spark.sql.catalyst.expressions.ParseToDate;
import org.apache.spark.sql.catalyst.expressions.ParseToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUnixTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixTimestamp;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StringType;

final class Formats {
    private static final String PRINTED =
            "A pattern that is not a constant, or has more than text and `y`, `yy`, `yyyy`, `Q`, `M` to `MMMM`,"
                    + " `d`, `D`, `E` to `EEEE`, `H`, `h`, `a`, `m`, `s`, `S`, `X`, `x` and `Z`.";
    private static final String PARSED =
            "A pattern that is not a constant, or has more than text and `yy`, `yyyy`, `M` to `MMMM`,"
                    + " `d`, `H`, `h`, `a`, `m`, `s`, `S` and `XXX`. Gives up on a year with a sign.";

    static final Family FAMILY = new Family("Datetime patterns")
            .function(DateFormatClass.class, "`date_format`", Formats::print)
            .limits(PRINTED + " Three conversions in a row between text and timestamp.")
            .function(
                    FromUnixTime.class,
                    "`from_unixtime`",
                    (node, scope) -> new Printing(Zone.of(node.zoneId(), scope), scope)
                            .print(
                                    fromMicros(wrappedMicros(node.sec(), scope), scope),
                                    Arguments.word(node.format(), node, scope)))
            .limits("As `date_format`.")
            .function(
                    GetTimestamp.class,
                    "Reading text by a pattern",
                    (node, scope) -> Clock.as(Types.of(node.dataType()), read(node, scope)))
            .limits(PARSED)
            .replaced(ParseToDate.class, "`to_date`, `try_to_date`")
            .replaced(
                    ParseToTimestamp.class,
                    "`to_timestamp`, `to_timestamp_ltz`, `to_timestamp_ntz`, `try_to_timestamp`")
            .function(UnixTimestamp.class, "`unix_timestamp`", Formats::seconds)
            .function(ToUnixTimestamp.class, "`to_unix_timestamp`", Formats::seconds);

    private Formats() {}

    private static Sql print(DateFormatClass node, Scope scope) {
        return new Printing(Zone.of(node.zoneId(), scope), scope)
                .print(utc(scope.of(node.left())), Arguments.word(node.right(), node, scope));
    }

    /** Spark lets the product overflow. */
    private static Sql wrappedMicros(Expression seconds, Scope scope) {
        // A million is 15,625 times 64, and the shift drops the bits that are not kept here.
        Sql product = scope.of(seconds)
                .cast(new Type.Decimal(19, 0))
                .times(decimal(BigDecimal.valueOf(15_625), 5, 0))
                .modulo(decimal(BigDecimal.valueOf(1L << 58), 18, 0));
        return call("bitwise_left_shift", Type.BIGINT, product.cast(Type.BIGINT), integer(6));
    }

    /** Rounded toward 1970, unlike unix_seconds. */
    private static Sql seconds(ToTimestamp node, Scope scope) {
        return micros(read(node, scope), scope).divide(bigint(MICROS_PER_SECOND));
    }

    /** In UTC, or as it is written for a timestamp without a zone. */
    private static Sql read(ToTimestamp node, Scope scope) {
        Spelling spelling = Parsing.spelling(Arguments.word(node.right(), node, scope));
        Zone zone = Zone.of(node.zoneId(), scope);
        Sql value = scope.of(node.left());
        if (node.left().dataType() instanceof DateType) {
            return zone.startOfDay(value);
        } else if (!(node.left().dataType() instanceof StringType)) {
            return utc(value);
        } else if (node.forTimestampNTZ() && spelling.offsetGroup() > 0) {
            throw Token.refusal();
        }
        return Spelling.parse(
                value,
                node.failOnError(),
                scope,
                text -> node.forTimestampNTZ() ? spelling.local(text, scope) : spelling.read(text, zone, scope));
    }
}
