package dev.sluice.desktop.feature.pipelines.versions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.ComboBoxes;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.VersionApi.Stamp;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A pipeline's versions: compares any two, and rolls back to any. */
public final class VersionsTab {

    private static final int PAGE = 50;

    /** Stands for the draft among the numbers of versions, and is later than all of them. */
    private static final int DRAFT = Integer.MAX_VALUE;

    private record Pair(VersionApi.Version chosen, int other, JsonNode otherDefinition) {}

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
    private final Consumer<PipelineDetail> onPublished;
    private final Runnable showDraft;
    private final Loader<VersionApi.Page> history;
    private final Loader<Pair> pair;
    private final ComboBox<Integer> other = ComboBoxes.of(List.<Integer>of(), VersionsTab::name);
    private final ChangeList changes = new ChangeList(5);
    private final SideBySide texts = new SideBySide();
    private int wanted = PAGE;

    public VersionsTab(Workspace workspace, Draft draft, Consumer<PipelineDetail> onPublished, Runnable showDraft) {
        this.workspace = workspace;
        this.draft = draft;
        this.onPublished = onPublished;
        this.showDraft = showDraft;
        Fxml.load(this);
        history = workspace.requests().<VersionApi.Page>loader().onValue(this::list);
        pair = workspace.requests().<Pair>loader().onValue(this::show);
        var content = new VBox(12, changes.view(), texts.view());
        content.getStyleClass().add("padded");
        comparison.setContent(content);
        view.watch(history, "the versions");
        comparison.watch(pair, "the two versions");
        other.setAccessibleText("Compare with");
        against.getChildren().add(other);
        other.valueProperty().addListener((_, _, _) -> compare());
        versions.setCellFactory(_ -> ListCells.of(this::line));
        versions.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> choose());
        restore.disableProperty().bind(pair.busy());
        view.sceneProperty().addListener((_, _, _) -> reload());
        List.of(draft.base(), draft.newer()).forEach(source -> source.addListener((_, _, _) -> reload()));
        draft.revision().addListener((_, _, _) -> {
            if (view.getScene() != null && Objects.equals(other.getValue(), DRAFT)) {
                compare();
            }
        });
    }

    public Node view() {
        return view;
    }

    @FXML
    void showOlder() {
        wanted += PAGE;
        draft.live().ifPresent(live -> history.update(request(live.summary().pipeline(), wanted)));
    }

    @FXML
    void restore() {
        pair.value().map(Pair::chosen).ifPresent(chosen -> {
            draft.edit("go back to version " + chosen.stamp().version(), json -> {
                ObjectNode restored = switchedAs(json, chosen.definition());
                json.removeAll().setAll(restored);
            });
            showDraft.run();
        });
    }

    @FXML
    void rollBack() {
        PipelineDetail live = draft.live().orElse(null);
        VersionApi.Version chosen = pair.value().map(Pair::chosen).orElse(null);
        if (live == null || chosen == null) {
            return;
        }
        int number = chosen.stamp().version();
        int current = live.summary().version();
        var message = new Callout();
        AsyncAction sending = workspace.requests().action();
        Button agree = Buttons.primary("Roll back", () -> {});
        agree.disableProperty().bind(sending.busy());
        var sheet = new Sheet(
                "Roll back to version " + number + "?",
                new VBox(
                        12,
                        Labels.paragraph(
                                "It is published again as version " + (current + 1) + ", and version " + current
                                        + " stays in the history. Records that have failed stay open until you replay them."),
                        new ChangeList(7)
                                .show(live.definition(), switchedAs(live.definition(), chosen.definition()))
                                .view(),
                        message),
                agree);
        var request = new VersionApi.Rollback(live.summary().pipeline(), number, current, null);
        agree.setOnAction(_ -> sending.run(
                () -> workspace.api().call(VersionApi.ROLL_BACK, request),
                published -> {
                    sheet.close();
                    workspace
                            .notices()
                            .success("Rolled back to version " + number + ". Version "
                                    + published.summary().version() + " is live.");
                    onPublished.accept(published);
                },
                why -> message.show(Tone.DANGER, why.message())));
        sheet.setPrefWidth(640);
        workspace.dialogs().open(sheet);
    }

    /** Going back never pauses or activates a pipeline. */
    private static ObjectNode switchedAs(JsonNode present, JsonNode earlier) {
        ObjectNode definition = earlier.deepCopy();
        for (String name : List.of("active", "paused")) {
            JsonPointers.set(definition, "/" + name, present.get(name));
        }
        return definition;
    }

    private void reload() {
        PipelineDetail live = draft.live().orElse(null);
        wanted = PAGE;
        pair.clear();
        versions.getItems().clear();
        if (live == null || view.getScene() == null) {
            history.clear();
        } else {
            history.load(request(live.summary().pipeline(), wanted));
        }
    }

    private Callable<VersionApi.Page> request(PipelineRef pipeline, int count) {
        return () -> {
            List<Stamp> stamps = new ArrayList<>();
            Integer next = null;
            do {
                VersionApi.Page page =
                        workspace.api().call(VersionApi.LIST, new VersionApi.Query(pipeline, next, PAGE));
                stamps.addAll(page.versions());
                next = page.next();
            } while (next != null && stamps.size() < count);
            return new VersionApi.Page(stamps, next);
        };
    }

    private void list(VersionApi.Page page) {
        Layouts.show(older, page.next() != null);
        Lists.update(versions, page.versions(), Stamp::version);
        if (versions.getSelectionModel().isEmpty()) {
            versions.getSelectionModel().selectFirst();
        }
    }

    /** The live version is set against the one before it, and any other against the live one. */
    private void choose() {
        Stamp chosen = versions.getSelectionModel().getSelectedItem();
        if (chosen == null) {
            return;
        }
        int live = liveVersion();
        int number = chosen.version();
        title.setText(name(number));
        rollBack.setText("Roll back to version " + number + "…");
        Layouts.show(
                rollBack,
                number != live
                        && draft.live()
                                .filter(now -> workspace
                                        .rights()
                                        .may(VersionApi.ROLL_BACK, now.summary().pipeline()))
                                .isPresent());
        Layouts.show(restore, number != live);
        other.setValue(null);
        other.getItems()
                .setAll(IntStream.concat(
                                IntStream.of(DRAFT), IntStream.iterate(live, each -> each > 0, each -> each - 1))
                        .filter(each -> each != number)
                        .boxed()
                        .toList());
        int earlier = live == 1 ? DRAFT : live - 1;
        other.setValue(number == live ? earlier : live);
    }

    private void compare() {
        Stamp chosen = versions.getSelectionModel().getSelectedItem();
        Integer second = other.getValue();
        PipelineDetail live = draft.live().orElse(null);
        if (chosen == null || second == null || live == null) {
            return;
        }
        PipelineRef pipeline = live.summary().pipeline();
        JsonNode drafted = Objects.requireNonNullElse(draft.now().definition(), Json.object());
        IntFunction<VersionApi.Version> fetch =
                number -> workspace.api().call(VersionApi.SHOW, new VersionApi.OfVersion(pipeline, number));
        pair.load(() -> new Pair(
                fetch.apply(chosen.version()),
                second,
                second == DRAFT ? drafted : fetch.apply(second).definition()));
    }

    private void show(Pair both) {
        int chosen = both.chosen().stamp().version();
        boolean first = chosen < both.other();
        JsonNode before = first ? both.chosen().definition() : both.otherDefinition();
        JsonNode after = first ? both.otherDefinition() : both.chosen().definition();
        changes.show(before, after);
        texts.show(
                name(Math.min(chosen, both.other())),
                before,
                name(Math.max(chosen, both.other())),
                Json.pretty(after),
                after);
    }

    private int liveVersion() {
        return draft.live().map(live -> live.summary().version()).orElse(0);
    }

    private static String name(int version) {
        return version == DRAFT ? "The draft" : "Version " + version;
    }

    private Node line(Stamp stamp) {
        Label when = Labels.of(stamp.author() + " · " + Formats.time(stamp.savedAt()), "small-print");
        when.setTooltip(new Tooltip(Formats.fullTime(stamp.savedAt())));
        Label number = Labels.of(name(stamp.version()), "strong");
        number.setMinWidth(Region.USE_PREF_SIZE);
        HBox head = Layouts.row(number, Layouts.spacer(), when);
        if (stamp.version() == liveVersion()) {
            head.getChildren().add(1, new Badge(Tone.SUCCESS, "Live"));
        }
        Label note = stamp.note() == null ? Labels.of("No note", "muted") : Labels.of(stamp.note());
        note.setTooltip(new Tooltip(note.getText()));
        var line = new VBox(3, head, note);
        line.setAlignment(Pos.CENTER_LEFT);
        line.setAccessibleText("Show version " + stamp.version());
        return line;
    }
}
