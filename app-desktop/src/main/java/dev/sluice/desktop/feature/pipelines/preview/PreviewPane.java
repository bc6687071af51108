package dev.sluice.desktop.feature.pipelines.preview;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.model.record.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The live preview: the sample's records, and the chosen one before and after the selected node. */
public final class PreviewPane {

    @FXML
    MenuButton source;

    @FXML
    MenuItem clear;

    @FXML
    HBox subsets;

    @FXML
    ToggleButton fold;

    @FXML
    FontIcon foldIcon;

    @FXML
    Callout caveat;

    @FXML
    StatePane states;

    @FXML
    Label reach;

    @FXML
    ListView<PreviewedRecord> records;

    @FXML
    StackPane detail;

    private final Draft draft;
    private final PreviewViewModel trials;
    private final ObservableValue<@Nullable DraftValidation> review;
    private final ObservableValue<@Nullable GraphElement> selection;
    private final SampleChooser chooser;
    private final BeforeAndAfterView passage = new BeforeAndAfterView();
    private final Node view;

    public PreviewPane(
            Draft draft,
            PreviewViewModel trials,
            ObservableValue<@Nullable DraftValidation> review,
            ObservableValue<@Nullable GraphElement> selection,
            SampleChooser chooser) {
        this.draft = draft;
        this.trials = trials;
        this.review = review;
        this.selection = selection;
        this.chooser = chooser;
        view = Fxml.load(this);
        detail.getChildren().add(passage.view());
        foldIcon.iconCodeProperty().bind(folded().map(folded -> folded ? Feather.CHEVRON_UP : Feather.CHEVRON_DOWN));
        Layouts.showWhen(states, fold.selectedProperty().not());
        states.setIdle(invitation());
        states.watch(trials.loader(), "the sample", PreviewPane::nothingRead);
        records.setCellFactory(_ -> ListCells.of(PreviewPane::line));
        records.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> showChosen());
        trials.sample().subscribe(sample -> {
            fold.setSelected(false);
            source.setText(sample == null ? "No sample" : sample.name());
            clear.setDisable(sample == null);
        });
        List.of(trials.preview(), trials.filter(), selection).forEach(each -> each.addListener((_, _, _) -> show()));
        review.addListener((_, _, _) -> showCaveat());
    }

    public Node view() {
        return view;
    }

    /** Whether the person wants its room for the canvas. */
    public ObservableValue<Boolean> folded() {
        return fold.selectedProperty();
    }

    @FXML
    void chooseFile() {
        chooser.chooseFile();
    }

    @FXML
    void paste() {
        chooser.paste();
    }

    @FXML
    void useFailures() {
        draft.live().ifPresent(live -> chooser.useFailures(live.summary().pipeline()));
    }

    @FXML
    void clear() {
        trials.sample().set(null);
    }

    private void show() {
        DraftPreview trial = trials.preview().getValue();
        PreviewFilter subset = trials.filter().get();
        GraphElement spot = selection.getValue();
        showSubsets(trial);
        showCaveat();
        List<PreviewedRecord> listed = trial == null
                ? List.of()
                : trial.results().stream().filter(subset::holds).toList();
        List<PreviewedRecord> reaching = listed.stream()
                .filter(result -> spot == null || result.path().contains(spot))
                .toList();
        if (spot == null) {
            reach.setText(
                    trial != null && trial.batch().more()
                            ? "Tried on " + trial.extent()
                            : Formats.count(listed.size(), "record"));
        } else {
            reach.setText(Formats.count(reaching.size()) + " of " + Formats.count(listed.size()) + " reach "
                    + draft.now().graph().name(spot));
        }
        Lists.update(records, reaching, result -> result.input().key());
        if (records.getSelectionModel().isEmpty()) {
            records.getSelectionModel().selectFirst();
            records.scrollTo(0);
        }
        showChosen();
    }

    private void showChosen() {
        int row = records.getSelectionModel().getSelectedIndex();
        PreviewedRecord result = row < 0 || row >= records.getItems().size()
                ? null
                : records.getItems().get(row);
        GraphElement spot = selection.getValue();
        Graph graph = draft.now().graph();
        trials.chosen().set(result);
        if (result == null) {
            passage.show(null);
        } else if (spot != null) {
            passage.show(BeforeAndAfter.at(result, spot, graph).orElse(null));
        } else if (PreviewFilter.EFFECTS.contains(trials.filter().get())) {
            passage.show(BeforeAndAfter.againstLive(result, graph));
        } else {
            passage.show(BeforeAndAfter.whole(result, graph));
        }
    }

    private void showSubsets(@Nullable DraftPreview trial) {
        if (subsets.getChildren().isEmpty()) {
            Stream.of(PreviewFilter.values()).skip(1).map(this::chip).forEach(subsets.getChildren()::add);
        }
        for (Node node : subsets.getChildren()) {
            if (node instanceof ToggleButton chip && chip.getUserData() instanceof PreviewFilter subset) {
                chip.setSelected(subset == trials.filter().get());
                chip.setText(trial == null ? "" : subset.caption(trial));
                Layouts.show(chip, trial != null && (subset.count(trial) > 0 || chip.isSelected()));
            }
        }
    }

    private Node chip(PreviewFilter subset) {
        var chip = new ToggleButton();
        chip.setUserData(subset);
        chip.getStyleClass().setAll("chip");
        subset.tone().applyTo(chip);
        if (PreviewFilter.EFFECTS.contains(subset)) {
            chip.getStyleClass().add("effect");
            chip.setTooltip(new Tooltip("Against the live version"));
        }
        chip.setOnAction(_ -> trials.filter().set(chip.isSelected() ? subset : PreviewFilter.ALL));
        return chip;
    }

    private void showCaveat() {
        DraftPreview trial = trials.preview().getValue();
        DraftValidation checked = review.getValue();
        if (trial != null && checked != null && checked.pipeline() == null) {
            caveat.show(Tone.WARNING, "The draft has problems. These results are from before them.");
        } else if (trial != null
                && !trial.results().isEmpty()
                && !trial.batch().refusals().isEmpty()) {
            caveat.show(Tone.WARNING, trial.batch().refusals().getFirst());
        } else {
            caveat.hide();
        }
    }

    private Node invitation() {
        var buttons = Layouts.row(
                Buttons.plain("Choose a file…", Feather.FILE_TEXT, this::chooseFile),
                Buttons.plain("Paste an event…", Feather.CLIPBOARD, this::paste),
                Buttons.plain("Use stored failures", Feather.ALERT_OCTAGON, this::useFailures));
        buttons.setAlignment(Pos.CENTER);
        var box = new VBox(
                Labels.of("See what the draft does before you publish it", "headline"),
                Labels.paragraph("Drop a file here. It is only a sample: nothing is uploaded or written.", "hint"),
                buttons);
        box.getStyleClass().add("empty-state");
        VBox.setMargin(buttons, new Insets(8, 0, 0, 0));
        return box;
    }

    private static Optional<Placeholder> nothingRead(DraftPreview trial) {
        if (!trial.results().isEmpty()) {
            return Optional.empty();
        }
        if (!trial.batch().refusals().isEmpty()) {
            return Optional.of(new Placeholder(
                    Feather.SLASH,
                    "No record can be read",
                    trial.batch().refusals().getFirst()));
        }
        return Optional.of(
                trial.sample() instanceof FailureSample
                        ? new Placeholder(
                                Feather.CHECK, "This pipeline has no open failures", "Try a file or an event instead.")
                        : new Placeholder(Feather.FILE, "The sample holds no records", "Try another file."));
    }

    private static Node line(PreviewedRecord result) {
        Tone tone = switch (result.verdict()) {
            case DELIVERED -> Tone.SUCCESS;
            case FILTERED -> Tone.NEUTRAL;
            case FAILED -> Tone.DANGER;
        };
        Label label = Labels.of(result.input().label());
        label.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        String gist = result.draft()
                .firstFailure()
                .map(failed -> failed.problem().message())
                .orElseGet(() -> result.input()
                        .original()
                        .valueStream()
                        .limit(6)
                        .map(value -> Values.truncate(Values.text(value), 40))
                        .collect(Collectors.joining(", ")));
        // The gist takes only what the label leaves, whose end tells one record from the next.
        Label rest = Labels.of(gist.replace('\n', ' '), "small-print");
        rest.setMinWidth(0);
        rest.setPrefWidth(0);
        rest.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(rest, Priority.ALWAYS);
        HBox line = Layouts.row(Labels.toned(tone, ""), label, rest);
        line.setSpacing(6);
        line.setAccessibleText(result.input().label() + ", " + result.verdict().code());
        return line;
    }
}
