package dev.sluice.runtime.cli.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes a file's rows through the engine, and delivers nothing. */
final class DryRun {
    /** Stands in for the ids that only a runtime can give. */
    private static final String NO_ID = new UUID(0, 0).toString();

    private final Pipeline pipeline;
    private final String file;
    private final Instant started = Instant.now();

    /** One line of the output. The names of these components, and of those inside, are what scripts read. */
    record Result(Verdict outcome, List<Delivery> deliveries, List<Failure> failures) {}

    record Delivery(String target, JsonNode data) {}

    record Failure(
            @Nullable String entry,
            long line,
            Stage stage,
            @Nullable String nodeId,
            @Nullable String field,
            Problem.Type type,
            String message,
            String description,
            JsonNode currentInput) {}

    DryRun(Pipeline pipeline, String file) {
        this.pipeline = pipeline;
        this.file = file;
    }

    Pipeline pipeline() {
        return pipeline;
    }

    Result run(FileRow row, FileEntry.Opened entry) {
        Metadata metadata = new Metadata(
                NO_ID,
                NO_ID,
                NO_ID,
                MessageId.of("preview-" + entry.number() + "-" + row.line()),
                started,
                NO_ID,
                file,
                row.line(),
                null);
        List<Outcome> outcomes = switch (row) {
            case FileRow.Parsed parsed ->
                Engine.run(
                        pipeline,
                        EngineInput.of(parsed.record(), metadata, entry.layout().formats()));
            case FileRow.Unreadable unreadable ->
                List.of(new Outcome.Failed(
                        Stage.READ, List.of(), null, TextNode.valueOf(unreadable.text()), unreadable.problem()));
        };
        List<Delivery> deliveries = new ArrayList<>();
        List<Failure> failures = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            if (outcome instanceof Outcome.Emitted emitted) {
                deliveries.add(new Delivery(emitted.arrival().target(), data(emitted, metadata)));
            } else if (outcome instanceof Outcome.Failed failed) {
                failures.add(failure(failed, entry.name(), row.line()));
            }
        }
        return new Result(Verdict.of(outcomes), deliveries, failures);
    }

    private JsonNode data(Outcome.Emitted emitted, Metadata metadata) {
        return pipeline.target(emitted.arrival().target()).includeMetadata()
                ? emitted.data().deepCopy().set("_meta", Json.tree(metadata))
                : emitted.data();
    }

    private static Failure failure(Outcome.Failed failed, String entry, long line) {
        Problem problem = failed.problem();
        return new Failure(
                entry.isEmpty() ? null : entry,
                line,
                failed.stage(),
                failed.nodeId(),
                problem.field(),
                problem.type(),
                problem.message(),
                problem.description(),
                failed.current());
    }
}
