package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The records behind a pipeline's newest open failures, as a replay would take them. */
final class FailureSample implements SampleSource {

    private final AdminApi api;
    private final PipelineRef pipeline;
    private final AtomicReference<@Nullable Batch> fetched = new AtomicReference<>();

    FailureSample(AdminApi api, PipelineRef pipeline) {
        this.api = api;
        this.pipeline = pipeline;
    }

    @Override
    public String name() {
        return "Stored failures";
    }

    /** Fetches the failures only once, since a replay reads a record as its run did, whatever the plan is now. */
    @Override
    public Batch read(ReadPlan plan) throws IOException {
        Batch batch = fetched.get();
        if (batch == null) {
            batch = fetch();
            fetched.set(batch);
        }
        return batch;
    }

    private Batch fetch() throws IOException {
        var request = new FailureApi.Export(
                Selection.of(pipeline.toString()).withStatuses(FailureStatus.OPEN),
                FailureApi.Format.JSONL,
                LIMIT + 1L);
        Map<String, SampleRecord> records = new LinkedHashMap<>();
        try (var lines = new BufferedReader(
                new InputStreamReader(api.download(FailureApi.EXPORT, request), StandardCharsets.UTF_8))) {
            int count = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (++count <= LIMIT) {
                    FailureLog log = Json.read(line, FailureLog.class);
                    records.putIfAbsent(log.messageId(), toRecord(log));
                }
            }
            return new Batch(List.copyOf(records.values()), count > LIMIT, List.of());
        }
    }

    private static SampleRecord toRecord(FailureLog log) {
        FailureLog.Context context = log.context();
        FailureLog.Source source = context == null ? null : context.source();
        long line = source == null ? 1 : source.line();
        FileRow row;
        if (log.originalInput() instanceof ObjectNode record) {
            row = new FileRow.Parsed(line, record);
        } else {
            row = new FileRow.Unreadable(
                    line,
                    log.originalInput().asText(),
                    Problem.of(
                            Problem.Type.UNREADABLE_ROW, log.error().message(), "Correct it on the Failures screen."));
        }
        return new SampleRecord(
                log.messageId(),
                source == null ? Formats.time(log.timestamp()) : Formats.shortName(source.shortName()) + ":" + line,
                row,
                context == null
                        ? SampleRecord.placeholderMetadata(log.messageId(), log.timestamp(), null, null)
                        : context.metadata(),
                source == null ? Map.of() : source.formats(),
                source == null ? null : source.repeats());
    }
}
