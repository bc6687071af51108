package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.domain.api.RunApi.Line;
import dev.sluice.domain.api.RunApi.Receipt;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;

/** A line for each file of an archive or a bulk upload. */
final class FileLinesView extends VBox {
    private static final int LINES_IN_VIEW = 6;

    private final Label title = Labels.of("", "section-title");
    private final Button allFiles;
    private final VBox fewLines = new VBox();
    private final ListView<Line> manyLines = new ListView<>();
    private boolean nothingLeftOpen;

    FileLinesView(Runnable listAll) {
        super(4);
        allFiles = Buttons.small("List them all", listAll);
        manyLines.setAccessibleText("Files in this run");
        manyLines.getStyleClass().add("file-lines");
        manyLines.setFixedCellSize(54);
        manyLines.setPrefHeight(326);
        manyLines.setCellFactory(_ -> ListCells.of(line -> line(line, false)));
        getChildren().addAll(Layouts.row(title, allFiles), fewLines, manyLines);
    }

    void show(Receipt receipt) {
        boolean badgesChange = nothingLeftOpen != receipt.hasNothingLeftOpen();
        nothingLeftOpen = receipt.hasNothingLeftOpen();
        List<Line> lines = RunLabels.isOneFile(receipt) ? List.of() : receipt.files();
        Layouts.show(this, !lines.isEmpty());
        title.setText(Formats.count(receipt.fileCount(), "file"));
        Layouts.show(allFiles, lines.size() < receipt.fileCount());
        boolean few = lines.size() <= LINES_IN_VIEW;
        fewLines.getChildren()
                .setAll(few ? lines.stream().map(line -> line(line, true)).toList() : List.of());
        Layouts.show(manyLines, !few);
        if (badgesChange || !manyLines.getItems().equals(lines)) {
            manyLines.getItems().setAll(lines);
        }
    }

    /** Without {@code wrap}, the line has a fixed height and its tooltip has the rest. */
    private Node line(Line line, boolean wrap) {
        Label name = Labels.name(RunLabels.name(line));
        name.setTooltip(new Tooltip(line.file() + (line.entry() == null ? "" : " › " + line.entry())));
        String counts = line.read() == 0
                ? null
                : RunLabels.counts(line.read(), line.delivered(), line.filtered(), line.failed());
        String text = Stream.of(counts, line.reason(), line.detected())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("  ·  "));
        Label detail = wrap ? Labels.paragraph(text, "small-print") : Labels.of(text, "small-print");
        detail.setTooltip(new Tooltip(text));
        var box = new VBox(
                2, Layouts.row(name, Layouts.spacer(), RunLabels.badge(line.status(), nothingLeftOpen)), detail);
        box.getStyleClass().add("file-line");
        return box;
    }
}
