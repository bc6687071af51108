package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.repair.suggest.Suggestion;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The suggested repairs, each with what it risks, an example, and a button that adds its steps. */
final class SuggestionList extends VBox {
    private static final double TEXT_WIDTH = 280;

    private final ReplayViewModel model;
    private final Consumer<Suggestion> add;

    SuggestionList(ReplayViewModel model, Consumer<Suggestion> add) {
        super(8);
        this.model = model;
        this.add = add;
        getChildren().add(Labels.of("Looking for repairs…", "muted"));
    }

    void show(List<Suggestion> suggestions) {
        getChildren().setAll(suggestions.stream().map(this::row).toList());
        if (suggestions.isEmpty()) {
            showNote("Sluice has no repair to suggest. Add steps below.");
        }
    }

    void showNote(String text) {
        getChildren().setAll(Labels.paragraph(text, "muted"));
    }

    private Node row(Suggestion suggestion) {
        Badge risk = switch (suggestion.risk()) {
            case SAFE -> new Badge(Tone.SUCCESS, "Safe");
            case GUESSES -> new Badge(Tone.WARNING, "A guess");
            case DROPS -> new Badge(Tone.DANGER, "Drops data");
        };
        String title = suggestion.field() + ": " + suggestion.title();
        String example = suggestion.examples().stream()
                .limit(1)
                .map(change -> " · " + values(change.before()) + " → " + values(change.after()))
                .collect(Collectors.joining());
        VBox text = Layouts.lines(
                2,
                Labels.paragraph(title),
                Labels.of(Formats.count(suggestion.fixes(), "value") + example, "small-print"));
        text.setMinWidth(0);
        text.setPrefWidth(TEXT_WIDTH);
        HBox.setHgrow(text, Priority.ALWAYS);
        Button button = Buttons.small("Add", "Add: " + title, () -> add.accept(suggestion));
        button.disableProperty().bind(model.observe(() -> !model.canAdd(suggestion)));
        return Layouts.row(text, risk, button);
    }

    private static String values(JsonNode fields) {
        return fields.valueStream()
                .map(value -> Values.isEmpty(value) ? "empty" : Values.abbreviate(value))
                .collect(Collectors.joining(", "));
    }
}
