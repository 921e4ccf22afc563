package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.plan.Terms;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Or;

/**
 * A predicate, as far as implication needs it.
 *
 * @param notNull the subject of IS NOT NULL
 * @param all the parts of an AND
 * @param any the parts of an OR
 */
record Condition(
        String term, Optional<Domain> domain, Optional<String> notNull, List<Condition> all, List<Condition> any) {
    static Condition of(Expression predicate, Terms terms) {
        Optional<Domain> domain = Domain.of(predicate, terms);
        return new Condition(
                terms.of(predicate),
                domain,
                predicate instanceof IsNotNull test
                        ? Optional.of(Domain.subject(test.child(), terms))
                        : Optional.empty(),
                domain.isEmpty() && predicate instanceof And and
                        ? List.of(of(and.left(), terms), of(and.right(), terms))
                        : List.of(),
                domain.isEmpty() && predicate instanceof Or or
                        ? List.of(of(or.left(), terms), of(or.right(), terms))
                        : List.of());
    }
}
