package dev.roundhouse.spark.guard;

import dev.roundhouse.api.live.SparkFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.analysis.ResolvedProcedure;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;

/** Iceberg's procedures, whose arguments hold names, paths and expressions as strings. */
final class Procedures {
    private static final Set<String> IN_ONE_CATALOG = Words.of("""
            rollback_to_snapshot rollback_to_timestamp set_current_snapshot cherrypick_snapshot publish_changes
            fast_forward ancestors_of expire_snapshots remove_orphan_files rewrite_data_files rewrite_manifests
            rewrite_position_delete_files compute_table_stats compute_partition_stats
            """);

    /** Not register_table: a metadata file, which SQL can write as text, names classes and paths of its own. */
    private static final Set<String> ACROSS_CATALOGS = Words.of("add_files snapshot migrate rewrite_table_path");

    private static final Set<String> PLAIN_ARGUMENTS = Words.of("""
            snapshot_id snapshot_ids timestamp ref wap_id branch to columns older_than retain_last
            max_concurrent_deletes stream_results clean_expired_metadata dry_run equal_schemes equal_authorities
            prefix_mismatch_mode prefix_listing strategy sort_order options use_caching spec_id sort_by
            partition_filter check_duplicate_files parallelism drop_backup ignore_missing_files
            source_prefix target_prefix start_version end_version create_file_list
            """);

    private final ParserInterface parser;
    private final Names names;
    private final Locations locations;
    private final Options options;
    private final Findings findings;

    Procedures(SparkSession session, Names names, Locations locations, Options options, Findings findings) {
        this.parser = session.sessionState().sqlParser();
        this.names = names;
        this.locations = locations;
        this.options = options;
        this.findings = findings;
    }

    /** Gives a call that is not marked as analysed, so that Spark's analyzer will run it. */
    Call check(Call call, Consumer<Expression> checkCondition) {
        ResolvedProcedure procedure = (ResolvedProcedure) call.procedure();
        String name = Words.lowerCase(procedure.ident().name());
        if (ACROSS_CATALOGS.contains(name)) {
            findings.table(SparkFacts.Table.ANY);
        } else if (!IN_ONE_CATALOG.contains(name)) {
            findings.needsCode("call the procedure " + name + ", which is not known to be safe");
            return new Call(procedure, call.args(), call.execute());
        }
        List<Expression> arguments = new ArrayList<>();
        for (Expression given : Scala.list(call.args())) {
            String parameter = ((BoundProcedure) procedure.procedure()).parameters()[arguments.size()].name();
            Literal argument = Constants.fold(given, "The argument " + parameter);
            arguments.add(argument);
            if (argument.value() != null && !PLAIN_ARGUMENTS.contains(parameter)) {
                try {
                    checkArgument(procedure, parameter, argument.value(), checkCondition);
                } catch (ParseException e) {
                    throw Scala.<RuntimeException>rethrow(e);
                }
            }
        }
        return new Call(procedure, Scala.seq(arguments), call.execute());
    }

    private void checkArgument(
            ResolvedProcedure procedure, String parameter, Object value, Consumer<Expression> checkCondition)
            throws ParseException {
        switch (parameter) {
            case "table" -> checkTable(procedure, Scala.list(parser.parseMultipartIdentifier(value.toString())));
            case "backup_table_name" -> Names.checkParts(List.of(value.toString()));
            case "source_table" ->
                checkSource(procedure, Scala.list(parser.parseMultipartIdentifier(value.toString())));
            case "location", "staging_location" -> locations.checkPlace(value.toString());
            case "properties" -> options.checkProperties(strings((MapData) value));
            case "where" -> {
                Expression condition = parser.parseExpression(value.toString());
                Constants.refuseSubqueries(condition, "The argument where");
                checkCondition.accept(condition);
            }
            default ->
                findings.needsCode("pass a procedure the argument " + parameter + ", which is not known to be safe");
        }
    }

    /** To Iceberg it is a path if its schema, even the current one, is named as a format is. */
    private void checkSource(ResolvedProcedure procedure, List<String> parts) {
        List<String> schema = parts.size() > 1 ? parts.subList(0, parts.size() - 1) : names.currentSchema();
        if (!schema.isEmpty() && FileTables.isFormat(schema.get(schema.size() - 1))) {
            locations.check(parts.get(parts.size() - 1));
        } else {
            checkTable(procedure, parts);
        }
    }

    private void checkTable(ResolvedProcedure procedure, List<String> parts) {
        Names.checkParts(parts);
        names.addArgument(procedure.catalog(), parts);
        // Some of these look in the current catalog.
        if (ACROSS_CATALOGS.contains(Words.lowerCase(procedure.ident().name()))) {
            names.addArgument(names.currentCatalog(), parts);
        }
    }

    private static Map<String, String> strings(MapData map) {
        Map<String, String> strings = new HashMap<>();
        for (int i = 0; i < map.numElements(); i++) {
            strings.put(
                    map.keyArray().getUTF8String(i).toString(),
                    String.valueOf(map.valueArray().getUTF8String(i)));
        }
        return strings;
    }
}
