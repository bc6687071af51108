package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.desktop.feature.failures.common.CountTile;
import dev.sluice.desktop.feature.failures.common.FailureStyles;
import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Reindexed;
import dev.sluice.domain.api.FailureApi.UnreadableObject;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Rebuilds the index from the failure bucket, and reports what it found. */
public final class ReindexSheet {
    private static final int LISTED_OBJECTS = 1000;
    private static final int ROWS_IN_VIEW = 6;
    private static final double ROW = 30;

    /** The sum of the parts so far. Only the first unreadable objects are kept, but all are counted. */
    private record Report(
            long read,
            long added,
            long removed,
            long unreadable,
            List<UnreadableObject> listed,
            @Nullable String next) {
        static final Report NONE = new Report(0, 0, 0, 0, List.of(), null);

        Report plus(Reindexed part) {
            return new Report(
                    read + part.read(),
                    added + part.added(),
                    removed + part.removed(),
                    unreadable + part.unreadable().size(),
                    Stream.concat(listed.stream(), part.unreadable().stream())
                            .limit(LISTED_OBJECTS)
                            .toList(),
                    part.next());
        }
    }

    private final Workspace workspace;
    private final PagedTask<Report> walk;
    private final CountTile read = new CountTile(Tone.NEUTRAL, "objects read");
    private final CountTile added = new CountTile(Tone.SUCCESS, "logs added");
    private final CountTile removed = new CountTile(Tone.WARNING, "logs no longer there");
    private final CountTile unreadable = new CountTile(Tone.DANGER, "unreadable");
    private final HBox figures = new HBox(28, read, added, removed, unreadable);
    private final TableView<UnreadableObject> table = new TableView<>();
    private final ProgressRow progress = new ProgressRow();
    private final Callout remark = new Callout();
    private final Button start = Buttons.primary("Rebuild the index", this::start);
    private final Sheet sheet;

    public ReindexSheet(Workspace workspace) {
        this.workspace = workspace;
        walk = new PagedTask<>(workspace.requests().background(), report -> report.next() == null);
        TableColumn<UnreadableObject, UnreadableObject> key = Columns.text("Object", 280, UnreadableObject::objectKey);
        key.getStyleClass().addAll("source", "value");
        Columns.fill(table, List.of(key, Columns.text("Why it could not be read", 340, UnreadableObject::reason)));
        table.setAccessibleText("Unreadable objects");
        table.getStyleClass().add("dense-rows");
        table.prefHeightProperty()
                .bind(Bindings.min(Bindings.size(table.getItems()), ROWS_IN_VIEW)
                        .add(1)
                        .multiply(ROW));
        Label explanation = Labels.paragraph(
                "Reads every log in the failure bucket, those that Data Nadhi wrote too, and brings the index into line"
                        + " with it. Statuses and notes are kept, and no log is changed.");
        sheet = FailureStyles.apply(
                new Sheet("Rebuild the index", new VBox(14, explanation, figures, progress, remark, table), start));
        sheet.setPrefWidth(680);
        sheet.whenClosed(() -> {
            walk.reset();
            workspace.requests().refresh();
        });
        walk.onChange(this::show);
        show();
    }

    public Sheet open() {
        workspace.dialogs().open(sheet);
        return sheet;
    }

    public boolean isRunning() {
        return walk.state() == PagedTask.State.RUNNING;
    }

    private void start() {
        walk.start(soFar -> {
            Report before = Objects.requireNonNullElse(soFar, Report.NONE);
            return before.plus(workspace.api().call(FailureApi.REINDEX, new FailureApi.Reindex(before.next())));
        });
    }

    private void show() {
        Report report = walk.partialResult().orElse(Report.NONE);
        read.show(report.read());
        added.show(report.added());
        removed.show(report.removed());
        unreadable.show(report.unreadable());
        table.getItems()
                .addAll(report.listed().stream().skip(table.getItems().size()).toList());
        boolean begun = walk.state() != PagedTask.State.IDLE;
        Layouts.show(figures, begun);
        Layouts.show(table, !report.listed().isEmpty());
        Layouts.show(start, !begun);
        start.setDisable(begun);
        sheet.setCancelText(!begun || isRunning() ? "Cancel" : "Close");
        progress.hide();
        remark.hide();
        if (isRunning()) {
            progress.show("Reading the bucket…", -1);
        } else if (walk.error().isPresent()) {
            remark.show(Tone.DANGER, walk.error().get().message(), Buttons.small("Try again", walk::resume));
        } else if (begun) {
            remark.show(
                    report.unreadable() == 0 ? Tone.SUCCESS : Tone.WARNING,
                    report.unreadable() == 0
                            ? "The index matches the bucket."
                            : "The index is rebuilt, without " + Formats.count(report.unreadable(), "object")
                                    + " that could not be read.");
        }
    }
}
