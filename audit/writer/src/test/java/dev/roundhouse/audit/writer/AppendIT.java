package dev.roundhouse.audit.writer;

import static dev.roundhouse.audit.writer.Caller.eventually;
import static dev.roundhouse.audit.writer.Records.NOW;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.roundhouse.api.audit.Append;
import dev.roundhouse.api.audit.Batch;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.QueryRecord.Outcome;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.audit.trail.AuditTrail;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Sites.class)
class AppendIT {
    @Test
    void everyFieldComesBackAndNoTextGetsIntoMetadata(Site site) throws Exception {
        Caller writer = site.start(Site.NEVER);
        QueryRecord full = Records.awkward();
        QueryRecord bare = Records.some(1, NOW).getFirst();
        writer.append(List.of(full, bare));

        assertThat(writer.history(Records.ALL)).containsExactly(full, bare);
        assertThat(writer.history(Records.withId(full.route().routerQueryId()))).containsExactly(full);
        Table table = site.table();
        DataFile file = Iterables.getOnlyElement(
                SnapshotChanges.builderFor(table).build().addedDataFiles());
        assertThat(file.upperBounds().keySet().stream().map(table.schema()::findColumnName))
                .containsExactlyInAnyOrder("query_id", "router_query_id", "started_at", "ended_at");
        try (var bytes = table.io().newInputFile(file).newStream()) {
            String all = new String(bytes.readAllBytes(), ISO_8859_1);
            String footer = all.substring(all.indexOf("query_id"));
            assertThat(footer).contains("SYNTAX_ERROR").doesNotContain("confidential");
        }
    }

    @Test
    void theStoredFormatIsAsPromised(Site site) throws Exception {
        Caller writer = site.start(Site.NEVER);
        eventually().until(() -> writer.report().opened());

        Table table = site.table();
        assertThat(table.properties()).containsEntry("roundhouse.audit.format-version", "1");
        assertThat(TableUtil.formatVersion(table)).isEqualTo(2);
        assertThat(table.spec().fields().getFirst().name()).isEqualTo("started_at_day");
        assertThat(table.schema().columns()).allMatch(column -> !column.doc().isEmpty());
        assertThat(String.join(
                        " ",
                        table.schema().columns().stream()
                                .map(column -> (column.name() + ":" + column.type()).replace(":string", ""))
                                .toList()))
                .isEqualTo("""
                        query_id outcome started_at:timestamptz ended_at:timestamptz user_name user_verified:boolean \
                        authenticated_user user_groups:list<string> client_address source client_tags:list<string> \
                        router router_query_id rule group_name cluster generation engine resource_group \
                        offload_reason offloaded_to offloaded_from sql_text \
                        prepared_sql sql_altered:boolean statement_type tables:list<string> session_catalog \
                        session_schema time_zone session_properties:map<string, string> error_name error_message \
                        queued_ms:long elapsed_ms:long cpu_ms:long input_rows:long input_bytes:long output_rows:long \
                        output_bytes:long written_rows:long written_bytes:long peak_memory_bytes:long""");
    }

    @Test
    void aTableThatIsNotOursOrIsNewerIsLeftAlone(Site site) throws Exception {
        ((SupportsNamespaces) site.catalog()).createNamespace(Site.TABLE.namespace());
        Table table = site.catalog()
                .createTable(
                        Site.TABLE,
                        new Schema(Types.NestedField.optional(1, "query_id", Types.LongType.get())),
                        PartitionSpec.unpartitioned());
        Caller writer = site.start(Site.NEVER);
        assertThat(writer.awaitError()).contains("store.roundhouse.queries", "is not an audit table");

        table.updateProperties().set(TableFormat.VERSION_PROPERTY, "2").commit();
        eventually().until(() -> writer.awaitError().contains("has format version 2"));
        table.updateProperties().set(TableFormat.VERSION_PROPERTY, "1").commit();
        eventually().until(() -> writer.awaitError().contains("needs the column query_id string"));

        assertThat(writer.offer(Batch.of(Records.some(1, NOW)), true)).isEqualTo(503);
        assertThat(writer.report().opened()).isFalse();
        assertThat(site.table().snapshots()).isEmpty();
    }

    @Test
    void anIdIsWrittenOnceHoweverOftenItComes(Site site) throws Exception {
        Caller writer = site.start(Site.NEVER);
        List<QueryRecord> first = Records.some(450, NOW);
        List<QueryRecord> second = Records.some(3, NOW.minus(Duration.ofDays(2)));
        writer.append(first);
        writer.append(Stream.of(second, first, second).flatMap(List::stream).toList());
        writer.append(second);

        assertThat(site.rows()).hasSize(453).doesNotHaveDuplicates();
        assertThat(site.metric("written_records_total")).isEqualTo(453);
        assertThat(site.metric("duplicate_records_total")).isEqualTo(456);
    }

    @Test
    void twoWritersThatGetTheSameRecordsAtOnceWriteThemOnce(Site site) throws Exception {
        List<Caller> writers = List.of(site.start(Site.OFTEN), site.start(Site.OFTEN));
        List<QueryRecord> all = new ArrayList<>();
        try (AuditTrail one = writers.getFirst().trail();
                AuditTrail other = writers.getLast().trail()) {
            one.hurry(true);
            other.hurry(true);
            for (int round = 0; round < 12; round++) {
                for (QueryRecord record : Records.some(2, NOW)) {
                    all.add(record);
                    one.record(record);
                    other.record(record);
                }
                assertThat(one.flush(Caller.PATIENCE) && other.flush(Caller.PATIENCE))
                        .isTrue();
            }
        }
        assertThat(site.rows()).containsExactlyInAnyOrderElementsOf(all);
    }

    @Test
    void batchesWaitForOneAnotherUntilOneIsUrgent(Site site) throws Exception {
        Caller writer = site.start(Site.NEVER);
        eventually().until(() -> writer.report().opened());
        Batch noticed = Batch.ofLines(List.of(Json.write(Records.some(1, NOW).getFirst()), "noticed"));
        CompletableFuture<Integer> patient = CompletableFuture.supplyAsync(() -> writer.offer(noticed, false));
        eventually().until(() -> site.log.toString().contains("noticed"));
        writer.append(Records.some(1, NOW));

        assertThat(patient.join()).isEqualTo(200);
        assertThat(site.rows()).hasSize(2);
        assertThat(site.table().snapshots()).hasSize(1);
    }

    @Test
    void aBadRecordDoesNotHoldUpTheRest(Site site) throws Exception {
        Caller writer = site.start(Site.NEVER);
        List<String> lines = new ArrayList<>(List.of(
                "not JSON",
                "{\"outcome\": \"FAILED\"}",
                "{\"id\": \"live\", \"outcome\": \"RUNNING\"}",
                "{\"id\": \"empty\", \"outcome\": \"FAILED\"}",
                """
                {"id": "holes", "outcome": "FAILED", "ended": "+999999999-01-01T00:00:00Z", "failure": {}, \
                "client": {"tags": [null, "\\ud800"]}, "statement": {"sessionProperties": {"a": null}}}"""));
        for (int days = 2; days < 50; days++) {
            Instant claimed = NOW.minus(Duration.ofDays((long) days * days * days));
            lines.add(Json.write(Records.of(Records.id(NOW), claimed, "eve", Outcome.FINISHED, "SELECT 1")));
            lines.add(
                    Json.write(Records.some(1, NOW.plus(Duration.ofDays(days))).getFirst()));
        }
        lines.add(Json.write(Records.of("earliest", Instant.MIN, "eve", Outcome.FINISHED, "SELECT 1")));
        writer.append(Batch.ofLines(lines));
        writer.append(Batch.ofLines(lines));

        assertThat(writer.history(Records.ALL))
                .hasSize(lines.size() - 3)
                .allMatch(record ->
                        !record.started().isBefore(NOW) && record.started().isBefore(Instant.now()));
        assertThat(site.rows()).hasSize(lines.size() - 3);
        assertThat(site.log).anyMatch(line -> line.contains("no final outcome: {\"id\": \"live\""));
    }

    @Test
    void onlyWhatCanNeverBeTakenGetsAStatusOnWhichSendersDrop(Site site) throws Exception {
        Caller writer = site.start(Site.NEVER);
        Append append = new Append(Batch.of(Records.some(1, NOW)), true);

        assertThat(writer.post(Append.PATH, Caller.OPERATOR.seal(append)).statusCode())
                .isEqualTo(403);
        assertThat(writer.post(LiveChannel.PATH, new byte[0]).statusCode()).isEqualTo(403);
        assertThat(writer.get(Append.PATH).statusCode()).isEqualTo(404);
        assertThat(writer.offer(null, true)).isEqualTo(400);
        assertThat(writer.offer(new Batch(1, ByteBuffer.wrap("plain".getBytes(UTF_8))), true))
                .isEqualTo(400);
        assertThat(writer.offer(Batch.ofLines(List.of(" ".repeat(Admission.MOST_BYTES + 1))), true))
                .isEqualTo(413);
        assertThat(writer.search(null).statusCode()).isEqualTo(400);
    }
}
