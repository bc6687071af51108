package dev.sluice.desktop.feature.pipelines.versions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.DefinitionChanges;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Tone;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import org.kordamp.ikonli.feather.Feather;

/** How one definition differs from another, in words. */
final class ChangeList extends ListView<DefinitionChanges.Change> {

    private static final int LINE = 24;

    private final int linesInView;

    ChangeList(int linesInView) {
        this.linesInView = linesInView;
        setAccessibleText("Changes");
        getStyleClass().add("changes");
        Fxml.style(this, ChangeList.class, "versions.css");
        setFixedCellSize(LINE);
        setCellFactory(_ -> ListCells.of(ChangeList::line));
        setPlaceholder(Labels.of("They are the same.", "muted"));
    }

    ChangeList show(JsonNode before, JsonNode after) {
        getItems().setAll(DefinitionChanges.between(before, after));
        setFocusTraversable(getItems().size() > linesInView);
        setMinHeight(Math.clamp(getItems().size(), 1, linesInView) * LINE + 4);
        setPrefHeight(getMinHeight());
        return this;
    }

    private static Node line(DefinitionChanges.Change change) {
        Badge kind = switch (change.kind()) {
            case ADDED -> new Badge(Tone.SUCCESS, Feather.PLUS, "Added");
            case REMOVED -> new Badge(Tone.DANGER, Feather.MINUS, "Removed");
            case CHANGED -> new Badge(Tone.WARNING, Feather.EDIT_2, "Changed");
        };
        kind.setMinWidth(84);
        return Layouts.row(kind, Labels.withTooltip(Labels.of(change.text()), change.text()));
    }
}
