package dev.sluice.desktop.feature.pipelines.versions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.VersionApi.Stamp;
import dev.sluice.domain.json.Json;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A pipeline's versions: compares any two, and rolls back to any. */
public final class VersionsTab {

    @FXML
    StatePane view;

    @FXML
    ListView<Stamp> versions;

    @FXML
    Button older;

    @FXML
    Label title;

    @FXML
    HBox against;

    @FXML
    Button restore;

    @FXML
    Button rollBack;

    @FXML
    StatePane comparison;

    private final Workspace workspace;
    private final Draft draft;
    private final VersionsViewModel model;
    private final ChangeList changes = new ChangeList(5);
    private final SideBySide texts = new SideBySide();

    public VersionsTab(Workspace workspace, Draft draft, Consumer<PipelineDetail> onPublished, Runnable showDraft) {
        this.workspace = workspace;
        this.draft = draft;
        model = new VersionsViewModel(workspace, draft);
        Fxml.load(this);
        var content = Layouts.styled(new VBox(12, changes, texts), "padded");
        comparison.setContent(content);
        view.watch(model.history.onValue(this::list), "the versions");
        comparison.watch(model.pair.onValue(this::show), "the two versions");

        ComboBox<Integer> other = Inputs.choice(model.others, VersionsViewModel::name);
        other.setItems(model.others);
        other.valueProperty().bindBidirectional(model.other);
        other.setAccessibleText("Compare with");
        against.getChildren().add(other);
        versions.setCellFactory(_ -> ListCells.of(this::line));
        versions.getSelectionModel().selectedItemProperty().subscribe(this::select);
        // After a reload the list starts empty, so that the newest version is selected again.
        model.history.phase().subscribe(_ -> {
            if (model.history.value().isEmpty()) {
                versions.getItems().clear();
            }
        });
        older.setOnAction(_ -> model.showOlder());
        restore.disableProperty().bind(model.pair.busy());
        restore.setOnAction(_ -> model.pair.value().ifPresent(pair -> {
            model.copyToDraft(pair.selected());
            showDraft.run();
        }));
        rollBack.setOnAction(_ -> model.pair.value().ifPresent(pair -> confirmRollBack(pair.selected(), onPublished)));
        model.showing.bind(Layouts.inScene(view));
    }

    public Node view() {
        return view;
    }

    private void confirmRollBack(VersionsViewModel.Side version, Consumer<PipelineDetail> onPublished) {
        PipelineDetail live = draft.live().orElseThrow();
        int current = live.summary().version();
        Node explanation = Labels.paragraph("It is published again as version " + (current + 1) + ", and version "
                + current + " stays in the history. Records that have failed stay open until you replay them.");
        Node effect = new ChangeList(7).show(live.definition(), VersionsViewModel.restored(live.definition(), version));
        var form = new Submission(workspace);
        Runnable submit = () -> model.rollBack(form, live.summary(), version.version(), onPublished);
        workspace
                .dialogs()
                .openForm(
                        form,
                        "Roll back to version " + version.version() + "?",
                        "Roll back",
                        submit,
                        explanation,
                        effect)
                .setPrefWidth(640);
    }

    private void list(VersionApi.Page page) {
        Layouts.show(older, page.next() != null);
        Lists.update(versions, page.versions(), Stamp::version);
        if (versions.getSelectionModel().isEmpty()) {
            versions.getSelectionModel().selectFirst();
        }
    }

    private void select(@Nullable Stamp stamp) {
        if (stamp != null) {
            boolean earlier = stamp.version() != model.liveVersion();
            title.setText(VersionsViewModel.name(stamp.version()));
            rollBack.setText("Roll back to version " + stamp.version() + "…");
            Layouts.show(rollBack, earlier && model.mayRollBack());
            Layouts.show(restore, earlier);
            model.select(stamp);
        }
    }

    private void show(VersionsViewModel.Pair pair) {
        JsonNode before = pair.earlier().definition();
        JsonNode after = pair.later().definition();
        changes.show(before, after);
        texts.show(pair.earlier().name(), before, pair.later().name(), Json.pretty(after), after);
    }

    private Node line(Stamp stamp) {
        Label when = Labels.of(stamp.author() + " · " + Formats.time(stamp.savedAt()), "small-print");

        Label number = Labels.whole(VersionsViewModel.name(stamp.version()), "strong");
        HBox head = Layouts.row(number, Layouts.spacer(), Labels.withTooltip(when, Formats.fullTime(stamp.savedAt())));
        if (stamp.version() == model.liveVersion()) {
            head.getChildren().add(1, new Badge(Tone.SUCCESS, "Live"));
        }
        Label note = stamp.note() == null ? Labels.of("No note", "muted") : Labels.of(stamp.note());

        VBox line = Layouts.lines(3, head, Labels.withTooltip(note, note.getText()));
        line.setAccessibleText("Show version " + stamp.version());
        return line;
    }
}
