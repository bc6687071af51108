package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Shows a new key for the only time, with a command that tries it on a pipeline. */
final class NewKeySheet {
    @FXML
    Callout once;

    @FXML
    HBox keyRow;

    @FXML
    TextField keyText;

    @FXML
    VBox trial;

    @FXML
    HBox trialRow;

    @FXML
    ComboBox<PipelineSummary> pipeline;

    @FXML
    TextArea command;

    @FXML
    Callout obstacle;

    private record Line(String command, Optional<String> refusal) {}

    private final Workspace workspace;
    private final String key;
    private final Loader<Line> line;
    private final Sheet sheet;

    NewKeySheet(Workspace workspace, String key, List<PipelineSummary> pipelines) {
        this.workspace = workspace;
        this.key = key;
        line = workspace.requests().loader();
        sheet = new Sheet("Your new API key", Fxml.load(this));
        sheet.setPrefWidth(830);
        sheet.whenClosed(() -> workspace.requests().release(line));
        once.show(Tone.WARNING, "Copy it now. Sluice keeps only a digest, and cannot show it again.");
        keyText.setText(key);
        keyRow.getChildren().add(Buttons.copy("Copy the key", () -> key));

        Button copy = Buttons.copy("Copy the command", command::getText);
        copy.disableProperty().bind(command.textProperty().isEmpty());
        trialRow.getChildren().add(copy);
        line.onValue(this::show);
        line.error().subscribe(why -> {
            if (why != null) {
                obstacle.show(Tone.DANGER, why.message());
            }
        });
        pipeline.setConverter(new Names());
        pipeline.getItems().setAll(pipelines);
        pipeline.valueProperty().addListener((_, _, chosen) -> writeLineFor(chosen));
        pipelines.stream()
                .min(Comparator.comparing(each -> !each.active() || each.paused()))
                .ifPresent(pipeline::setValue);
        Layouts.show(trial, !pipelines.isEmpty());
        if (pipelines.isEmpty()) {
            obstacle.show(Tone.INFO, "The project has no pipeline yet. The key works for each that you create.");
        }
    }

    void open() {
        workspace.dialogs().open(sheet);
    }

    private void writeLineFor(PipelineSummary chosen) {
        command.clear();
        if (!chosen.active()) {
            obstacle.show(Tone.WARNING, chosen.name() + " is inactive, and refuses events until you activate it.");
        } else if (chosen.paused()) {
            obstacle.show(
                    Tone.INFO, chosen.name() + " is paused. It takes the event, and delivers it when the pause ends.");
        } else {
            obstacle.hide();
        }
        line.load(() -> {
            var detail = workspace.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(chosen.pipeline()));
            String url = Objects.requireNonNullElseGet(
                    workspace.remote(),
                    () -> String.valueOf(workspace.api().call(RuntimeApi.STATUS).url()));
            Pipeline parsed = Pipeline.parse(detail.definition(), detail.connectors());
            return new Line(CurlCommand.of(url, key, parsed), CurlCommand.refusal(parsed));
        });
    }

    private void show(Line written) {
        command.setText(written.command());
        written.refusal()
                .filter(_ -> pipeline.getValue().active())
                .ifPresent(why -> obstacle.show(Tone.WARNING, "Change the event before you send it: " + why + "."));
    }

    private static final class Names extends StringConverter<PipelineSummary> {
        @Override
        public String toString(@Nullable PipelineSummary summary) {
            return summary == null ? "" : summary.name();
        }

        @Override
        public PipelineSummary fromString(String text) {
            throw new UnsupportedOperationException("The list cannot be typed into.");
        }
    }
}
