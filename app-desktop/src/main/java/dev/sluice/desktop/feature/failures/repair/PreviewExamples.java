package dev.sluice.desktop.feature.failures.repair;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.feature.failures.common.ComparedRecords;
import dev.sluice.desktop.feature.failures.common.RecordComparison;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.ReplayApi.Example;
import dev.sluice.domain.api.ReplayApi.Preview;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The outcomes of the previewed records, each with examples before and after. */
final class PreviewExamples extends VBox {
    private static final double ROW_HEIGHT = 30;
    private static final int MAX_ROWS = 3;

    /** {@code field} is null for the records that would pass. */
    private record OutcomeGroup(
            String key,
            Tone tone,
            long count,
            String title,
            @Nullable String field,
            List<Example> examples) {}

    private final ListView<OutcomeGroup> groups = new ListView<>();
    private final Label caption = Labels.of("", "small-print");
    private final Button nextExample = Buttons.small("Next example", () -> showExample(1));
    private final RecordComparison comparison = new RecordComparison();
    private final Label placeholder = Labels.of("Examples appear here, before and after.", "muted");
    private final VBox content;
    private @Nullable Example shown;
    private int index;

    PreviewExamples(ReplayViewModel model) {
        getStyleClass().add("card");
        setPadding(new Insets(1));
        setAlignment(Pos.CENTER);
        setMinHeight(0);
        groups.getStyleClass().add("outcomes");
        groups.setAccessibleText("Outcomes");
        groups.setFixedCellSize(ROW_HEIGHT);
        groups.setMinHeight(USE_PREF_SIZE);
        groups.setCellFactory(_ -> ListCells.of(PreviewExamples::line));
        groups.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> showExample(0));
        nextExample.getStyleClass().add(Styles.FLAT);
        caption.setTooltip(new Tooltip());
        caption.getTooltip().textProperty().bind(caption.textProperty());
        var head = Layouts.styled(new HBox(caption, Layouts.spacer(), nextExample), "example-head");
        content = new VBox(groups, head, comparison);
        content.setMinHeight(0);
        setVgrow(content, Priority.ALWAYS);
        setVgrow(comparison, Priority.ALWAYS);
        getChildren().addAll(content, placeholder);
        model.onChange(() -> show(model.preview()
                .map(preview -> groups(preview, model.passingTone()))
                .orElse(List.of())));
    }

    private void show(List<OutcomeGroup> now) {
        Lists.update(groups, now, OutcomeGroup::key);
        if (groups.getSelectionModel().isEmpty()) {
            groups.getSelectionModel().selectFirst();
        }
        groups.setPrefHeight(ROW_HEIGHT * (now.size() > MAX_ROWS ? MAX_ROWS + 0.5 : now.size()) + 4);
        Layouts.show(content, !now.isEmpty());
        Layouts.show(placeholder, now.isEmpty());
    }

    private void showExample(int forward) {
        OutcomeGroup group = groups.getSelectionModel().getSelectedItem();
        if (group == null || group.examples().isEmpty()) {
            return;
        }
        index = (index + forward) % group.examples().size();
        Example example = group.examples().get(index);
        String error = Objects.requireNonNullElse(example.error(), "");
        caption.setText(
                "Example " + (index + 1) + " of " + group.examples().size() + (error.isEmpty() ? "" : ": " + error));
        nextExample.setVisible(group.examples().size() > 1);
        if (!example.equals(shown)) {
            shown = example;
            String title = error.isEmpty() ? "As it would go" : "Where it would fail";
            comparison.show(
                    ComparedRecords.of(example.before(), example.after()),
                    title,
                    group.field() == null ? Map.of() : Map.of(group.field(), error));
        }
    }

    private static List<OutcomeGroup> groups(Preview preview, Tone passingTone) {
        Stream<OutcomeGroup> passing = preview.passing().isEmpty()
                ? Stream.empty()
                : Stream.of(new OutcomeGroup("", passingTone, preview.passed(), "would pass", null, preview.passing()));
        Stream<OutcomeGroup> failing = preview.causes().stream()
                .map(cause -> new OutcomeGroup(
                        cause.step() + " " + cause.title(),
                        Tone.DANGER,
                        cause.count(),
                        cause.title(),
                        cause.field(),
                        cause.examples()));
        return Stream.concat(passing, failing).toList();
    }

    private static Node line(OutcomeGroup group) {
        Label count = Labels.of(group.tone().icon(), Formats.count(group.count()), "strong", "toned");
        count.setMinWidth(64);
        group.tone().applyTo(count);
        return Layouts.row(count, Labels.of(group.title()));
    }
}
