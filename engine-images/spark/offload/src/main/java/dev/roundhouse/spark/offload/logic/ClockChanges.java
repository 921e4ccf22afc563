package dev.roundhouse.spark.offload.logic;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.roundhouse.spark.offload.translate.Origins;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Spark's optimizer moves a cast to or from TIMESTAMP from a column to the constant that it is compared with. That changes
 * the answer if the constant is next to a gap or an overlap. It also infers comparisons through joins and set operations,
 * so any constant of the statement counts.
 */
final class ClockChanges {
    private static final Set<DataType> LOCAL = Set.of(DataTypes.DateType, DataTypes.TimestampNTZType);

    private final Origins origins;
    private final IdentityHashMap<Expression, Optional<Literal>> constants = new IdentityHashMap<>();

    /** The casts between TIMESTAMP and a type without a zone. */
    private record Crossing(DataType local, ZoneId zone) {}

    ClockChanges(Origins origins) {
        this.origins = origins;
    }

    void check() {
        boolean moves = origins.all()
                .flatMap(node -> node instanceof Cast cast ? crossing(cast) : Stream.empty())
                .distinct()
                .anyMatch(crossing -> origins.all()
                        .flatMap(node -> constant(node).stream())
                        .flatMap(constant -> moments(constant, crossing.zone()))
                        .anyMatch(moment -> isNearChange(moment, crossing)));
        if (moves) {
            throw Untranslatable.function("A cast to or from TIMESTAMP", "a constant at a clock change");
        }
    }

    private Stream<Crossing> crossing(Cast cast) {
        DataType from = cast.child().dataType();
        DataType local = from.equals(DataTypes.TimestampType) ? cast.dataType() : from;
        return LOCAL.contains(local)
                        && List.of(from, cast.dataType()).contains(DataTypes.TimestampType)
                        && !cast.zoneId().getRules().isFixedOffset()
                        && constant(cast).isEmpty()
                ? Stream.of(new Crossing(local, cast.zoneId()))
                : Stream.empty();
    }

    private Optional<Literal> constant(Expression value) {
        if (!constants.containsKey(value)) {
            constants.put(value, Optional.empty());
            constants.put(value, isName(value) ? named(value) : folded(value));
        }
        return Objects.requireNonNull(constants.get(value));
    }

    private static boolean isName(Expression value) {
        return value instanceof NamedExpression
                || value instanceof CommonExpressionRef
                || value instanceof RuntimeReplaceable
                || value instanceof With;
    }

    private Optional<Literal> named(Expression name) {
        List<? extends Expression> sources = name instanceof With with ? List.of(with.child()) : origins.sources(name);
        return sources.size() == 1 ? constant(sources.get(0)) : Optional.empty();
    }

    private Optional<Literal> folded(Expression function) {
        List<Expression> operands = asJava(function.children()).stream()
                .<Expression>flatMap(child -> constant(child).stream())
                .toList();
        if (operands.size() < function.children().size()) {
            return Optional.empty();
        }
        try {
            Expression plain = function.withNewChildren(asScala(operands).toList());
            return plain.foldable() ? Optional.of(new Literal(plain.eval(null), plain.dataType())) : Optional.empty();
        } catch (Exception e) {
            // Spark's optimizer can't fold it either.
            return Optional.empty();
        }
    }

    private static Stream<Instant> moments(Literal constant, ZoneId zone) {
        if (constant.value() instanceof Integer day && constant.dataType().equals(DataTypes.DateType)) {
            LocalDate date = LocalDate.ofEpochDay(day);
            return Stream.of(date, date.plusDays(1))
                    .map(bound -> bound.atStartOfDay(zone).toInstant());
        } else if (constant.value() instanceof Long micros && LOCAL.contains(constant.dataType())) {
            return Stream.of(
                    DateTimeUtils.microsToLocalDateTime(micros).atZone(zone).toInstant());
        } else if (constant.value() instanceof Long micros
                && constant.dataType().equals(DataTypes.TimestampType)) {
            return Stream.of(DateTimeUtils.microsToInstant(micros));
        }
        return Stream.empty();
    }

    private static boolean isNearChange(Instant moment, Crossing crossing) {
        var rules = crossing.zone().getRules();
        return Stream.of(rules.previousTransition(moment.plusNanos(1)), rules.nextTransition(moment))
                .filter(Objects::nonNull)
                .filter(change -> !crossing.local().equals(DataTypes.DateType) || upsetsDates(change))
                .anyMatch(change -> Duration.between(change.getInstant(), moment)
                                .abs()
                                .compareTo(change.getDuration().abs())
                        <= 0);
    }

    /** The date goes back, as in St John's until 2010, or a day is left out. */
    private static boolean upsetsDates(ZoneOffsetTransition change) {
        LocalDate last = change.getDateTimeBefore().minusNanos(1).toLocalDate();
        LocalDate next = change.getDateTimeAfter().toLocalDate();
        return next.isBefore(last) || next.isAfter(last.plusDays(1));
    }
}
