package dev.roundhouse.spark.guard;

import java.util.Optional;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowSpec;
import org.apache.spark.sql.catalyst.plans.logical.AlterColumnSpec;
import org.apache.spark.sql.catalyst.plans.logical.AlterTableCommand;
import org.apache.spark.sql.catalyst.plans.logical.ColumnDefinition;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.QualifiedColType;
import org.apache.spark.sql.catalyst.plans.logical.RenameColumn;
import org.apache.spark.sql.catalyst.plans.logical.SetTableLocation;
import org.apache.spark.sql.catalyst.plans.logical.SetTableProperties;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.execution.command.AlterTableAddColumnsCommand;
import org.apache.spark.sql.execution.command.AlterTableChangeColumnCommand;
import org.apache.spark.sql.execution.command.AnalyzeColumnCommand;
import org.apache.spark.sql.execution.command.AnalyzeTableCommand;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** What shows of tables only in the analysed plan: their columns, and the catalog that they are in. */
final class Definitions {
    private final SparkSession session;
    private final Findings findings;

    Definitions(SparkSession session, Findings findings) {
        this.session = session;
        this.findings = findings;
    }

    /** Takes any value of the analysed plan. */
    void check(Object value) {
        checkUsedColumns(value);
        checkNewColumns(value);
        if (definesIcebergByPath(value)) {
            findings.needsCode("define an Iceberg table in a Hive catalog, which would trust the metadata at its path");
        }
    }

    /** A cache gives its columns names of its own, but may store the fields of any value in its query. */
    void checkCached(LogicalPlan query) {
        Scala.walk(query, value -> {
            if (value instanceof Expression part && !(part instanceof WindowSpec || part instanceof WindowFrame)) {
                checkColumns(part.dataType());
            }
            return true;
        });
    }

    private void checkUsedColumns(Object value) {
        if (value instanceof CatalogTable table && !table.tableType().equals(CatalogTableType.VIEW())) {
            checkColumns(table.schema());
        } else if (value instanceof LogicalRelation relation) {
            checkColumns(relation.schema());
        } else if (value instanceof DataSourceV2Relation relation && relation.table() instanceof FileTable) {
            checkColumns(relation.schema());
        } else if (value instanceof AnalyzeTableCommand analyze) {
            checkColumns(stored(analyze.tableIdent()).schema());
        } else if (value instanceof AnalyzeColumnCommand analyze) {
            checkColumns(stored(analyze.tableIdent()).schema());
        } else if (value instanceof LogicalPlan plan
                && Commands.isCommand(plan)
                && !plan.productPrefix().contains("View")) {
            // The commands that write rows share no type, and Hive's may be absent.
            if (Scala.field(plan, "query").orElse(null) instanceof LogicalPlan query) {
                checkColumns(query.schema());
            }
            Scala.field(plan, "outputColumnNames").ifPresent(this::checkColumns);
        }
    }

    private void checkNewColumns(Object value) {
        if (value instanceof ColumnDefinition
                || value instanceof QualifiedColType
                || value instanceof AlterColumnSpec) {
            checkColumns(value);
        } else if (value instanceof RenameColumn rename) {
            checkColumns(rename.newName());
        } else if (value instanceof AlterTableAddColumnsCommand add) {
            checkColumns(new StructType(Scala.list(add.colsToAdd()).toArray(StructField[]::new)));
        } else if (value instanceof AlterTableChangeColumnCommand change) {
            checkColumns(new StructType().add(change.newColumn()));
        } else if (value instanceof CreateTableLikeCommand like) {
            checkColumns(stored(like.sourceTable()).schema());
        }
    }

    /** Readers and writers pass a schema through Hadoop's configuration, which holds all of Spark's properties too. */
    private void checkColumns(Object columns) {
        Scala.walk(columns, part -> {
            if ((part instanceof String text && Words.hasVariable(text))
                    || (part instanceof DataType type && Words.hasVariable(type.json()))) {
                findings.needsCode(
                        "store or read a column with ${ in its name, fields, comment or default, which Hadoop would fill in");
            }
            return !(part instanceof DataType);
        });
    }

    /** The session catalog keeps only a path for such a table, so this is register_table by another name. */
    private boolean definesIcebergByPath(Object value) {
        if (value instanceof CreateTableLikeCommand like) {
            return isIceberg(
                    like.provider().isDefined()
                            ? like.provider()
                            : stored(like.sourceTable()).provider());
        }
        if (value instanceof V2CreateTablePlan create
                && create.name() instanceof ResolvedIdentifier name
                && CatalogV2Util.isSessionCatalog(name.catalog())) {
            Optional<Object> spec = Scala.field((LogicalPlan) value, "tableSpec");
            return spec.orElse(null) instanceof TableSpec table && isIceberg(table.provider());
        }
        // For the tables of files and of Hive, these have become other commands by now.
        return (value instanceof SetTableLocation || value instanceof SetTableProperties)
                && ((AlterTableCommand) value).table() instanceof ResolvedTable table
                && CatalogV2Util.isSessionCatalog(table.catalog());
    }

    private boolean isIceberg(Option<String> provider) {
        return Words.lowerCase(Scala.optional(provider)
                        .orElseGet(session.sessionState().conf()::defaultDataSourceName))
                .contains("iceberg");
    }

    private CatalogTable stored(TableIdentifier table) {
        return session.sessionState().catalog().getTempViewOrPermanentTableMetadata(table);
    }
}
