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
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.question.QuestionPrompt;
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
    HBox filters;

    @FXML
    ToggleButton fold;

    @FXML
    FontIcon foldIcon;

    @FXML
    Callout warning;

    @FXML
    StatePane states;

    @FXML
    Label recordCount;

    @FXML
    ListView<PreviewedRecord> records;

    @FXML
    StackPane detail;

    private final Draft draft;
    private final PreviewViewModel previews;
    private final ObservableValue<@Nullable DraftValidation> validation;
    private final ObservableValue<@Nullable GraphElement> selection;

    private final BeforeAndAfterView comparison = new BeforeAndAfterView();
    private final SampleChooser chooser;
    private final Node view;

    public PreviewPane(
            Draft draft,
            PreviewViewModel previews,
            ObservableValue<@Nullable DraftValidation> validation,
            ObservableValue<@Nullable GraphElement> selection,
            SampleChooser chooser) {
        this.draft = draft;
        this.previews = previews;
        this.validation = validation;
        this.selection = selection;
        this.chooser = chooser;

        view = Fxml.load(this);
        MenuItem clear = Menus.item("Put the sample away", () -> previews.sample.set(null));
        detail.getChildren().add(comparison);
        foldIcon.iconCodeProperty().bind(folded().map(folded -> folded ? Feather.CHEVRON_UP : Feather.CHEVRON_DOWN));
        Layouts.showWhen(states, fold.selectedProperty().not());
        source.getItems()
                .setAll(
                        Menus.item("Choose a file…", chooser::chooseFile),
                        Menus.item("Paste an event…", chooser::paste),
                        Menus.item("Use stored failures", previews::useFailures),
                        clear);
        states.setIdle(noSampleView(chooser));
        states.watch(previews.loader, "the sample", now -> now.results().isEmpty() ? nothingRead(now) : null);
        records.setCellFactory(_ -> ListCells.of(PreviewPane::line));
        records.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> showChosen());
        previews.sample.subscribe(sample -> {
            fold.setSelected(false);
            source.setText(sample == null ? "No sample" : sample.name());
            clear.setDisable(sample == null);
        });
        List.of(previews.preview, previews.filter, selection).forEach(each -> each.addListener((_, _, _) -> show()));
        validation.addListener((_, _, _) -> showWarning());
    }

    public Node view() {
        return view;
    }

    /** Whether the user has collapsed the preview to give the canvas more room. */
    public ObservableValue<Boolean> folded() {
        return fold.selectedProperty();
    }

    private void show() {
        DraftPreview preview = previews.preview.getValue();
        PreviewFilter filter = previews.filter.get();
        GraphElement element = selection.getValue();
        showFilters(preview);
        showWarning();
        List<PreviewedRecord> listed = preview == null
                ? List.of()
                : preview.results().stream().filter(filter::holds).toList();
        List<PreviewedRecord> reaching = listed.stream()
                .filter(result -> element == null || result.path().contains(element))
                .toList();
        if (element == null) {
            recordCount.setText(
                    preview != null && preview.batch().more()
                            ? "Tried on " + preview.extent()
                            : Formats.count(listed.size(), "record"));
        } else {
            recordCount.setText(Formats.count(reaching.size()) + " of " + Formats.count(listed.size()) + " reach "
                    + draft.now().graph().name(element));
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
        GraphElement element = selection.getValue();
        Graph graph = draft.now().graph();
        previews.chosen.set(result);
        if (result == null) {
            comparison.show(null);
        } else if (element != null) {
            comparison.show(BeforeAndAfter.at(result, element, graph).orElse(null));
        } else if (PreviewFilter.EFFECTS.contains(previews.filter.get())) {
            comparison.show(BeforeAndAfter.againstLive(result, graph));
        } else {
            comparison.show(BeforeAndAfter.whole(result, graph));
        }
    }

    private void showFilters(@Nullable DraftPreview preview) {
        if (filters.getChildren().isEmpty()) {
            Stream.of(PreviewFilter.values()).skip(1).map(this::chip).forEach(filters.getChildren()::add);
        }
        for (Node node : filters.getChildren()) {
            if (node instanceof ToggleButton chip && chip.getUserData() instanceof PreviewFilter filter) {
                chip.setSelected(filter == previews.filter.get());
                chip.setText(preview == null ? "" : filter.caption(preview));
                Layouts.show(chip, preview != null && (filter.count(preview) > 0 || chip.isSelected()));
            }
        }
    }

    private Node chip(PreviewFilter filter) {
        var chip = new ToggleButton();
        chip.setUserData(filter);
        chip.getStyleClass().setAll("chip");
        filter.tone().applyTo(chip);
        if (PreviewFilter.EFFECTS.contains(filter)) {
            chip.getStyleClass().add("effect");
            chip.setTooltip(new Tooltip("Against the live version"));
        }
        chip.setOnAction(_ -> previews.filter.set(chip.isSelected() ? filter : PreviewFilter.ALL));
        return chip;
    }

    private void showWarning() {
        DraftPreview preview = previews.preview.getValue();
        DraftValidation checked = validation.getValue();
        if (preview != null && checked != null && checked.pipeline() == null) {
            warning.show(Tone.WARNING, "The draft has problems. These results are from before them.");
        } else if (preview != null
                && !preview.results().isEmpty()
                && !preview.batch().refusals().isEmpty()) {
            warning.show(Tone.WARNING, preview.batch().refusals().getFirst(), answerButton(preview));
        } else {
            warning.hide();
        }
    }

    private Node noSampleView(SampleChooser chooser) {
        var buttons = Layouts.row(
                Buttons.plain("Choose a file…", Feather.FILE_TEXT, chooser::chooseFile),
                Buttons.plain("Paste an event…", Feather.CLIPBOARD, chooser::paste),
                Buttons.plain("Use stored failures", Feather.ALERT_OCTAGON, previews::useFailures));
        buttons.setAlignment(Pos.CENTER);
        var box = new VBox(
                Labels.of("See what the draft does before you publish it", "headline"),
                Labels.paragraph("Drop a file here. It is only a sample: nothing is uploaded or written.", "hint"),
                buttons);
        box.getStyleClass().add("empty-state");
        VBox.setMargin(buttons, new Insets(8, 0, 0, 0));
        return box;
    }

    /** No button, unless the sample raises a question. */
    private Node[] answerButton(DraftPreview preview) {
        return Optional.ofNullable(preview.batch().question()).stream()
                .map(question -> Buttons.small(
                        QuestionPrompt.openingVerb(question),
                        () -> previews.question().ifPresent(prompt -> chooser.ask(prompt, previews::answer))))
                .toArray(Node[]::new);
    }

    private Placeholder nothingRead(DraftPreview preview) {
        if (!preview.batch().refusals().isEmpty()) {
            return new Placeholder(
                    Feather.SLASH,
                    "No record can be read",
                    preview.batch().refusals().getFirst(),
                    answerButton(preview));
        }
        return preview.sample() instanceof FailureSample
                ? new Placeholder(
                        Feather.CHECK, "This pipeline has no open failures", "Try a file or an event instead.")
                : new Placeholder(Feather.FILE, "The sample holds no records", "Try another file.");
    }

    private static Node line(PreviewedRecord result) {
        Tone tone = switch (result.verdict()) {
            case DELIVERED -> Tone.SUCCESS;
            case FILTERED -> Tone.NEUTRAL;
            case FAILED -> Tone.DANGER;
        };
        Label label = Labels.of(result.input().label());
        label.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        String summary = result.draft()
                .firstFailure()
                .map(failed -> result.sensitive().hide(failed.problem()).message())
                .orElseGet(() -> result.sensitive()
                        .hide(result.input().original())
                        .valueStream()
                        .limit(6)
                        .map(value -> Values.truncate(Values.text(value), 40))
                        .collect(Collectors.joining(", ")));
        // The summary takes only the room that the label leaves, because the label's end tells records apart.
        Label rest = Labels.of(summary.replace('\n', ' '), "small-print");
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
