package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.DeletionApi.Impact;
import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.DeletionApi.Loss;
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

/** Lists what a deletion would lose and keep. Each kind of lost record has a check box that must be ticked. */
public final class DeleteSheet {
    private final DeleteViewModel model;
    private final VBox lists = new VBox(8);

    private DeleteSheet(DeleteViewModel model) {
        this.model = model;
        model.impact.onValue(this::show);
    }

    /** {@code scope} is one pipeline, project or organisation. */
    public static void open(Workspace workspace, CatalogScope scope, Runnable onDeleted) {
        var model = new DeleteViewModel(workspace, scope);
        Button delete = Buttons.danger("Delete " + model.noun, () -> model.delete(onDeleted));
        delete.disableProperty().bind(model.canDelete.not());
        var states = new StatePane(new DeleteSheet(model).lists);
        states.watch(model.impact, "what would be lost");
        var content = new VBox(12, new Callout().bind(model.submission.message), states);
        ScrollPane scroller = Layouts.scrolling(content);
        // A scroll pane's own preferred height ignores lines that wrap.
        scroller.prefViewportHeightProperty().bind(content.heightProperty());
        var sheet = new Sheet("Delete " + scope.path() + "?", scroller, delete);
        sheet.setPrefWidth(560);
        sheet.setNote(Labels.of("This cannot be undone.", "muted"));
        sheet.whenClosed(model.impact::release);
        model.submission.onAccepted(sheet::close);
        workspace.dialogs().open(sheet);
    }

    private void show(Impact now) {
        lists.getChildren().clear();
        now.lost().stream().filter(loss -> loss.kind().holdsRecords()).forEach(this::askAbout);
        if (lists.getChildren().isEmpty()) {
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
    }

    private void askAbout(Loss loss) {
        var tick = new CheckBox("Give up " + loss.kind().describe(loss.count()));
        tick.setAccessibleHelp(consequence(loss.kind()));
        tick.selectedProperty().subscribe(agreed -> model.accept(loss, agreed));
        Label why = Labels.paragraph(consequence(loss.kind()), "small-print");
        VBox.setMargin(why, new Insets(0, 0, 0, 24));
        lists.getChildren().add(new VBox(2, tick, why));
    }

    private static String consequence(Kind kind) {
        return switch (kind) {
            case OPEN_FAILURES -> "They are archived, and can no longer be replayed.";
            case WAITING_EVENTS -> "Their senders were told that they had arrived. No copy is kept.";
            case UNFINISHED_RUNS -> "They are cancelled where they stand. Their files stay.";
            case UNFINISHED_REPLAYS -> "They are cancelled where they stand.";
            case PROJECTS, PIPELINES, VERSIONS, KEYS, CONNECTORS, TABLES -> "";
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
