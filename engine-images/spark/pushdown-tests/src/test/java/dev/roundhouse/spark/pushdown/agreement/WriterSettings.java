package dev.roundhouse.spark.pushdown.agreement;

import dev.roundhouse.spark.testing.Dice;
import java.util.Map;
import java.util.TreeMap;

/** Settings under which a few thousand rows make many pages, row groups and stripes, in every encoding. */
record WriterSettings(Dice dice) {
    Map<String, String> parquet() {
        String calendar = dice.oneIn(8) ? "LEGACY" : "CORRECTED";
        Map<String, String> settings = new TreeMap<>();
        settings.put("spark.sql.parquet.datetimeRebaseModeInWrite", calendar);
        settings.put("spark.sql.parquet.int96RebaseModeInWrite", calendar);
        settings.put(
                "spark.sql.parquet.outputTimestampType", dice.any("INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS"));
        settings.put(
                "spark.sql.parquet.compression.codec", dice.any("snappy", "snappy", "none", "gzip", "zstd", "lz4_raw"));
        sometimes(settings, "spark.sql.parquet.writeLegacyFormat", "true");
        sometimes(settings, "parquet.writer.version", "v2");
        sometimes(settings, "parquet.enable.dictionary", "false");
        sometimes(settings, "parquet.enable.bytestreamsplit", "true");
        sometimes(settings, "parquet.dictionary.page.size", "600");
        sometimes(settings, "parquet.statistics.truncate.length", "2");
        sometimes(settings, "parquet.columnindex.truncate.length", "2");
        if (dice.oneIn(5)) {
            settings.put("parquet.bloom.filter.enabled", "true");
            settings.put("parquet.bloom.filter.max.bytes", "1024");
        }
        if (!dice.oneIn(4)) {
            settings.put("parquet.page.row.count.limit", dice.any("7", "100", "333"));
            settings.put("parquet.page.size.row.check.min", "7");
            settings.put("parquet.page.size", dice.any("256", "100000"));
            settings.put("parquet.block.size", dice.any("8192", "32768", "1000000"));
        }
        return settings;
    }

    Map<String, String> orc() {
        Map<String, String> settings = new TreeMap<>();
        settings.put(
                "spark.sql.orc.compression.codec", dice.any("zstd", "zstd", "none", "snappy", "zlib", "lz4", "lzo"));
        sometimes(settings, "orc.dictionary.key.threshold", dice.any("0", "1"));
        sometimes(settings, "orc.encoding.strategy", "COMPRESSION");
        sometimes(settings, "orc.write.format", "0.11");
        sometimes(settings, "orc.bloom.filter.columns", "*");
        sometimes(settings, "orc.compress.size", "512");
        if (!dice.oneIn(4)) {
            settings.put("orc.row.index.stride", "1000");
            settings.put("orc.rows.between.memory.checks", "100");
            settings.put("orc.stripe.row.count", dice.any("1000", "2500", "1000000"));
        }
        return settings;
    }

    private void sometimes(Map<String, String> settings, String name, String value) {
        if (dice.oneIn(4)) {
            settings.put(name, value);
        }
    }
}
