package dev.sluice.desktop.feature.pipelines.preview;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.VBox;

/** The ways in which a person hands over a sample. */
public final class SampleChooser {

    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private final Workspace workspace;
    private final Consumer<SampleSource> onChosen;
    private String pasted = "";

    public SampleChooser(Workspace workspace, Consumer<SampleSource> onChosen) {
        this.workspace = workspace;
        this.onChosen = onChosen;
    }

    public void chooseFile() {
        workspace.choosers().openFiles("Choose a sample file").stream()
                .findFirst()
                .ifPresent(file -> onChosen.accept(new FileSample(file)));
    }

    public void useFailures(PipelineRef pipeline) {
        onChosen.accept(new FailureSample(workspace.api(), pipeline));
    }

    public void paste() {
        var text = new JsonArea();
        text.setEditable(true);
        text.setText(pasted);
        text.setAccessibleText("Event");
        text.getStyleClass().add("card");
        text.setPrefHeight(260);
        var message = new Callout();
        Button use = Buttons.primary("Use as the sample", () -> {});
        var sheet = new Sheet(
                "Paste an event",
                new VBox(
                        10,
                        Labels.paragraph(
                                "One JSON object, a list of them, or the body of a trigger request. It is not sent anywhere.",
                                "muted"),
                        text,
                        message),
                use);
        use.setOnAction(_ -> {
            SampleSource sample;
            try {
                sample = PastedSample.of(text.getText());
            } catch (IllegalArgumentException e) {
                message.show(Tone.DANGER, String.valueOf(e.getMessage()));
                return;
            }
            pasted = text.getText();
            sheet.close();
            onChosen.accept(sample);
        });
        sheet.setPrefWidth(640);
        workspace.dialogs().open(sheet);
        text.requestFocus();
    }

    /** A file that is dropped on the node is a sample, and is not uploaded. Meanwhile the node is {@code :dropping}. */
    public void acceptDrops(Node node) {
        node.addEventHandler(DragEvent.DRAG_OVER, drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
                node.pseudoClassStateChanged(DROPPING, true);
                drag.consume();
            }
        });
        node.addEventHandler(DragEvent.DRAG_EXITED, _ -> node.pseudoClassStateChanged(DROPPING, false));
        node.addEventHandler(DragEvent.DRAG_DROPPED, drop -> {
            node.pseudoClassStateChanged(DROPPING, false);
            if (drop.getDragboard().hasFiles()) {
                onChosen.accept(
                        new FileSample(drop.getDragboard().getFiles().getFirst().toPath()));
                drop.setDropCompleted(true);
                drop.consume();
            }
        });
    }
}
