package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.question.RememberedAnswersSheet;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a run came from, and how its file was read. */
final class ReceiptFacts {
    final PropertyGrid facts = new PropertyGrid();

    private final Workspace workspace;
    private final ReceiptsViewModel model;
    private List<Object> madeFor = List.of();

    ReceiptFacts(Workspace workspace, ReceiptsViewModel model) {
        this.workspace = workspace;
        this.model = model;
    }

    /** The rows are rebuilt only when they change, so that a refresh loses no click and no focus. */
    void show(Receipt receipt) {
        List<Object> state = Arrays.asList(
                receipt.runId(),
                receipt.publisherToken(),
                receipt.pipelineVersion(),
                detected(receipt),
                receipt.endedAt());
        if (!state.equals(madeFor)) {
            madeFor = state;
            fill(receipt);
        }
    }

    private void fill(Receipt receipt) {
        facts.clear();
        if (receipt.pipeline() != null) {
            facts.put(
                    "Pipeline",
                    Formats.path(receipt.pipeline())
                            + (receipt.pipelineVersion() == null ? "" : ", version " + receipt.pipelineVersion()));
        }
        String source = receipt.source();
        PipelineRef fetcher = receipt.pipeline();
        if (source != null && fetcher != null && workspace.rights().may(Section.PIPELINES.route(), fetcher)) {
            facts.put(
                    "Fetched by",
                    Buttons.link(
                            "The source " + source, () -> workspace.navigator().go(Place.source(fetcher, source))));
        }
        String replaced = receipt.replaces();
        if (replaced != null) {
            facts.put("Replaces", Buttons.link("The earlier run", () -> model.openReceipt(replaced)));
        }
        facts.put("Read as", detected(receipt));
        PipelineRef pipeline = receipt.pipeline();
        if (pipeline != null) {
            facts.put(
                    "Answers",
                    Buttons.link(
                            "What the pipeline remembers", () -> RememberedAnswersSheet.open(workspace, pipeline)));
        }
        String took = receipt.startedAt() == null || receipt.endedAt() == null
                ? ""
                : ", took " + Formats.duration(Duration.between(receipt.startedAt(), receipt.endedAt()));
        facts.put("Arrived", Formats.fullTime(receipt.createdAt()) + took);
        facts.put("Size", Formats.bytes(receipt.bytes()));
        facts.putCopyable("Publisher token", receipt.publisherToken());
        facts.putCopyable("Object", receipt.file());
        facts.putCopyable("Run id", receipt.runId());
    }

    private static @Nullable String detected(Receipt receipt) {
        return RunLabels.isOneFile(receipt) && !receipt.files().isEmpty()
                ? receipt.files().getFirst().detected()
                : null;
    }
}
