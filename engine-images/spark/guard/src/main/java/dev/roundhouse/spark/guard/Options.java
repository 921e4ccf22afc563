package dev.roundhouse.spark.guard;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The options of data sources and the properties of tables, views and schemas. Many of them end up in a Hadoop
 * configuration, where a key can name a class, a file or an endpoint, so only known ones pass.
 */
final class Options {
    /** Not those of an XSD or an Avro schema: the one can name further files, and the other hold ${...}. */
    private static final Set<String> PATHS = lowerCase("""
            path basePath location
            write.data.path write.metadata.path write.object-storage.path write.folder-storage.path
            """);

    /** Their value is a short name, or else a class. */
    private static final Set<String> CODECS = lowerCase("compression codec");

    private static final Set<String> PLAIN = lowerCase("""
            mode locale timeZone encoding charset lineSep multiLine samplingRatio mergeSchema wholetext
            dateFormat timestampFormat timestampNTZFormat enableDateTimeParsingFallback columnNameOfCorruptRecord
            datetimeRebaseMode int96RebaseMode ignoreCorruptFiles ignoreMissingFiles recursiveFileLookup
            pathGlobFilter modifiedBefore modifiedAfter maxRecordsPerFile partitionOverwriteMode singleVariantColumn
            header inferSchema sep delimiter quote escape comment escapeQuotes quoteAll enforceSchema preferDate
            ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace maxColumns maxCharsPerColumn charToEscapeQuoteEscaping
            emptyValue nullValue nanValue positiveInf negativeInf unescapedQuoteHandling
            primitivesAsString prefersDecimal allowComments allowUnquotedFieldNames allowSingleQuotes
            allowNumericLeadingZeros allowNonNumericNumbers allowBackslashEscapingAnyCharacter allowUnquotedControlChars
            dropFieldIfAllNull ignoreNullFields pretty inferTimestamp writeNonAsciiCharacterAsCodePoint
            rowTag rootTag declaration arrayElementName excludeAttribute attributePrefix valueTag wildcardColName
            ignoreSurroundingSpaces ignoreNamespace indent validateName
            avroSchema recordName recordNamespace positionalFieldMatching
            fileFormat fieldDelim escapeDelim collectionDelim mapkeyDelim lineDelim
            field.delim escape.delim colelction.delim collection.delim mapkey.delim line.delim serialization.format
            serialization.null.format serialization.encoding skip.header.line.count skip.footer.line.count
            parquet.compression parquet.block.size parquet.page.size parquet.enable.dictionary
            parquet.bloom.filter.enabled* orc.compress orc.stripe.size orc.bloom.filter.columns orc.bloom.filter.fpp
            avro.schema.literal auto.purge external.table.purge
            snapshot-id as-of-timestamp branch tag start-snapshot-id end-snapshot-id start-timestamp end-timestamp
            versionAsOf timestampAsOf split-size lookback file-open-cost vectorization-enabled batch-size
            write-format target-file-size-bytes check-nullability check-ordering fanout-enabled distribution-mode
            merge-schema isolation-level compression-codec compression-level snapshot-property.* format-version
            commit.* read.* history.expire.* gc.enabled compatibility.* schema.name-mapping.default identifier-fields.rely
            write.format.default write.parquet.* write.orc.* write.avro.* write.delete.* write.update.* write.merge.*
            write.manifest.* write.spark.* write.summary.* write.target-file-size-bytes write.distribution-mode
            write.wap.enabled write.upsert.enabled write.object-storage.enabled write.object-storage.partitioned-paths
            write.metadata.compression-codec write.metadata.previous-versions-max write.metadata.metrics.*
            write.metadata.delete-after-commit.enabled
            user.*
            """);

    /** Hive and Iceberg act on these, though they have no dot. */
    private static final Set<String> RESERVED = lowerCase(
            "paths provider storage_handler table_type metadata_location previous_metadata_location io-impl catalog-impl");

    /** Spark keeps a view's settings and a table's format under these. */
    private static final Set<String> SPARKS_OWN = Words.of("view.* spark.*");

    private final Locations locations;
    private final Findings findings;

    Options(Locations locations, Findings findings) {
        this.locations = locations;
        this.findings = findings;
    }

    /** Whether the option can name neither a path nor a class. */
    static boolean isPlain(String key, String value) {
        String name = Words.lowerCase(key);
        return !holdsVariable(value) && (CODECS.contains(name) ? !value.contains(".") : Words.anyMatches(PLAIN, name));
    }

    void checkOptions(Map<String, String> options) {
        options.forEach((key, value) -> check("option", key, value));
    }

    /** Unlike an option, a property without a dot may be anyone's note. */
    void checkProperties(Map<String, String> properties) {
        properties.forEach((key, value) -> {
            String name = Words.lowerCase(key);
            if (PATHS.contains(name)) {
                locations.checkPlace(value);
            } else if (name.contains(".") || CODECS.contains(name) || RESERVED.contains(name) || holdsVariable(value)) {
                check("property", key, value);
            }
        });
    }

    void checkUnset(List<String> keys) {
        for (String key : keys) {
            String name = Words.lowerCase(key);
            if (RESERVED.contains(name) || Words.anyMatches(SPARKS_OWN, name)) {
                findings.needsCode("unset the reserved property " + key);
            }
        }
    }

    /** An Avro schema is JSON, which loses its escapes on its way to Hadoop. */
    private static boolean holdsVariable(String value) {
        return Words.hasVariable(Words.lowerCase(value).replace("\\u0024", "$").replace("\\u007b", "{"));
    }

    private void check(String kind, String key, String value) {
        if (PATHS.contains(Words.lowerCase(key))) {
            locations.check(value);
        } else if (!isPlain(key, value)) {
            findings.needsCode("set the " + kind + " " + key + ", which is not known to be safe with this value");
        }
    }

    private static Set<String> lowerCase(String names) {
        return Words.of(Words.lowerCase(names));
    }
}
