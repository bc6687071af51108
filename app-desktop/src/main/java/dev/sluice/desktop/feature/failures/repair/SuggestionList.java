package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.repair.SuggestionApi.Suggestions;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.repair.suggest.Suggestion;
import java.util.Comparator;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The suggested repairs to tick, the safe ones first. Each has its count, an example, and what it risks. */
final class SuggestionList extends VBox {
    private final RepairViewModel model;

    SuggestionList(RepairViewModel model) {
        getStyleClass().add("suggestions");
        this.model = model;
        model.suggestions.onValue(this::show);
    }

    private void show(Suggestions found) {
        getChildren()
                .setAll(found.suggestions().stream()
                        .sorted(Comparator.comparing(Suggestion::risk))
                        .map(this::row)
                        .toList());
        if (found.suggestions().isEmpty()) {
            getChildren()
                    .add(Labels.paragraph(
                            "Sluice has nothing to suggest. Correct a cell, and it learns from you.", "muted"));
        } else if (!found.complete()) {
            getChildren()
                    .add(Labels.paragraph(
                            "The counts are of the newest " + Formats.count(found.records(), "record") + ".",
                            "small-print"));
        }
    }

    private Node row(Suggestion suggestion) {
        var tick = new CheckBox(suggestion.field() + ": " + suggestion.title());
        tick.setMnemonicParsing(false);
        tick.setWrapText(true);
        tick.setMinHeight(USE_PREF_SIZE);
        tick.setOnAction(_ -> model.tick(suggestion, tick.isSelected()));
        model.onChange(() -> tick.setSelected(model.isTicked(suggestion)));

        HBox facts = Layouts.styled(
                Layouts.row(Labels.whole(Formats.count(suggestion.fixes(), "value"), "small-print")),
                "suggestion-facts");
        suggestion.examples().stream().limit(1).forEach(change -> {
            Label example = Labels.of(values(change.before()) + " → " + values(change.after()), "example");
            facts.getChildren().add(Labels.withTooltip(example, example.getText()));
        });
        var row = new VBox(2, tick, facts);
        if (suggestion.risk() != Suggestion.Risk.SAFE) {
            Badge risk = suggestion.risk() == Suggestion.Risk.GUESSES
                    ? new Badge(Tone.WARNING, "A guess")
                    : new Badge(Tone.DANGER, "Drops data");
            Label why = Labels.paragraph(String.valueOf(suggestion.caution()), "small-print");
            row.getChildren().add(Layouts.styled(Layouts.row(risk, why), "suggestion-facts"));
        }
        return row;
    }

    private static String values(JsonNode fields) {
        return fields.valueStream()
                .map(value -> Values.isEmpty(value) ? "(empty)" : Values.truncate(Values.plainText(value), 60))
                .collect(Collectors.joining(" | "));
    }
}
