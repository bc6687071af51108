package dev.sluice.desktop.feature.pipelines.versions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.Revision;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Compares a draft with a version that was published during the edit, and lets the user keep either or both. */
public final class ConflictSheet {

    private ConflictSheet() {}

    public static Sheet of(Draft draft, PipelineDetail base, PipelineDetail newer) {
        int version = newer.summary().version();
        var texts = new SideBySide();
        Revision mine = draft.now();
        texts.show("Version " + version, newer.definition(), "Your draft", mine.text(), mine.definition());
        String by = newer.author() + ", " + Formats.ago(newer.savedAt())
                + (newer.note() == null ? "" : ": " + newer.note());
        var lists = new HBox(
                12,
                changes("What they changed (" + by + ")", base.definition(), newer.definition()),
                changes("What you changed", base.definition(), mine.at("")));
        var content = new VBox(12, lists, texts);
        content.setPrefHeight(900);

        Optional<String> merged = draft.merged(newer);
        Button discard = Buttons.danger("Discard my draft", draft::discard);
        Button keep = Buttons.plain("Keep only mine", () -> draft.rebaseOn(newer));
        Button both = Buttons.primary("Keep both", () -> {
            draft.write("merge version " + version, null, merged.orElseThrow());
            draft.rebaseOn(newer);
        });
        both.setDisable(merged.isEmpty());
        var sheet = new Sheet("Your draft and version " + version, content, discard, keep, both);
        sheet.closingOn(discard, keep, both);
        sheet.setNote(Labels.of(
                merged.isPresent()
                        ? "The changes touch different things. Nothing is published until you publish."
                        : "You both changed the same thing. Publishing yours undoes their change.",
                "muted"));
        sheet.setPrefWidth(1120);
        return sheet;
    }

    private static Node changes(String title, JsonNode before, JsonNode after) {
        VBox side = Layouts.field(title, new ChangeList(4).show(before, after));
        side.setPrefWidth(0);
        return side;
    }
}
