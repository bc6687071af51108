package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Dialogs;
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
    /** The share of the disk in use above which a warning is shown. */
    private static final double NEARLY_FULL = 0.9;

    private final Label total = Labels.of("", "small-print");
    private final ProgressBar disk = new ProgressBar(0);
    private final StackPane freeSpace = new StackPane();
    private final Label retention = Labels.of("", "muted");

    StorageView(Loader<Use> use, Dialogs dialogs) {
        getStyleClass().addAll("card", "storage");
        setMinHeight(USE_PREF_SIZE);
        use.onValue(this::show);
        Button details = Buttons.small(
                "Details…", () -> use.value().map(StorageView::detailsSheet).ifPresent(dialogs::open));
        details.setAccessibleText("Storage details");
        details.disableProperty().bind(use.phase().isNotEqualTo(Loader.Phase.READY));
        var header = new HBox(Labels.of("Storage", "strong"), total, Layouts.spacer(), details);
        header.getStyleClass().add("card-header");
        disk.setMaxWidth(Double.MAX_VALUE);
        disk.setAccessibleText("Share of the disk in use");
        freeSpace.setAlignment(Pos.CENTER_LEFT);
        var body = Layouts.styled(new VBox(disk, freeSpace, retention), "storage-body");
        getChildren().addAll(header, body);
        use.phase().subscribe(phase -> {
            if (phase != Loader.Phase.READY) {
                freeSpace
                        .getChildren()
                        .setAll(Labels.of(phase == Loader.Phase.FAILED ? "Not known just now" : "Measuring…", "muted"));
            }
        });
    }

    private void show(Use now) {
        total.setText(totalText(now.parts()));
        double used = 1 - (double) now.freeBytes() / Math.max(1, now.totalBytes());
        boolean full = now.freeBytes() < now.reserveBytes();
        Tone tone = full ? Tone.DANGER : used > NEARLY_FULL ? Tone.WARNING : Tone.INFO;
        tone.applyTo(disk);
        disk.setProgress(used);
        String free = Formats.bytes(now.freeBytes()) + " free";
        freeSpace
                .getChildren()
                .setAll(
                        tone == Tone.INFO
                                ? Labels.of(free + " of " + Formats.bytes(now.totalBytes()))
                                : Labels.toned(
                                        tone, full ? "Full: events and uploads are refused" : "Nearly full: " + free));
        retention.setText("Raw files are kept " + retentionText(now.retention().rawDays()));
    }

    /** Empty while a part's size is not known, because a sum without it would be taken for the total. */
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

    private static Sheet detailsSheet(Use now) {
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
        return sheet;
    }

    private static String retentionText(int days) {
        return days == 0 ? "for ever" : "for " + Formats.count(days, "day");
    }
}
