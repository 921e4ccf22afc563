package dev.roundhouse.spark.offload.logic;

import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.time.Duration;
import java.time.Instant;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.TimestampNTZType;

/**
 * Spark's optimizer moves a cast between the two kinds of timestamp from a column to the constant that it is compared
 * with. That changes the answer if the constant is next to a gap or an overlap.
 */
final class ClockChanges {
    private static final Set<DataType> BOTH_KINDS = Set.of(DataTypes.TimestampType, DataTypes.TimestampNTZType);

    private ClockChanges() {}

    static void check(Expression value, Expression other, Scope scope) {
        if (value instanceof Cast cast
                && Set.copyOf(List.of(cast.dataType(), cast.child().dataType())).equals(BOTH_KINDS)
                && !cast.references().isEmpty()) {
            Expression constant = replaced(other);
            if (constant.foldable()
                    && scope.constant(constant, cast)
                            .filter(micros -> isNearChange((Long) micros, cast))
                            .isPresent()) {
                throw Untranslatable.function(
                        "A comparison of TIMESTAMP with TIMESTAMP_NTZ", "a constant at a clock change");
            }
        }
    }

    private static Expression replaced(Expression expression) {
        return expression instanceof RuntimeReplaceable function
                ? replaced(function.replacement())
                : expression.mapChildren(ClockChanges::replaced);
    }

    private static boolean isNearChange(long micros, Cast cast) {
        Instant moment = cast.dataType() instanceof TimestampNTZType
                ? DateTimeUtils.microsToLocalDateTime(micros)
                        .atZone(cast.zoneId())
                        .toInstant()
                : DateTimeUtils.microsToInstant(micros);
        ZoneRules rules = cast.zoneId().getRules();
        return Stream.of(rules.previousTransition(moment.plusNanos(1)), rules.nextTransition(moment))
                .filter(Objects::nonNull)
                .anyMatch(change -> Duration.between(change.getInstant(), moment)
                                .abs()
                                .compareTo(change.getDuration().abs())
                        <= 0);
    }
}
