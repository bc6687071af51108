package dev.sluice.desktop.feature.files.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.files.plan.FilePreview.Line;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.question.ReadingNotesView;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A file's first rows under the schema's types, with each value that would fail marked. */
final class FirstRowsView {
    private static final int LONGEST_VALUE = 200;
    private static final int NOTES_WIDTH = 310;

    private final Label title = Labels.whole("", "field-label");
    private final Label detected = Labels.of("", "small-print");
    private final Callout verdict = new Callout();
    private final TableView<Line> table = new TableView<>();
    private final StatePane view;
    private final ReadingNotesView notes = new ReadingNotesView(20);

    /** {@code answer} opens the question of the file that is shown. */
    FirstRowsView(Loader<FilePreview> preview, Button answer) {
        table.setAccessibleText("First rows");
        table.getStyleClass().addAll("card", "sample");
        table.setPlaceholder(Labels.of("This file has no rows.", "muted"));
        table.setPrefWidth(0);
        HBox.setHgrow(table, Priority.ALWAYS);
        ScrollPane side = Layouts.scrolling(notes);
        side.setMinWidth(NOTES_WIDTH);
        side.setPrefWidth(NOTES_WIDTH);
        Layouts.showWhen(side, notes.visibleProperty());
        var rows = new HBox(12, table, side);
        rows.setMinHeight(0);
        rows.setPrefHeight(0);
        VBox.setVgrow(rows, Priority.ALWAYS);
        view = new StatePane(new VBox(6, Layouts.row(title, detected), verdict, rows));
        view.setIdle(new Placeholder(
                Feather.EYE, "No rows to preview", "Select a data file to see its first rows as they will be read."));
        view.watch(preview, "the first rows", now -> ifQuestionOpen(now, answer));
        preview.onValue(this::show);
    }

    Node view() {
        return view;
    }

    private static @Nullable Placeholder ifQuestionOpen(FilePreview preview, Button answer) {
        FilePreview.ReadError readError = preview.readError();
        return readError == null || !readError.isQuestion()
                ? null
                : new Placeholder(
                                Feather.HELP_CIRCLE,
                                readError.reason(),
                                "The file's rows appear here once this is answered.",
                                answer)
                        .withTone(Tone.WARNING);
    }

    private void show(FilePreview preview) {
        title.setText(preview.entry().isEmpty() ? "First rows" : "First rows of " + preview.entry());
        detected.setText(preview.detected());
        Labels.withTooltip(detected, preview.detected());
        List<TableColumn<Line, Line>> columns =
                new ArrayList<>(List.of(Columns.node("Line", 70, FirstRowsView::number)));
        if (preview.lines().stream().map(Line::sheet).distinct().count() > 1) {
            columns.addFirst(Columns.text("Sheet", 110, line -> Objects.requireNonNullElse(line.sheet(), "")));
        }
        preview.columns().forEach(name -> columns.add(column(preview, name)));
        table.getColumns().setAll(columns);
        table.setVisible(preview.readError() == null || !preview.lines().isEmpty());
        table.getItems().setAll(preview.lines());
        notes.show(preview.notes());
        showVerdict(preview);
    }

    private void showVerdict(FilePreview preview) {
        FilePreview.ReadError readError = preview.readError();
        List<Line> failing = preview.failing();
        if (readError != null) {
            verdict.show(
                    Tone.DANGER,
                    (preview.lines().isEmpty() ? "This file would be rejected. " : "") + readError.reason());
        } else if (failing.isEmpty()) {
            verdict.hide();
        } else {
            Line first = failing.getFirst();
            String message = Objects.requireNonNull(first.problem()).message();
            verdict.show(
                    Tone.WARNING,
                    failing.size() + " of the first "
                            + Formats.count(preview.lines().size(), "row")
                            + " would fail, and be kept for repair. Line " + first.number() + ": "
                            + message + (message.endsWith(".") ? "" : "."));
        }
    }

    private static Node number(Line line) {
        Problem problem = line.problem();
        String number = Formats.count(line.number());
        return problem == null ? Labels.of(number, "muted") : marked(number, problem);
    }

    private static TableColumn<Line, Line> column(FilePreview preview, String name) {
        FieldType type = preview.types().get(name);
        int widest = preview.lines().stream()
                .mapToInt(line -> text(line, name).length())
                .max()
                .orElse(0);
        int heading = name.length() + (type == null ? 0 : type.name().length() + 2);
        TableColumn<Line, Line> column =
                Columns.node(name, Math.clamp(Math.max(widest + 2, heading) * 8L + 24, 90, 280), line -> {
                    Optional<Problem> here =
                            Optional.ofNullable(line.problem()).map(Problem::each).orElse(List.of()).stream()
                                    .filter(problem -> problem.field() != null
                                            && FieldKey.parse(problem.field())
                                                    .firstName()
                                                    .equals(name))
                                    .findFirst();
                    return here.isPresent() ? marked(text(line, name), here.get()) : Labels.of(text(line, name));
                });
        if (type != null) {
            column.setGraphic(Labels.of(type.name().toLowerCase(Locale.ROOT), "type"));
        }
        if (type != null && type.isNumber()) {
            column.getStyleClass().add("numeric");
        }
        return column;
    }

    private static Node marked(String text, Problem problem) {
        Label label = Labels.toned(Tone.DANGER, text);
        label.setMinWidth(0);
        return Labels.withTooltip(label, problem.description());
    }

    private static String text(Line line, String name) {
        JsonNode value = line.values().path(name);
        String text = value.isContainerNode() ? value.toString() : value.asText("");
        return Values.truncate(text, LONGEST_VALUE).replace('\n', ' ');
    }
}
