package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.agreement.Schema.Node;
import dev.roundhouse.spark.cache.agreement.Terms.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query in parts, which are there to be changed. */
final class Select {
    static final String INNER = "JOIN";

    enum Form {
        ROWS,
        DISTINCT,
        GROUPED,
        CUBE,
        ROLLUP,
        SETS
    }

    /** The first has no conditions. */
    record Source(Node node, String join, List<String> conditions) {}

    final List<Source> sources = new ArrayList<>();
    final List<Filter> filters = new ArrayList<>();
    /** All columns, of a query that does not aggregate. */
    final List<Term> keys = new ArrayList<>();

    final List<List<Term>> sets = new ArrayList<>();
    final List<Term> measures = new ArrayList<>();
    /** Calls of grouping() and grouping_id(). */
    final List<Term> markers = new ArrayList<>();

    final List<Filter> having = new ArrayList<>();
    Form form = Form.ROWS;

    Select copy() {
        Select copy = new Select();
        copy.sources.addAll(sources);
        copy.filters.addAll(filters);
        copy.keys.addAll(keys);
        copy.sets.addAll(sets);
        copy.measures.addAll(measures);
        copy.markers.addAll(markers);
        copy.having.addAll(having);
        copy.form = form;
        return copy;
    }

    void regroup(Form newForm, List<Term> newKeys) {
        List<Term> distinct = newKeys.stream().distinct().toList();
        form = newForm;
        keys.clear();
        keys.addAll(distinct);
        sets.clear();
        markers.clear();
    }

    void join(Node node, String join) {
        Node other = nodes().stream().filter(node::touches).findFirst().orElseThrow();
        sources.add(new Source(node, join, Schema.equalities(node, other)));
    }

    List<Node> nodes() {
        return sources.stream().map(Source::node).toList();
    }

    List<Term> columns() {
        return nodes().stream().flatMap(node -> node.columns().stream()).toList();
    }

    List<Term> selected() {
        return Stream.of(keys, measures, markers).flatMap(List::stream).toList();
    }

    /** What it selects, by the names c0, c1 and so on. */
    List<Term> outputs() {
        List<Term> selected = selected();
        return IntStream.range(0, selected.size())
                .mapToObj(at -> selected.get(at).in("c" + at, selected.get(at).type()))
                .toList();
    }

    boolean aggregates() {
        return form != Form.ROWS && form != Form.DISTINCT;
    }

    boolean hasSets() {
        return aggregates() && form != Form.GROUPED;
    }

    /** Whether a cache of it can be taken apart. An outer join, and what is under HAVING, only match whole. */
    boolean isPlain() {
        return isInner() && having.isEmpty();
    }

    boolean isInner() {
        return sources.stream().allMatch(source -> source.join().equals(INNER));
    }
}
