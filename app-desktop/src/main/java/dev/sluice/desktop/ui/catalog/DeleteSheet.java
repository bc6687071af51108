package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.DeletionApi.Impact;
import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.api.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/**
 * Shows what deleting a pipeline, a project or an organisation would lose, and deletes it. Each kind of record that
 * would be given up takes a tick of its own, and the runtime refuses if there is more by then than was shown.
 */
public final class DeleteSheet {
    private final Workspace workspace;
    private final Deletion deletion;
    private final Runnable onDeleted;
    private final Loader<Impact> impact;
    private final AsyncAction deleting;
    private final Callout message = new Callout();
    private final VBox lists = new VBox(8);
    private final List<CheckBox> ticks = new ArrayList<>();
    private final Button delete;
    private final Sheet sheet;

    private DeleteSheet(Workspace workspace, Deletion deletion, Runnable onDeleted) {
        this.workspace = workspace;
        this.deletion = deletion;
        this.onDeleted = onDeleted;
        impact = workspace.requests().loader();
        deleting = workspace.requests().action();
        delete = Buttons.danger("Delete " + deletion.noun(), this::delete);

        var states = new StatePane(lists);
        states.watch(impact, "what would be lost");
        var content = new VBox(12, message, states);
        var scroller = new ScrollPane(content);
        // Left to itself, a scroll pane takes no account of lines that wrap.
        scroller.prefViewportHeightProperty().bind(content.heightProperty());
        scroller.setFitToWidth(true);
        scroller.getStyleClass().add("plain");
        sheet = new Sheet("Delete " + deletion.path() + "?", scroller, delete);
        sheet.setPrefWidth(560);
        sheet.setNote(Labels.of("This cannot be undone.", "muted"));
        sheet.whenClosed(() -> workspace.requests().release(impact));

        impact.onValue(this::show);
        impact.phase().subscribe(this::updateButton);
        deleting.busy().subscribe(this::updateButton);
    }

    /** {@code scope} is one pipeline, project or organisation. */
    public static void open(Workspace workspace, CatalogScope scope, Runnable onDeleted) {
        var view = new DeleteSheet(workspace, Deletion.of(workspace.api(), scope), onDeleted);
        view.impact.load(view.deletion.count());
        workspace.dialogs().open(view.sheet);
    }

    private void show(Impact now) {
        ticks.clear();
        lists.getChildren().clear();
        now.lost().stream().filter(loss -> loss.kind().holdsRecords()).forEach(this::askAbout);
        if (ticks.isEmpty()) {
            lists.getChildren().add(line(Tone.SUCCESS, "No failure is open, and nothing waits to be delivered."));
        } else {
            lists.getChildren().addFirst(Labels.of("Records that have not reached their targets", "section-title"));
        }
        String setUp = now.lost().stream()
                .filter(loss -> !loss.kind().holdsRecords())
                .map(loss -> loss.kind().describe(loss.count()))
                .collect(Collectors.joining(", "));
        if (!setUp.isEmpty()) {
            lists.getChildren().addAll(heading("Goes with it"), line(Tone.DANGER, setUp + "."));
        }
        lists.getChildren().add(heading("Stays"));
        now.kept().forEach(kept -> lists.getChildren().add(line(Tone.SUCCESS, kept)));
        if (now.logFolder() != null) {
            var folder = new PropertyGrid();
            folder.putCopyable("Folder of the logs", now.logFolder());
            lists.getChildren().add(folder);
        }
        updateButton();
    }

    private void askAbout(Loss loss) {
        var tick = new CheckBox("Give up " + loss.kind().describe(loss.count()));
        tick.setAccessibleHelp(consequence(loss.kind()));
        tick.selectedProperty().subscribe(this::updateButton);
        ticks.add(tick);
        Label why = Labels.paragraph(consequence(loss.kind()), "small-print");
        VBox.setMargin(why, new Insets(0, 0, 0, 24));
        lists.getChildren().add(new VBox(2, tick, why));
    }

    private void updateButton() {
        delete.setDisable(impact.value().isEmpty()
                || deleting.busy().get()
                || !ticks.stream().allMatch(CheckBox::isSelected));
    }

    private void delete() {
        impact.value()
                .ifPresent(shown -> deleting.run(
                        () -> deletion.delete().apply(shown.lost()),
                        _ -> {
                            sheet.close();
                            workspace.notices().success(deletion.path() + " is deleted.");
                            onDeleted.run();
                        },
                        this::refused));
    }

    private void refused(TaskError why) {
        if (why.is(ErrorCode.CONFLICT)) {
            message.show(
                    Tone.WARNING,
                    "Nothing was deleted, because there is more to lose by now. Here are the new counts. If records keep arriving, deactivate the pipeline first.");
            impact.retry();
        } else {
            message.show(Tone.DANGER, why.message());
        }
    }

    private static String consequence(Kind kind) {
        return switch (kind) {
            case OPEN_FAILURES -> "They are archived, and can no longer be replayed.";
            case WAITING_EVENTS -> "Their senders were told that they had arrived. No copy is kept.";
            case UNFINISHED_RUNS -> "They are cancelled where they stand. Their files stay.";
            case UNFINISHED_REPLAYS -> "They are cancelled where they stand.";
            case PROJECTS, PIPELINES, VERSIONS, KEYS, CONNECTORS -> "";
        };
    }

    private static Node heading(String text) {
        Label heading = Labels.of(text, "section-title");
        VBox.setMargin(heading, new Insets(8, 0, 0, 0));
        return heading;
    }

    private static Node line(Tone tone, String text) {
        var line = new HBox(6, Labels.toned(tone, ""), Labels.paragraph(text));
        line.setMinHeight(Region.USE_PREF_SIZE);
        return line;
    }
}
