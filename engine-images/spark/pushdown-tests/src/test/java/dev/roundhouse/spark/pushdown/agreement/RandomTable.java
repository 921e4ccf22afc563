package dev.roundhouse.spark.pushdown.agreement;

import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import dev.roundhouse.spark.testing.Dice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A folder of files that Spark has written, each with settings of its own and some with a schema of their own. */
final class RandomTable {
    /** A column or a field of a struct, with some of the values that it has. */
    record Leaf(String sql, DataType type, List<Object> samples) {}

    private static final Map<String, List<String>> PARTITION_VALUES = new TreeMap<>(Map.of(
            "INT", List.of("0", "-7", "2147483647"),
            "STRING", List.of("a", "a b", "a=%/:b", "007"),
            "DATE", List.of("2020-02-29", "1001-01-01"),
            "DECIMAL(20, 2)", List.of("1.50", "-100.00", "0.00", "99999999999999999.99", "1.5")));

    private final Dice dice;
    private final String format;
    private final Path folder;
    private final RandomTypes types;
    private final RandomValues values;
    private final StructType data;
    private final List<String> partitionTypes;
    private final Map<String, List<Object>> samples = new HashMap<>();
    private final StringBuilder description = new StringBuilder();

    RandomTable(Dice dice, String format, Path folder) {
        this.dice = dice;
        this.format = format;
        this.folder = folder;
        types = new RandomTypes(dice);
        values = new RandomValues(dice, dice.oneIn(3));
        data = types.struct("c", dice.between(5, 9), 2);
        partitionTypes =
                dice.oneIn(2) ? List.of() : dice.several(1, 2, () -> dice.pick(List.copyOf(PARTITION_VALUES.keySet())));
        description.append(format).append(' ').append(schema().toDDL());
        for (int file = dice.between(1, 3); file > 0; file--) {
            write();
        }
        deleteChecksums();
    }

    Dataset<Row> read(SparkSession session) {
        return session.read().schema(schema()).format(format).load(folder.toString());
    }

    RandomValues values() {
        return values;
    }

    List<Leaf> leaves() {
        return leaves("", schema()).toList();
    }

    @Override
    public String toString() {
        return description.toString();
    }

    private StructType schema() {
        StructType schema = data;
        for (int index = 0; index < partitionTypes.size(); index++) {
            schema = schema.add("p" + index, partitionTypes.get(index));
        }
        return schema;
    }

    private Stream<Leaf> leaves(String prefix, StructType struct) {
        return Stream.of(struct.fields()).flatMap(field -> {
            String path = prefix + field.name();
            Stream<Leaf> own = Stream.of(new Leaf(
                    path,
                    field.dataType(),
                    samples.getOrDefault(path + " " + field.dataType().sql(), List.of())));
            return field.dataType() instanceof StructType inner ? Stream.concat(own, leaves(path + ".", inner)) : own;
        });
    }

    private void write() {
        StructType stored = storedSchema();
        Map<String, String> settings =
                format.equals("orc") ? new WriterSettings(dice).orc() : new WriterSettings(dice).parquet();
        List<InternalRow> rows = values.rows(stored, dice.any(0, 1, 40, 300, 300, 2100, 2100, 2100, 9000));
        rows.stream().filter(_ -> dice.oneIn(1 + rows.size() / 20)).forEach(row -> sample("", stored, row));

        SparkSession session = TestingSpark.plain();
        settings.forEach(session.conf()::set);
        Path partition = folder;
        for (int index = 0; index < partitionTypes.size(); index++) {
            String value = dice.oneIn(5) ? null : dice.pick(PARTITION_VALUES.get(partitionTypes.get(index)));
            partition = partition.resolve(ExternalCatalogUtils.getPartitionPathString("p" + index, value));
        }
        org.apache.spark.sql.classic.SparkSession classic = (org.apache.spark.sql.classic.SparkSession) session;
        classic.internalCreateDataFrame(
                        JavaSparkContext.fromSparkContext(session.sparkContext())
                                .parallelize(rows, 1)
                                .rdd(),
                        stored,
                        false)
                .write()
                .mode("append")
                .format(format)
                .save(partition.toString());
        description.append("%n  %d rows in /%s: %s %s"
                .formatted(
                        rows.size(),
                        folder.relativize(partition),
                        stored.equals(data) ? "" : stored.toDDL(),
                        settings));
    }

    /** With them, Spark's own vectored read of some local ORC files never ends. */
    private void deleteChecksums() {
        FileUtils.listFiles(folder.toFile(), new String[] {"crc"}, true).forEach(FileUtils::deleteQuietly);
    }

    private StructType storedSchema() {
        StructField[] fields = data.fields().clone();
        if (dice.oneIn(6)) {
            int index = dice.between(0, fields.length - 1);
            fields[index] =
                    DataTypes.createStructField(fields[index].name(), types.other(fields[index].dataType()), true);
        }
        return dice.oneIn(3) ? types.evolved(new StructType(fields)) : new StructType(fields);
    }

    private void sample(String prefix, StructType struct, InternalRow row) {
        for (int index = 0; index < struct.size(); index++) {
            StructField field = struct.fields()[index];
            Object value = row.get(index, field.dataType());
            if (value instanceof InternalRow inner) {
                sample(prefix + field.name() + ".", (StructType) field.dataType(), inner);
            } else if (value != null) {
                samples.computeIfAbsent(
                                prefix + field.name() + " " + field.dataType().sql(), _ -> new ArrayList<>())
                        .add(value);
            }
        }
    }
}
