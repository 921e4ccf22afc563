package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_MILLI;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_SECOND;
import static dev.roundhouse.spark.offload.time.Clock.instant;
import static dev.roundhouse.spark.offload.time.Clock.micros;
import static dev.roundhouse.spark.offload.time.Clock.utc;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.expressions.ConvertTimezone;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTimeZone;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestamp;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FromUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.MicrosToTimestamp;
import org.apache.spark.sql.catalyst.expressions.MillisToTimestamp;
import org.apache.spark.sql.catalyst.expressions.Now;
import org.apache.spark.sql.catalyst.expressions.SecondsToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixMicros;
import org.apache.spark.sql.catalyst.expressions.UnixMillis;
import org.apache.spark.sql.catalyst.expressions.UnixSeconds;
import org.apache.spark.sql.types.DecimalType;

final class Instants {
    private static final String ZONE = "A zone that is not a constant.";

    static final Family FAMILY = new Family("The present, Unix time and zones")
            .function(CurrentTimestamp.class, "`current_timestamp`", (node, scope) -> now(scope))
            .function(Now.class, "`now`", (node, scope) -> now(scope))
            .function(
                    CurrentDate.class,
                    "`current_date`, `curdate`",
                    (node, scope) -> Zone.of(node.zoneId(), scope).date(now(scope)))
            .function(
                    LocalTimestamp.class,
                    "`localtimestamp`",
                    (node, scope) -> Zone.of(node.zoneId(), scope).local(now(scope)))
            .function(CurrentTimeZone.class, "`current_timezone`", (node, scope) -> text(Zone.ofSession(scope)))
            .function(UnixSeconds.class, "`unix_seconds`", (node, scope) -> Clock.seconds(utc(scope.of(node.child()))))
            .function(UnixMillis.class, "`unix_millis`", (node, scope) -> Clock.millis(utc(scope.of(node.child()))))
            .function(UnixMicros.class, "`unix_micros`", (node, scope) -> micros(utc(scope.of(node.child())), scope))
            .function(SecondsToTimestamp.class, "`timestamp_seconds`", Instants::timestampSeconds)
            .limits(Counts.LIMIT + " Decimals with over 6 places. " + Reach.LIMIT)
            .function(
                    MillisToTimestamp.class,
                    "`timestamp_millis`",
                    (node, scope) -> counted(node.child(), MICROS_PER_MILLI, scope))
            .limits(Reach.LIMIT)
            .function(MicrosToTimestamp.class, "`timestamp_micros`", (node, scope) -> counted(node.child(), 1, scope))
            .limits(Reach.LIMIT)
            .function(
                    FromUTCTimestamp.class,
                    "`from_utc_timestamp`",
                    (node, scope) ->
                            instant(Zone.named(node.right(), node, scope).local(scope.of(node.left()))))
            .limits(ZONE)
            .function(
                    ToUTCTimestamp.class,
                    "`to_utc_timestamp`",
                    (node, scope) ->
                            instant(Zone.named(node.right(), node, scope).toUtc(utc(scope.of(node.left())))))
            .limits(ZONE)
            .function(
                    ConvertTimezone.class,
                    "`convert_timezone`",
                    (node, scope) -> Zone.named(node.targetTz(), node, scope)
                            .local(Zone.named(node.sourceTz(), node, scope).toUtc(scope.of(node.sourceTs()))))
            .limits(ZONE);

    private Instants() {}

    private static Sql now(Scope scope) {
        return new Sql.Literal(
                Type.INSTANT, LocalDateTime.ofInstant(scope.statement().now(), ZoneOffset.UTC));
    }

    private static Sql counted(Expression count, long unit, Scope scope) {
        return Reach.counted(scope.of(count), Arguments.bound(count), unit, scope);
    }

    private static Sql timestampSeconds(SecondsToTimestamp node, Scope scope) {
        if (node.child().dataType() instanceof DecimalType decimal && decimal.scale() > 6) {
            throw Untranslatable.function(node.prettyName(), "a decimal of over 6 places");
        }
        return ofSeconds(scope.of(node.child()), Arguments.bound(node.child()), false, scope);
    }

    /** NaN and the infinities are null, or an error if it is strict. */
    static Sql ofSeconds(Sql seconds, double bound, boolean strict, Scope scope) {
        if (!seconds.isFloating()) {
            return Reach.counted(seconds, bound, MICROS_PER_SECOND, scope);
        }
        return scope.let(
                seconds,
                value -> when(
                        call("is_finite", Type.BOOLEAN, value.cast(Type.DOUBLE)).not(),
                        strict ? raise(Type.INSTANT, "A timestamp must be a finite number") : nothing(Type.INSTANT),
                        Reach.counted(value, bound, MICROS_PER_SECOND, scope)));
    }
}
