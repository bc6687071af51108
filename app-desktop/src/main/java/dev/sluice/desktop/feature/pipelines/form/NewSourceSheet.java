package dev.sluice.desktop.feature.pipelines.form;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.feature.pipelines.source.SourceTrialViewModel;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.ConnectorType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks for the source of a pipeline that does not exist yet, and takes a sample from it. */
public final class NewSourceSheet {
    private static final String POINTER = "/source";

    private final Dialogs dialogs;
    private final SourceTrialViewModel trial;
    private final Map<String, ConnectorType> connectors;
    private final Draft draft = new Draft();
    private final VBox left = new VBox(12);
    private final VBox right = new VBox(12);
    private final Callout problems = new Callout();
    private final Button test = Buttons.plain("Test the source", () -> {});
    private final Button skip;
    private final Button sample;
    private final Sheet sheet;
    private FormBuilder form;

    /**
     * Opens on the source {@code start}, or with null on a new one.
     *
     * @param connectors those of the project; one that is created here is added to them
     * @param onChosen gets the source, and its sample if one was taken
     */
    public NewSourceSheet(
            Workspace workspace,
            ProjectRef project,
            Map<String, ConnectorType> connectors,
            @Nullable JsonNode start,
            BiConsumer<JsonNode, Optional<FileSample>> onChosen) {
        dialogs = workspace.dialogs();
        this.connectors = connectors;
        trial = new SourceTrialViewModel(workspace, () -> project);
        JsonNode first = start == null
                ? SourceJson.on(
                        SourceJson.usable(connectors).keySet().iterator().next())
                : start;
        draft.write("", null, Json.pretty(Json.object().set("source", first)));
        form = new FormBuilder(draft, FXCollections.observableArrayList(), this::build);

        Consumer<Optional<FileSample>> finish = taken -> {
            sheet().close();
            onChosen.accept(source(), taken);
        };
        skip = Buttons.plain("Go on without a sample", () -> finish.accept(Optional.empty()));
        sample = Buttons.primary(
                "Take a sample", () -> trial.sample(source(), taken -> finish.accept(Optional.of(taken))));
        var columns =
                Layouts.equalColumns(28, List.of(left, new VBox(12, right, problems, Callout.column(trial.findings))));
        columns.setPadding(new Insets(2, 14, 2, 2));
        ScrollPane scroll = Layouts.scrolling(columns);
        scroll.setPrefViewportHeight(450);
        sheet = new Sheet("Fetch from a source", scroll, test, skip, sample);
        sheet.setPrefWidth(800);
        sheet.whenClosed(trial::reset);
        sheet.setOnCancel(() -> dialogs.confirmLossIf(
                !source().equals(first),
                "Discard your changes?",
                "What you chose for this source is not kept.",
                "Discard",
                sheet::close));
        draft.revision().subscribe(_ -> {
            trial.reset();
            if (!form.isWriting()) {
                build();
            }
            validate();
        });
    }

    public Sheet sheet() {
        return sheet;
    }

    private JsonNode source() {
        return draft.now().at(POINTER);
    }

    private void build() {
        form.detach();
        form = new FormBuilder(draft, FXCollections.observableArrayList(), this::build);
        var inputs = new SourceForm(dialogs, trial, form, POINTER, connectors);
        left.getChildren()
                .setAll(
                        inputs.connector(made -> connectors.put(made.name(), made.type())),
                        inputs.refusal(),
                        inputs.settings());
        right.getChildren().setAll(inputs.schedule());
        test.setOnAction(_ -> inputs.test());
    }

    private void validate() {
        List<Flaw> flaws = List.of();
        try {
            var _ = Spec.read(
                    draft.now().at("").deepCopy(),
                    "The source",
                    all -> PipelineSource.parse(all.get("source"), connectors));
        } catch (InvalidSpecException flawed) {
            flaws = flawed.flaws();
        }
        problems.showIfAny(
                Tone.DANGER, form.show(flaws).stream().map(Flaw::message).collect(Collectors.joining("\n")));
        boolean ready = flaws.isEmpty() && new SourceForm(dialogs, trial, form, POINTER, connectors).isOpen();
        List.of(test, skip, sample).forEach(button -> button.setDisable(!ready));
    }
}
