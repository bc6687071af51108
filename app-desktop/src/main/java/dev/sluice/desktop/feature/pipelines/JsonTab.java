package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.ui.control.Cells;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.json.Mark;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Edits the draft as JSON. Problems are marked where they lie, and listed below. */
final class JsonTab {
    private static final int PROBLEM_HEIGHT = 28;
    private static final int PROBLEMS_IN_VIEW = 4;

    private final JsonArea json = new JsonArea();
    private final ListView<Mark> problems = new ListView<>();
    private final VBox view = new VBox(json, problems);
    private final Draft draft;
    private boolean copying;

    JsonTab(Draft draft, ObservableValue<@Nullable Review> review) {
        this.draft = draft;
        json.setEditable(true);
        json.setAccessibleText("Pipeline JSON");
        VBox.setVgrow(json, Priority.ALWAYS);
        json.textProperty().addListener((_, _, text) -> copy(() -> draft.text().set(text)));
        draft.text()
                .addListener((_, before, text) -> copy(() -> {
                    if (draft.base().getValue() == null) {
                        json.setText(text);
                    } else {
                        json.edit(text);
                    }
                }));
        problems.setAccessibleText("Problems");
        problems.getStyleClass().add("problems");
        problems.setFixedCellSize(PROBLEM_HEIGHT);
        problems.setCellFactory(_ -> Cells.of(this::line));
        problems.setOnMouseClicked(_ -> goToProblem());
        problems.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                goToProblem();
            }
        });
        review.subscribe(this::show);
    }

    Node view() {
        return view;
    }

    /** Lays the text out afresh, if it is JSON. */
    void format() {
        try {
            draft.text().set(Json.pretty(Json.parseDocument(draft.text().get())));
        } catch (MalformedJsonException e) {
            json.reveal(Mark.of(e, json.getText()));
        }
        json.requestFocus();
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

    private void show(@Nullable Review review) {
        List<Mark> marks = review != null && review.text().equals(json.getText()) ? review.problems() : List.of();
        json.setMarks(marks);
        problems.getItems().setAll(marks);
        problems.setMinHeight(Math.min(marks.size(), PROBLEMS_IN_VIEW) * PROBLEM_HEIGHT + 3);
        problems.setPrefHeight(problems.getMinHeight());
        Layouts.show(problems, !marks.isEmpty());
    }

    private Node line(Mark problem) {
        Label place = Labels.toned(Tone.DANGER, "Line " + json.lineOf(problem));
        Label message = Labels.of(problem.message());
        message.setTooltip(new Tooltip(problem.message()));
        return Layouts.row(place, message);
    }

    private void goToProblem() {
        Mark problem = problems.getSelectionModel().getSelectedItem();
        if (problem != null) {
            json.reveal(problem);
            json.requestFocus();
        }
    }
}
