package dev.sluice.desktop.feature.pipelines.examples;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.preview.DraftPreview;
import dev.sluice.desktop.feature.pipelines.preview.PreviewedRecord;
import dev.sluice.desktop.ui.examples.ExampleRow;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tries further steps at one place of a draft, on its sample. It blocks, and changes nothing.
 *
 * @param point where in the graph the steps go; null for the end of {@code prepare}
 */
record StepsAtPlace(
        ObjectNode definition,
        Map<String, ConnectorType> connectors,
        DraftPreview preview,
        @Nullable InsertionPoint point) {

    /** Returns the cards that run the steps, in their order. */
    static List<GraphElement> add(ObjectNode definition, @Nullable InsertionPoint point, ArrayNode steps) {
        if (point != null) {
            return GraphEdits.addSteps(definition, point, steps);
        }
        JsonPointers.list(definition, GraphElement.Intake.PREPARE.pointer()).addAll(steps.deepCopy());
        return List.of(GraphElement.Intake.PREPARE);
    }

    /** The records that get to the place, as they are there. Throws an {@code InvalidSpecException} if the draft cannot run. */
    List<ExampleRow> rows() throws InterruptedException {
        ArrayNode idle = Json.array();
        idle.addObject()
                .put(Steps.FUNCTION, "remove_key")
                .putObject(Steps.PARAMETERS)
                .put("key", "(no such field)");
        return run(
                idle,
                (record, _, after) ->
                        Optional.ofNullable(after).map(data -> ExampleRow.of(record.key(), record.label(), data)));
    }

    /**
     * The rows, each with a problem if the pipeline would not give the field the value that is shown for it. The learner
     * knows neither the schema nor that a file's cells have no types, so only the engine can tell.
     *
     * @param shown by row id
     */
    List<ExampleRow> check(ArrayNode steps, FieldKey field, Map<String, String> shown) throws InterruptedException {
        return run(
                steps,
                (record, failure, after) -> Optional.ofNullable(shown.get(record.key()))
                        .map(value -> {
                            ObjectNode seen = Json.object();
                            field.write(seen, TextNode.valueOf(value));
                            String result = after == null ? null : Values.plainText(field.read(after));
                            Map<FieldKey, String> problems = value.equals(result)
                                    ? Map.of()
                                    : Map.of(
                                            field,
                                            result == null
                                                    ? "The steps fail this row: " + failure
                                                    : "In the pipeline the steps give " + Json.text(result));
                            return new ExampleRow(record.key(), record.label(), seen, seen, problems);
                        }));
    }

    private interface RowMaker {
        /** {@code after} is null if the record fails in the steps, or never gets there. */
        Optional<ExampleRow> make(SampleRecord record, String failure, @Nullable ObjectNode after);
    }

    private List<ExampleRow> run(ArrayNode steps, RowMaker maker) throws InterruptedException {
        ObjectNode changed = definition.deepCopy();
        List<GraphElement> cards = add(changed, point, steps);
        Pipeline pipeline = preview.variant(changed, connectors);
        List<ExampleRow> rows = new ArrayList<>();
        for (PreviewedRecord result : preview.results()) {
            BackgroundExecutor.stopIfCancelled();
            DryRun run = result.input().dryRun(pipeline);
            ObjectNode after = run.visits().stream()
                    .filter(visit -> cards.getLast().equals(GraphElement.of(visit.stage(), visit.nodeId())))
                    .findFirst()
                    .map(Trace.Visit::after)
                    .map(record -> (ObjectNode) pipeline.sensitive().hide(record))
                    .orElse(null);
            String failure = run.failures().stream()
                    .filter(failed -> cards.contains(GraphElement.of(failed.stage(), failed.nodeId())))
                    .map(failed -> pipeline.sensitive().hide(failed.problem()).message())
                    .findFirst()
                    .orElse("");
            maker.make(result.input(), failure, after).ifPresent(rows::add);
        }
        return rows;
    }
}
