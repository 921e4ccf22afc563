package dev.roundhouse.spark.offload.golden;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.Utils;
import scala.Option;

/** The tables and functions that Spark's own suite gives its files. */
final class SuiteTables {
    static final Set<String> NAMES = Set.of("testdata", "arraydata", "mapdata", "aggtest", "onek", "tenk1");

    private static final String WISCONSIN =
            "unique1 INT, unique2 INT, two INT, four INT, ten INT, twenty INT, hundred INT, "
                    + "thousand INT, twothousand INT, fivethous INT, tenthous INT, odd INT, even INT, stringu1 STRING, "
                    + "stringu2 STRING, string4 STRING";

    private SuiteTables() {}

    static void create(SparkSession session, Path jar) throws IOException {
        create(session, "testdata", "SELECT int(id) AS key, string(id) AS value FROM range(1, 101, 1, 1)");
        create(
                session,
                "arraydata",
                "SELECT sequence(int(id), int(id) + 2) AS arraycol, array(arraycol) AS nestedarraycol FROM range(1, 3, 1, 1)");
        create(
                session,
                "mapdata",
                "SELECT map_from_entries(transform(sequence(1, 6 - int(id)), k -> (k, chr(96 + k) || id))) AS mapcol FROM range(1, 6, 1, 1)");
        load(session, "aggtest", "a INT, b FLOAT", jar.resolve("test-data/postgresql/agg.data"));
        load(session, "onek", WISCONSIN, jar.resolve("test-data/postgresql/onek.data"));
        load(session, "tenk1", WISCONSIN, jar.resolve("test-data/postgresql/tenk.data"));
    }

    /** Users' functions never run on Trino, but with these their queries count as falling back. */
    static void addFunctions(SparkSession session) {
        session.udf().register("booleq", (UDF2<Boolean, Boolean, Boolean>) Boolean::equals, DataTypes.BooleanType);
        session.udf().register("boolne", (UDF2<Boolean, Boolean, Boolean>) Boolean::logicalXor, DataTypes.BooleanType);
        session.udf().register("vol", (UDF1<String, String>) text -> text, DataTypes.StringType);
        FunctionRegistry registry = session.sessionState().functionRegistry();
        var identity =
                registry.lookupFunctionBuilder(new FunctionIdentifier("vol")).get();
        registry.createOrReplaceTempFunction(
                "udf",
                arguments -> {
                    Expression text = new Cast(arguments.head(), DataTypes.StringType, Option.empty());
                    Expression same = identity.apply(asScala(List.of(text)).toList());
                    return new Cast(same, arguments.head().dataType(), Option.empty());
                },
                "scala_udf");
    }

    private static void load(SparkSession session, String table, String columns, Path data) throws IOException {
        Path copy = Files.copy(data, Utils.createTempDir().toPath().resolve(table));
        session.read()
                .option("delimiter", "\t")
                .schema(columns)
                .csv(copy.toString())
                .createOrReplaceTempView("loaded");
        create(session, table, "SELECT * FROM loaded");
    }

    private static void create(SparkSession session, String table, String query) {
        session.sql("CREATE TABLE " + table + " USING iceberg AS " + query);
    }
}
