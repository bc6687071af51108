package dev.sluice.desktop.feature.failures.repair;

import dev.sluice.desktop.feature.failures.common.CountTile;
import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.ReplayApi.Preview;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** How many records would pass and how many would not, with the preview's progress while it runs. */
final class PreviewSummary {
    private PreviewSummary() {}

    static HBox counts(ReplayViewModel model) {
        var passed = new CountTile(Tone.SUCCESS, "would pass");
        var filtered = new CountTile(Tone.INFO, "would be filtered out");
        var failed = new CountTile(Tone.DANGER, "would still fail");
        model.onChange(() -> {
            Optional<Preview> preview = model.preview();
            passed.show(preview.map(Preview::passed).orElse(null), model.passingTone());
            filtered.show(preview.map(Preview::filtered).orElse(null));
            failed.show(preview.map(Preview::failed).orElse(null));
            Layouts.show(filtered, preview.filter(soFar -> soFar.filtered() > 0).isPresent());
        });
        return new HBox(28, passed, failed, filtered);
    }

    static VBox progress(ReplayViewModel model) {
        Label note = Labels.of(model.observe(model::previewNote), "small-print");
        var status = new StackPane(note, new ProgressRow().bind(model.observe(model::previewProgress)));
        status.setAlignment(Pos.CENTER_LEFT);
        status.setMinHeight(26);
        Callout error = new Callout()
                .bind(model.observe(
                        () -> model.previewError("The preview did not finish. ").orElse(null)));
        var box = new VBox(6, status, error);
        box.setMinHeight(VBox.USE_PREF_SIZE);
        return box;
    }
}
