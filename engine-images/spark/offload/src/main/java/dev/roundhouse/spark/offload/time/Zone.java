package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.add;
import static dev.roundhouse.spark.offload.time.Clock.midnight;
import static dev.roundhouse.spark.offload.time.Clock.utc;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.CurrentTimeZone;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;

/** Converts between local time and {@linkplain Clock#utc UTC} as java.time does. */
record Zone(ZoneRules rules, Scope scope) {
    static Zone of(ZoneId id, Scope scope) {
        return new Zone(id.getRules(), scope);
    }

    /** The one in which the function reads this argument: UTC for a timestamp without a zone. */
    static Zone of(TimeZoneAwareExpression function, Expression argument, Scope scope) {
        return of(function.zoneIdForType(argument.dataType()), scope);
    }

    static Zone named(Expression name, Expression function, Scope scope) {
        String id = name instanceof CurrentTimeZone ? ofSession(scope) : Arguments.word(name, function, scope);
        try {
            return of(DateTimeUtils.getZoneId(id), scope);
        } catch (DateTimeException e) {
            throw Untranslatable.function(function.prettyName(), "an unknown time zone");
        }
    }

    static String ofSession(Scope scope) {
        return scope.statement().session().sessionState().conf().sessionLocalTimeZone();
    }

    boolean isFixed() {
        return rules.getTransitions().isEmpty();
    }

    boolean isUtc() {
        return isFixed() && fixedSeconds() == 0;
    }

    /** In seconds. */
    Sql offset(Sql utc) {
        return offset(utc, OffsetTable.Key.UTC);
    }

    /** All that it ever has. */
    List<ZoneOffset> offsets() {
        return new OffsetTable(rules, scope).offsets();
    }

    /** Of an instant, or of its time in UTC. */
    Sql local(Sql instant) {
        return shifted(utc(instant), this::offset);
    }

    /** In UTC this is the plain cast, by which Trino prunes. */
    Sql date(Sql instant) {
        return (isUtc() ? instant : local(instant)).cast(Type.DATE);
    }

    Sql toUtc(Sql local) {
        return shifted(local, time -> offset(time, OffsetTable.Key.LOCAL).negate());
    }

    /** In UTC. */
    Sql startOfDay(Sql date) {
        return shifted(
                midnight(date), time -> offset(time, OffsetTable.Key.MIDNIGHT).negate());
    }

    /** Changes the local time, from UTC to UTC. The offset is kept if it is right for the new time too. */
    Sql adjust(Sql utc, UnaryOperator<Sql> change) {
        if (isFixed()) {
            return toUtc(change.apply(local(utc)));
        }
        return scope.let(
                utc,
                start -> scope.let(
                        offset(start),
                        kept -> scope.let(change.apply(add("second", kept, start)), local -> {
                            Sql unmoved = add("second", kept.negate(), local);
                            return when(offset(unmoved).eq(kept), unmoved, toUtc(local));
                        })));
    }

    private Sql shifted(Sql time, UnaryOperator<Sql> seconds) {
        if (isFixed()) {
            return isUtc() ? time : add("second", seconds.apply(time), time);
        }
        return scope.let(time, value -> add("second", seconds.apply(value), value));
    }

    private Sql offset(Sql time, OffsetTable.Key key) {
        return isFixed() ? integer(fixedSeconds()) : new OffsetTable(rules, scope).offset(time, key);
    }

    private int fixedSeconds() {
        return rules.getOffset(Instant.EPOCH).getTotalSeconds();
    }
}
