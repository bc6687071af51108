package dev.sluice.desktop.feature.pipelines.versions;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.JsonMerge;
import dev.sluice.desktop.feature.pipelines.preview.DraftPreview;
import dev.sluice.desktop.feature.pipelines.preview.PreviewFilter;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.preview.SampleChooser;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/** The last look before publishing: what changes in the pipeline, and what that does to the sample. */
public final class PublishSheet {

    private final PreviewViewModel trials;
    private final SampleChooser chooser;
    private final Draft draft;
    private final PipelineDetail live;
    private final Runnable showTrial;
    private final VBox effect = new VBox(8);
    private final Sheet sheet;

    /** {@code note} outlives the sheet, so that a refusal does not lose it. */
    public PublishSheet(
            Draft draft,
            PipelineDetail live,
            PreviewViewModel trials,
            SampleChooser chooser,
            StringProperty note,
            Button publish,
            Runnable showTrial) {
        this.draft = draft;
        this.live = live;
        this.trials = trials;
        this.chooser = chooser;
        this.showTrial = showTrial;
        var input = new TextField(note.get());
        input.setPromptText("Why this change? (optional)");
        input.textProperty().subscribe(text -> note.set(text));
        sheet = new Sheet(
                "Publish " + live.summary().name(),
                new VBox(
                        16,
                        Layouts.field("Note", input),
                        Layouts.field(
                                "Changes since version " + live.summary().version(),
                                new ChangeList(7)
                                        .show(live.definition(), draft.now().at(""))
                                        .view()),
                        Layouts.field("Against the live version", effect)),
                publish);
        Fxml.style(sheet, PublishSheet.class, "versions.css");
        sheet.setNote(Labels.of("Work in flight finishes on its own version.", "small-print"));
        sheet.setPrefWidth(680);
        Subscription watching = Subscription.combine(
                trials.preview().subscribe(_ -> showEffect()),
                trials.sample().subscribe(_ -> showEffect()),
                trials.loader().error().subscribe(_ -> showEffect()));
        sheet.whenClosed(watching::unsubscribe);
    }

    public Sheet sheet() {
        return sheet;
    }

    private void showEffect() {
        DraftPreview trial = trials.preview().getValue();
        TaskError why = trials.loader().error().get();
        Node samples = Layouts.row(
                Buttons.small("Try a file…", chooser::chooseFile),
                Buttons.small("Try an event…", chooser::paste),
                Buttons.small(
                        "Try the stored failures",
                        () -> chooser.useFailures(live.summary().pipeline())));
        if (trials.sample().get() == null) {
            effect.getChildren()
                    .setAll(new Callout(Tone.INFO, "The draft has not been tried on any records."), samples);
        } else if (why != null) {
            effect.getChildren().setAll(new Callout(Tone.DANGER, why.message()), samples);
        } else if (trial == null
                || !JsonMerge.same(trial.draft().definition(), draft.now().at(""))) {
            effect.getChildren().setAll(Labels.of("Trying the draft…", "muted"), samples);
        } else {
            effect.getChildren().setAll(figures(trial), Labels.paragraph(outcome(trial), "small-print"), samples);
            trial.batch().refusals().stream()
                    .findFirst()
                    .ifPresent(refusal -> effect.getChildren().add(1, new Callout(Tone.WARNING, refusal)));
        }
    }

    private static String outcome(DraftPreview trial) {
        return trial.sample().name() + ", " + trial.extent() + ": "
                + Stream.of(PreviewFilter.DELIVERED, PreviewFilter.FILTERED, PreviewFilter.FAILED)
                        .map(subset -> subset.caption(trial))
                        .collect(Collectors.joining(", "))
                + ". A target may still refuse a record.";
    }

    private Node figures(DraftPreview trial) {
        return new HBox(
                10,
                figure(trial, PreviewFilter.FIXED, "failure fixed", "failures fixed"),
                figure(trial, PreviewFilter.NEWLY_FAILING, "record newly fails", "records newly fail"),
                figure(trial, PreviewFilter.DIFFERENT, "output differs", "outputs differ"));
    }

    private Node figure(DraftPreview trial, PreviewFilter subset, String one, String many) {
        long count = subset.count(trial);
        Button figure = Buttons.plain(count == 1 ? one : many, () -> {
            sheet.close();
            trials.filter().set(subset);
            showTrial.run();
        });
        figure.setGraphic(Labels.of(Formats.count(count), "figure"));
        figure.setAccessibleText(subset.caption(trial));
        figure.getStyleClass().setAll("impact");
        figure.setDisable(count == 0);
        (count == 0 ? Tone.NEUTRAL : subset.tone()).applyTo(figure);
        figure.setMaxWidth(Double.MAX_VALUE);
        figure.setPrefWidth(200);
        HBox.setHgrow(figure, Priority.ALWAYS);
        return figure;
    }
}
