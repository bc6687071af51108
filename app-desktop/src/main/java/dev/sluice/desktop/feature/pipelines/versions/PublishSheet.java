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

/** Confirms publishing. It shows what changes in the pipeline, and what that does to the sample. */
public final class PublishSheet {

    private final PreviewViewModel previews;
    private final SampleChooser chooser;
    private final Draft draft;

    private final Runnable showPreview;
    private final VBox effect = new VBox(8);
    private final Sheet sheet;

    /** {@code note} outlives the sheet, so that a refusal does not lose it. */
    public PublishSheet(
            Draft draft,
            PipelineDetail live,
            PreviewViewModel previews,
            SampleChooser chooser,
            StringProperty note,
            Button publish,
            Runnable showPreview) {
        this.draft = draft;

        this.previews = previews;
        this.chooser = chooser;
        this.showPreview = showPreview;
        var input = new TextField(note.get());
        input.setPromptText("Why this change? (optional)");
        input.textProperty().subscribe(text -> note.set(text));
        Node changes = new ChangeList(7).show(live.definition(), draft.now().at(""));
        var content = new VBox(
                16,
                Layouts.field("Note", input),
                Layouts.field("Changes since version " + live.summary().version(), changes),
                Layouts.field("Against the live version", effect));
        sheet = new Sheet("Publish " + live.summary().name(), content, publish);
        Fxml.style(sheet, PublishSheet.class, "versions.css");
        sheet.setNote(Labels.of("Work in flight finishes on its own version.", "small-print"));
        sheet.setPrefWidth(680);
        Subscription watching = Subscription.combine(
                previews.preview.subscribe(_ -> showEffect()),
                previews.sample.subscribe(_ -> showEffect()),
                previews.loader.error().subscribe(_ -> showEffect()));
        sheet.whenClosed(watching::unsubscribe);
    }

    public Sheet sheet() {
        return sheet;
    }

    private void showEffect() {
        DraftPreview preview = previews.preview.getValue();
        TaskError why = previews.loader.error().get();
        Node samples = Layouts.row(
                Buttons.small("Try a file…", chooser::chooseFile),
                Buttons.small("Try an event…", chooser::paste),
                Buttons.small("Try the stored failures", previews::useFailures));
        if (previews.sample.get() == null) {
            effect.getChildren()
                    .setAll(new Callout(Tone.INFO, "The draft has not been tried on any records."), samples);
        } else if (why != null) {
            effect.getChildren().setAll(new Callout(Tone.DANGER, why.message()), samples);
        } else if (preview == null
                || !JsonMerge.same(preview.draft().definition(), draft.now().at(""))) {
            effect.getChildren().setAll(Labels.of("Trying the draft…", "muted"), samples);
        } else {
            effect.getChildren().setAll(figures(preview), Labels.paragraph(outcome(preview), "small-print"), samples);
            preview.batch().refusals().stream()
                    .findFirst()
                    .ifPresent(refusal -> effect.getChildren().add(1, new Callout(Tone.WARNING, refusal)));
        }
    }

    private static String outcome(DraftPreview preview) {
        return preview.sample().name() + ", " + preview.extent() + ": "
                + Stream.of(PreviewFilter.DELIVERED, PreviewFilter.FILTERED, PreviewFilter.FAILED)
                        .map(filter -> filter.caption(preview))
                        .collect(Collectors.joining(", "))
                + ". A target may still refuse a record.";
    }

    private Node figures(DraftPreview preview) {
        return new HBox(
                10,
                figure(preview, PreviewFilter.FIXED, "failure fixed", "failures fixed"),
                figure(preview, PreviewFilter.NEWLY_FAILING, "record newly fails", "records newly fail"),
                figure(preview, PreviewFilter.DIFFERENT, "output differs", "outputs differ"));
    }

    private Node figure(DraftPreview preview, PreviewFilter filter, String one, String many) {
        long count = filter.count(preview);
        Button figure = Buttons.plain(count == 1 ? one : many, () -> {
            sheet.close();
            previews.filter.set(filter);
            showPreview.run();
        });
        figure.setGraphic(Labels.of(Formats.count(count), "figure"));
        figure.setAccessibleText(filter.caption(preview));
        figure.getStyleClass().setAll("impact");
        figure.setDisable(count == 0);
        (count == 0 ? Tone.NEUTRAL : filter.tone()).applyTo(figure);
        figure.setMaxWidth(Double.MAX_VALUE);
        figure.setPrefWidth(200);
        HBox.setHgrow(figure, Priority.ALWAYS);
        return figure;
    }
}
