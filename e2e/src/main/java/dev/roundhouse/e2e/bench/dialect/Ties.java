package dev.roundhouse.e2e.bench.dialect;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.OptionalInt;

/**
 * All the answers that an ORDER BY and a LIMIT allow. It takes the unlimited answer twice, with ties broken in opposite
 * directions. A run of tied rows then ends exactly where both have given the same rows so far.
 */
record Ties<R>(List<R> ascending, List<R> descending) {
    /** The position of the first row that can't stand where it does. */
    OptionalInt firstMisplaced(List<R> rows) {
        Multiset<R> tied = HashMultiset.create();
        for (int position = 0; position < rows.size(); position++) {
            if (tied.isEmpty()) {
                tied.addAll(runFrom(position));
            }
            if (!tied.remove(rows.get(position))) {
                return OptionalInt.of(position);
            }
        }
        return OptionalInt.empty();
    }

    /** Empty if the two never meet again, which proves nothing. */
    private List<R> runFrom(int start) {
        Multiset<R> onlyAscending = HashMultiset.create();
        Multiset<R> onlyDescending = HashMultiset.create();
        for (int end = start; end < Math.min(ascending.size(), descending.size()); end++) {
            if (!onlyDescending.remove(ascending.get(end))) {
                onlyAscending.add(ascending.get(end));
            }
            if (!onlyAscending.remove(descending.get(end))) {
                onlyDescending.add(descending.get(end));
            }
            if (onlyAscending.isEmpty()) {
                return ascending.subList(start, end + 1);
            }
        }
        return List.of();
    }
}
