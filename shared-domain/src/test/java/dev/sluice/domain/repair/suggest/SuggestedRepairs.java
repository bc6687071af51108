package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.dryrun.SampleReader;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A pipeline with a schema, some records for it, and what is suggested for those that fail. */
final class SuggestedRepairs {
    final Pipeline pipeline;
    final List<EngineInput> records = new ArrayList<>();

    /** {@code members} are lines of a pipeline's YAML. */
    SuggestedRepairs(String members) throws MalformedJsonException {
        pipeline = Pipeline.parse(Json.parseDocument(members + """

                pipelineCode: p
                startNodeId: end
                nodes: {end: {type: end, target_id: out}}
                targets: {out: {connector: local-mongodb, collection: out}}
                """), Map.of());
    }

    static SuggestedRepairs of(String fields) throws MalformedJsonException {
        return new SuggestedRepairs("schema: {fields: [" + fields + "]}");
    }

    /** Adds an event for each value, in the field {@code v} or else the schema's first. */
    SuggestedRepairs values(String... values) {
        String name = pipeline.schema().fields().getFirst().name();
        Stream.of(values).forEach(value -> event(Json.object().put(name, value)));
        return this;
    }

    SuggestedRepairs event(ObjectNode record) {
        records.add(EngineInput.of(record, SampleRecord.placeholderMetadata("1", Instant.EPOCH, null, null), Map.of()));
        return this;
    }

    SuggestedRepairs file(Path file) throws IOException, DamagedFileException {
        try (var reader = new FileEntryReader(LocalFile.of(file), pipeline.readPlan())) {
            FileEntry entry = reader.next();
            if (!(entry instanceof FileEntry.Opened opened)) {
                throw new AssertionError(entry);
            }
            var rows = new SampleReader("file", opened, Instant.EPOCH);
            for (SampleRecord row = rows.next(); row != null; row = rows.next()) {
                records.add(EngineInput.of((ObjectNode) row.original(), row.metadata(), row.formats()));
            }
        }
        return this;
    }

    List<Suggestion> suggest() {
        var suggester = new Suggester(pipeline, (_, problem) -> problem.cause(), null);
        records.stream().filter(record -> result(record, List.of()).isEmpty()).forEach(suggester::addFailed);
        records.forEach(suggester::addSample);
        return suggester.suggest(pipeline.sensitive());
    }

    static List<Step> joined(List<Suggestion> suggestions) {
        return suggestions.stream()
                .flatMap(suggestion -> Steps.parseRepair(suggestion.steps()).stream())
                .toList();
    }

    /** What would be delivered, or nothing if the record fails. */
    Optional<ObjectNode> result(EngineInput record, List<Step> repair) {
        return outcome(record, repair) instanceof Outcome.Emitted emitted
                ? Optional.of(emitted.data())
                : Optional.empty();
    }

    Outcome outcome(EngineInput record, List<Step> repair) {
        return Engine.run(
                        pipeline,
                        new EngineInput(record.record(), record.metadata(), record.columnFormats(), repair, List.of()))
                .getFirst();
    }
}
