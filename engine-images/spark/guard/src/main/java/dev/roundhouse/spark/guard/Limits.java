package dev.roundhouse.spark.guard;

import static java.util.stream.Collectors.toSet;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.analysis.RelationTimeTravel;
import org.apache.spark.sql.catalyst.analysis.UnresolvedExecuteImmediate;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedPartitionSpec;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.expressions.CallMethodViaReflection;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.CreateNamespace;
import org.apache.spark.sql.catalyst.plans.logical.CreateView;
import org.apache.spark.sql.catalyst.plans.logical.DefaultValueExpression;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.LoadData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.catalyst.plans.logical.SerdeInfo;
import org.apache.spark.sql.catalyst.plans.logical.SetNamespaceLocation;
import org.apache.spark.sql.catalyst.plans.logical.SetNamespaceProperties;
import org.apache.spark.sql.catalyst.plans.logical.SetTableLocation;
import org.apache.spark.sql.catalyst.plans.logical.SetTableProperties;
import org.apache.spark.sql.catalyst.plans.logical.SetTableSerDeProperties;
import org.apache.spark.sql.catalyst.plans.logical.SetViewProperties;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedTableSpec;
import org.apache.spark.sql.catalyst.plans.logical.UnsetTableProperties;
import org.apache.spark.sql.catalyst.plans.logical.UnsetViewProperties;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.execution.command.ResetCommand;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.internal.HiveSerDe;
import scala.Option;
import scala.Tuple2;

/** The parts of statements that can name a class, a script, a path or a property. */
final class Limits {
    private static final Set<String> TABLE_FORMATS = Set.of("iceberg", "hive");

    /** Those that STORED AS stands for, and Spark's default. */
    private static final Set<String> HIVE_CLASSES = Scala.map(HiveSerDe.serdeMap()).values().stream()
            .flatMap(format -> Stream.of(format.inputFormat(), format.outputFormat(), format.serde()))
            .flatMap(name -> Scala.optional(name).stream())
            .collect(toSet());

    private final Locations locations;
    private final Options options;
    private final Findings findings;

    Limits(Locations locations, Options options, Findings findings) {
        this.locations = locations;
        this.options = options;
        this.findings = findings;
    }

    /** Takes any value of a plan that is not resolved yet. */
    void check(Object value) {
        if (value instanceof LogicalPlan plan) {
            checkQuery(plan);
            checkDefinition(plan);
        } else if (value instanceof UnresolvedFunction function) {
            // Default values are resolved with Spark's own registry, which has every function.
            if (function.nameParts().size() == 1) {
                Functions.danger(function.nameParts().head()).ifPresent(findings::needsCode);
            }
        } else if (value instanceof DefaultValueExpression columnDefault) {
            checkDefault(columnDefault);
        } else if (value instanceof UnresolvedTableSpec table) {
            checkTable(table);
        } else if (value instanceof UnresolvedPartitionSpec partition) {
            Scala.optional(partition.location()).ifPresent(locations::check);
        }
    }

    /** Takes any value of the analysed plan, parts of which may have been analysed where nobody watched. */
    void checkResolved(Object value) {
        if (value instanceof ScriptTransformation) {
            findings.needsCode("run a script with TRANSFORM");
        } else if (value instanceof CallMethodViaReflection) {
            findings.needsCode("call a Java method");
        } else if (Commands.isCommand(value) && !findings.hasCommand()) {
            findings.needsCode("run a command from inside a query");
        }
    }

    private void checkQuery(LogicalPlan plan) {
        if (plan instanceof ScriptTransformation) {
            checkResolved(plan);
        } else if (plan instanceof UnresolvedExecuteImmediate) {
            throw RefusedException.unsupported("EXECUTE IMMEDIATE can't stand inside another statement.");
        } else if (plan instanceof SetCommand || plan instanceof ResetCommand) {
            throw RefusedException.unsupported("SET and RESET can't stand inside another statement.");
        } else if (plan instanceof RelationTimeTravel travel) {
            Scala.optional(travel.timestamp()).ifPresent(time -> Constants.refuseSubqueries(time, "TIMESTAMP AS OF"));
        } else if (plan instanceof UnresolvedRelation relation) {
            options.checkOptions(relation.clearWritePrivileges().options());
        } else if (plan instanceof InsertIntoDir directory) {
            checkStorage(directory.provider(), directory.storage(), directory.isLocal());
        } else if (plan instanceof LoadData load) {
            locations.check(load.path(), load.isLocal());
        }
    }

    private void checkDefinition(LogicalPlan plan) {
        if (plan instanceof CreateTableLikeCommand like) {
            checkStorage(like.provider(), like.fileFormat(), false);
            options.checkProperties(Scala.map(like.properties()));
        } else if (plan instanceof SetTableLocation table) {
            locations.checkPlace(table.location());
        } else if (plan instanceof SetTableProperties table) {
            options.checkProperties(Scala.map(table.properties()));
        } else if (plan instanceof SetTableSerDeProperties table) {
            Scala.optional(table.serdeClassName()).ifPresent(this::checkHiveClass);
            Scala.optional(table.serdeProperties()).map(Scala::map).ifPresent(options::checkOptions);
        } else if (plan instanceof CreateNamespace schema) {
            options.checkProperties(Scala.map(schema.properties()));
        } else if (plan instanceof SetNamespaceProperties schema) {
            options.checkProperties(Scala.map(schema.properties()));
        } else if (plan instanceof SetNamespaceLocation schema) {
            locations.checkPlace(schema.location());
        } else if (plan instanceof CreateView view) {
            options.checkProperties(Scala.map(view.properties()));
        } else if (plan instanceof SetViewProperties view) {
            options.checkProperties(Scala.map(view.properties()));
        } else if (plan instanceof UnsetViewProperties view) {
            options.checkUnset(Scala.list(view.propertyKeys()));
        } else if (plan instanceof UnsetTableProperties table) {
            options.checkUnset(Scala.list(table.propertyKeys()));
        } else if (IcebergPlans.isCreateView(plan)) {
            options.checkProperties(IcebergPlans.viewProperties(plan));
        }
    }

    /** Spark evaluates its text again at each use, with functions that check nothing. */
    private void checkDefault(DefaultValueExpression value) {
        Scala.walk(value, part -> {
            if (part instanceof UnresolvedFunction function
                    && Functions.hasCheckedArguments(function.nameParts().last())) {
                findings.needsCode("call " + function.nameParts().last() + " in a column's default");
            }
            return true;
        });
    }

    private void checkTable(UnresolvedTableSpec table) {
        Scala.optional(table.provider()).ifPresent(this::checkProvider);
        Scala.optional(table.location()).ifPresent(locations::checkPlace);
        options.checkProperties(Scala.map(table.properties()));
        for (Tuple2<String, Expression> option :
                Scala.list(table.optionExpression().options())) {
            if (option._2() instanceof Literal literal) {
                options.checkOptions(Map.of(option._1(), String.valueOf(literal.value())));
            } else {
                throw RefusedException.unsupported("The value of option " + option._1() + " must be a literal.");
            }
        }
        Scala.optional(table.serde()).ifPresent(this::checkSerde);
    }

    private void checkSerde(SerdeInfo serde) {
        Scala.optional(serde.serde()).ifPresent(this::checkHiveClass);
        Scala.optional(serde.formatClasses()).ifPresent(classes -> {
            checkHiveClass(classes.input());
            checkHiveClass(classes.output());
        });
        options.checkOptions(Scala.map(serde.serdeProperties()));
    }

    private void checkStorage(Option<String> provider, CatalogStorageFormat storage, boolean local) {
        Scala.optional(provider).ifPresent(this::checkProvider);
        Stream.of(storage.inputFormat(), storage.outputFormat(), storage.serde())
                .flatMap(name -> Scala.optional(name).stream())
                .forEach(this::checkHiveClass);
        options.checkOptions(Scala.map(storage.properties()));
        Scala.optional(storage.locationUri()).ifPresent(uri -> locations.check(new Path(uri).toString(), local));
    }

    private void checkProvider(String provider) {
        if (!FileTables.isFormat(provider) && !TABLE_FORMATS.contains(Words.lowerCase(provider))) {
            findings.needsCode("use the data source " + provider);
        }
    }

    private void checkHiveClass(String name) {
        if (!HIVE_CLASSES.contains(name)) {
            findings.needsCode("load the class " + name);
        }
    }
}
