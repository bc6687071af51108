package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.json.Differences;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.json.Json;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Sets an edit beside the version that was saved under it, and lets the person choose which one goes on. */
final class ConflictSheet {
    private final Sheet sheet;

    ConflictSheet(Draft draft, PipelineDetail newer) {
        int version = newer.summary().version();
        var theirs = new JsonArea();
        var mine = new JsonArea();
        theirs.setText(Json.pretty(newer.definition()));
        mine.setText(draft.text().get());
        JsonNode edit = Review.of(draft.text().get(), newer).definition();
        if (edit != null) {
            Differences.between(newer.definition(), edit).mark(theirs, mine);
        }
        String note = newer.note() == null ? "" : ": " + newer.note();
        var sides = new HBox(
                12,
                side("Version " + version + ", saved " + Formats.ago(newer.savedAt()) + note, theirs),
                side("Your edit", mine));
        sides.setPrefHeight(900);
        sheet = new Sheet(
                "Your edit and version " + version,
                sides,
                Buttons.danger("Discard my edit", () -> choose(draft::discard)),
                Buttons.plain("Keep my edit", () -> choose(() -> draft.keepOver(newer))));
        sheet.setNote(Labels.of(
                "Saving a kept edit replaces version " + version + ". Copy over what you want from it.", "muted"));
        sheet.setPrefWidth(1100);
    }

    Sheet sheet() {
        return sheet;
    }

    private void choose(Runnable choice) {
        sheet.close();
        choice.run();
    }

    private static Node side(String title, JsonArea text) {
        text.setAccessibleText(title);
        text.getStyleClass().add("card");
        VBox.setVgrow(text, Priority.ALWAYS);
        VBox side = Layouts.field(title, text);
        side.setPrefWidth(0);
        return side;
    }
}
