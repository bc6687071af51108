package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.StorageApi;
import dev.sluice.domain.api.StorageApi.Use;
import java.time.Duration;
import java.util.List;
import javafx.geometry.HPos;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Separator;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** How full the runtime's disk is, what fills it, and how long things are kept. */
final class StorageView extends VBox {
    /** Warns while there is still time to act. */
    private static final double NEARLY_FULL = 0.9;

    private final Dialogs dialogs;
    private final Loader<Use> use;
    private final Label held = Labels.of("", "small-print");
    private final ProgressBar disk = new ProgressBar(0);
    private final StackPane room = new StackPane();
    private final Label retention = Labels.of("", "muted");

    StorageView(Workspace workspace) {
        dialogs = workspace.dialogs();
        getStyleClass().addAll("card", "storage");
        setMinHeight(USE_PREF_SIZE);
        use = workspace.requests().<Use>loader().every(Duration.ofSeconds(5)).onValue(this::show);
        Button details = Buttons.small("Details…", () -> use.value().ifPresent(this::showDetails));
        details.setAccessibleText("Storage details");
        details.disableProperty().bind(use.phase().isNotEqualTo(Loader.Phase.READY));
        var header = new HBox(Labels.of("Storage", "strong"), held, Layouts.spacer(), details);
        header.getStyleClass().add("card-header");
        disk.setMaxWidth(Double.MAX_VALUE);
        disk.setAccessibleText("Share of the disk in use");
        room.setAlignment(Pos.CENTER_LEFT);
        var body = new VBox(disk, room, retention);
        body.getStyleClass().add("storage-body");
        getChildren().addAll(header, body);
        use.phase().subscribe(phase -> {
            if (phase != Loader.Phase.READY) {
                room.getChildren()
                        .setAll(Labels.of(phase == Loader.Phase.FAILED ? "Not known just now" : "Measuring…", "muted"));
            }
        });
        workspace.rights().showIf(StorageApi.USE, this);
        visibleProperty().subscribe(shown -> {
            if (shown) {
                use.load(() -> workspace.api().call(StorageApi.USE));
            } else {
                use.clear();
            }
        });
    }

    private void show(Use now) {
        held.setText(totalText(now.parts()));
        double used = 1 - (double) now.freeBytes() / Math.max(1, now.totalBytes());
        boolean full = now.freeBytes() < now.reserveBytes();
        Tone tone = full ? Tone.DANGER : used > NEARLY_FULL ? Tone.WARNING : Tone.INFO;
        tone.applyTo(disk);
        disk.setProgress(used);
        String free = Formats.bytes(now.freeBytes()) + " free";
        room.getChildren()
                .setAll(
                        tone == Tone.INFO
                                ? Labels.of(free + " of " + Formats.bytes(now.totalBytes()))
                                : Labels.toned(
                                        tone, full ? "Full: events and uploads are refused" : "Nearly full: " + free));
        retention.setText("Raw files are kept " + retentionText(now.retention().rawDays()));
    }

    /** Says nothing while a part is not known, as a sum without it would pass for the whole. */
    static String totalText(List<StorageApi.Part> parts) {
        long sum = 0;
        for (StorageApi.Part part : parts) {
            Long bytes = part.external() ? Long.valueOf(0) : part.bytes();
            if (bytes == null) {
                return "";
            }
            sum += bytes;
        }
        return "Sluice holds " + Formats.bytes(sum);
    }

    private void showDetails(Use now) {
        var parts = new PropertyGrid();
        for (StorageApi.Part part : now.parts()) {
            String size = part.bytes() == null ? "Not known" : Formats.bytes(part.bytes());
            Label amount = Labels.of(size, "strong");
            parts.put(part.title(), amount);
            GridPane.setHalignment(amount, HPos.RIGHT);
            if (part.external()) {
                amount.setText(part.bytes() == null ? "In a service of your own" : size + ", in a service of your own");
            }
        }
        var rules = new PropertyGrid();
        rules.put(
                "Raw files",
                "Kept " + retentionText(now.retention().rawDays())
                        + " (files.retentionDays). Those of unfinished runs and open failures always stay.");
        rules.put(
                "Closed failures",
                "Kept " + retentionText(now.retention().failureDays()) + " (failures.retentionDays).");
        rules.put(
                "Reserve",
                "With less than " + Formats.bytes(now.reserveBytes())
                        + " free, events and uploads are refused (disk.reserveMb).");
        String measured =
                now.measuredAt() == null ? "Still being measured" : "Measured " + Formats.ago(now.measuredAt());
        var sheet = new Sheet("Storage", new VBox(12, parts, new Separator(), rules));
        sheet.setNote(Labels.of(measured, "small-print"));
        dialogs.open(sheet);
    }

    private static String retentionText(int days) {
        return days == 0 ? "for ever" : "for " + Formats.count(days, "day");
    }
}
