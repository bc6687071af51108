package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.ui.control.Keys;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.domain.json.Json;
import java.util.Arrays;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Edits the draft as JSON. Problems are marked where they lie, and listed below. */
final class JsonTab extends VBox {

    private static final int PROBLEM_HEIGHT = 28;
    private static final int PROBLEMS_IN_VIEW = 4;

    private final JsonArea json = new JsonArea();
    private final ListView<TextMark> problems = new ListView<>();
    private final Draft draft;
    private final ObservableValue<@Nullable DraftValidation> validation;
    private boolean copying;

    JsonTab(Draft draft, ObservableValue<@Nullable DraftValidation> validation) {
        this.draft = draft;
        this.validation = validation;
        getChildren().addAll(json, problems);
        json.setEditable(true);
        json.setAccessibleText("Pipeline JSON");
        VBox.setVgrow(json, Priority.ALWAYS);
        json.textProperty().addListener((_, _, text) -> copy(() -> draft.write("typing", lineOfChange(text), text)));
        draft.revision().addListener((_, _, _) -> follow());
        sceneProperty().addListener((_, _, _) -> follow());
        problems.setAccessibleText("Problems");
        problems.getStyleClass().add("problems");
        problems.setFixedCellSize(PROBLEM_HEIGHT);
        problems.setCellFactory(_ -> ListCells.of(this::line));
        problems.setOnMouseClicked(_ -> goToProblem());
        Keys.onPressed(problems, KeyCode.ENTER, this::goToProblem);
        validation.subscribe(_ -> showProblems());
    }

    /** Pretty-prints the text if it is JSON, and otherwise goes to the error. */
    void format() {
        JsonNode definition = draft.now().definition();
        if (definition == null) {
            nextProblem();
        } else {
            draft.write("format", null, Json.pretty(definition));
        }
        json.requestFocus();
    }

    void nextProblem() {
        int count = problems.getItems().size();
        if (count > 0) {
            problems.getSelectionModel().select((problems.getSelectionModel().getSelectedIndex() + 1) % count);
            goToProblem();
        }
    }

    /** The text is brought up to date only while it can be seen. */
    private void follow() {
        String text = draft.now().text();
        if (text.isEmpty() || json.getText().isEmpty()) {
            copy(() -> json.setText(text));
        } else if (getScene() != null && !text.equals(json.getText())) {
            copy(() -> json.edit(text));
            showProblems();
        }
    }

    /** What is typed on one line is undone together. */
    private String lineOfChange(String text) {
        int at = Math.max(
                0, Arrays.mismatch(text.toCharArray(), draft.now().text().toCharArray()));
        return "line " + text.lastIndexOf('\n', at - 1);
    }

    private void copy(Runnable change) {
        if (!copying) {
            copying = true;
            try {
                change.run();
            } finally {
                copying = false;
            }
        }
    }

    private void showProblems() {
        DraftValidation checked = validation.getValue();
        List<TextMark> marks =
                checked != null && checked.revision().text().equals(json.getText()) ? checked.marks() : List.of();
        json.setMarks(marks);
        problems.getItems().setAll(marks);
        problems.setMinHeight(Math.min(marks.size(), PROBLEMS_IN_VIEW) * PROBLEM_HEIGHT + 3);
        problems.setPrefHeight(problems.getMinHeight());
        Layouts.show(problems, !marks.isEmpty());
    }

    private Node line(TextMark problem) {
        Label place = Labels.toned(Tone.DANGER, "Line " + json.lineOf(problem));
        return Layouts.row(place, Labels.withTooltip(Labels.of(problem.message()), problem.message()));
    }

    private void goToProblem() {
        TextMark problem = problems.getSelectionModel().getSelectedItem();
        if (problem != null) {
            json.reveal(problem);
            json.requestFocus();
        }
    }
}
