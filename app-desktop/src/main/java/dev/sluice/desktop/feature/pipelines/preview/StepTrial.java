package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.target.ConnectorType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one step of a draft gives for a sample record. The draft runs with that step writing to a field of its own, so the
 * step needs no field yet, and a record that its condition leaves out can be told.
 *
 * @param definition a copy of the draft, which the trial changes
 * @param index the step's place in {@code prepare}, if that is the card
 * @param records the first of them that reaches the step is used
 */
record StepTrial(
        ObjectNode definition,
        Map<String, ConnectorType> connectors,
        DraftPreview preview,
        GraphElement card,
        int index,
        List<SampleRecord> records) {

    private static final FieldKey RESULT = FieldKey.named("The result");

    Message run() throws InterruptedException {
        boolean prepares = card == GraphElement.Intake.PREPARE;
        while (prepares && definition.at(card.pointer()) instanceof ArrayNode steps && steps.size() > index + 1) {
            steps.remove(index + 1);
        }
        JsonNode step = definition.at(prepares ? card.pointer() + "/" + index : card.pointer());
        if (step.path(Steps.PARAMETERS) instanceof ObjectNode parameters) {
            parameters.put("key", RESULT.toString()).remove("keys");
        }
        Pipeline pipeline;
        try {
            pipeline = preview.variant(definition, connectors);
        } catch (InvalidSpecException flawed) {
            return new Message(Tone.NEUTRAL, "The result shows once the draft's other problems are mended.");
        }
        for (SampleRecord record : records) {
            BackgroundExecutor.stopIfCancelled();
            DryRun run = record.dryRun(pipeline);
            Optional<Trace.Visit> visit = run.visits().stream()
                    .filter(each -> isHere(each.stage(), each.nodeId()))
                    .findFirst();
            if (visit.isPresent()) {
                JsonNode after = visit.get().after();
                return after == null ? failure(record, run, pipeline) : result(record, after, pipeline);
            }
        }
        return new Message(Tone.NEUTRAL, "No record of the sample reaches this step.");
    }

    private static Message result(SampleRecord record, JsonNode after, Pipeline pipeline) {
        if (!RESULT.isIn(after)) {
            return new Message(Tone.NEUTRAL, name(record) + " does not meet the step's condition.");
        }
        String value = pipeline.sensitive().touches(RESULT)
                ? "a value that is hidden, as it comes from a sensitive field."
                : Values.abbreviate(RESULT.read(after));
        return new Message(Tone.INFO, name(record) + " gives " + value);
    }

    private Message failure(SampleRecord record, DryRun run, Pipeline pipeline) {
        String why = run.failures().stream()
                .filter(failed -> isHere(failed.stage(), failed.nodeId()))
                .map(failed -> shown(failed.problem(), pipeline.sensitive()).message())
                .findFirst()
                .orElseThrow();
        return new Message(
                Tone.WARNING, name(record) + " fails: " + why.replace(RESULT + " could not be computed: ", ""));
    }

    /** An expression whose result is not sensitive reads nothing that is, so its message can quote nothing that is. */
    private static Problem shown(Problem problem, SensitiveFields sensitive) {
        return RESULT.toString().equals(problem.field()) && !sensitive.touches(RESULT)
                ? problem
                : sensitive.hide(problem);
    }

    /** "Line 2" alone could be taken for a line of the expression. */
    private static String name(SampleRecord record) {
        return "In the sample, " + record.label();
    }

    private boolean isHere(Stage stage, @Nullable String nodeId) {
        return GraphElement.of(stage, nodeId).equals(card);
    }
}
