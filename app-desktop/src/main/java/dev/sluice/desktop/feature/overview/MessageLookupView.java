package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.OverviewApi.State;
import dev.sluice.domain.api.OverviewApi.Whereabouts;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Values;
import java.time.Instant;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What became of the message whose id is in the search field. */
final class MessageLookupView extends VBox {
    private final Navigator navigator;

    MessageLookupView(OverviewViewModel model, SearchField search, Navigator navigator) {
        this.navigator = navigator;
        getStyleClass().addAll("card", "message");
        setMinHeight(USE_PREF_SIZE);
        model.message.onValue(this::show).onError(why -> {
            if (model.message.value().isEmpty()) {
                getChildren().setAll(headline(new Badge(Tone.DANGER, "Not looked up"), why.message()));
            }
        });
        search.query().subscribe(id -> {
            Layouts.show(this, !id.isEmpty());
            getChildren().setAll(headline(new Badge(Tone.NEUTRAL, Feather.SEARCH, "Searching"), ""));
            model.findMessage(id);
        });
    }

    private void show(Whereabouts found) {
        HBox headline = headline(badge(found.state()), sentence(found));
        getChildren().setAll(headline);
        if (found.state() == State.UNKNOWN) {
            return;
        }
        PipelineRef pipeline = found.pipeline();
        String runId = found.runId();
        if (pipeline != null && found.failure() != null) {
            Selection ofMessage = Selection.of(pipeline.toString()).withMessageId(found.messageId());
            headline.getChildren()
                    .add(link("Show the failure", Place.failures(ofMessage, Values.truncate(found.messageId(), 16))));
        }
        if (runId != null) {
            headline.getChildren().add(link("Show the receipt", Place.receipt(pipeline, runId)));
        }
        if (pipeline != null) {
            headline.getChildren().add(link("Show the pipeline", Place.of(Section.PIPELINES, pipeline)));
        }
        var message = new PropertyGrid();
        message.putCopyable("Message", found.messageId());
        var workflow = new PropertyGrid();
        workflow.putCopyable("Workflow", found.workflowId());
        getChildren().add(new HBox(24, message, workflow));
    }

    private Node link(String text, Place place) {
        return Buttons.small(text, () -> navigator.go(place));
    }

    private static HBox headline(Badge badge, String sentence) {
        Label text = Labels.paragraph(sentence);
        text.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(text, Priority.ALWAYS);
        return Layouts.row(badge, text);
    }

    private static Badge badge(State state) {
        return switch (state) {
            case WAITING -> new Badge(Tone.INFO, Feather.CLOCK, "Waiting");
            case DELIVERED -> new Badge(Tone.SUCCESS, "Delivered");
            case FILTERED -> new Badge(Tone.NEUTRAL, Feather.FILTER, "Filtered");
            case FAILED -> new Badge(Tone.DANGER, "Failed");
            case UNKNOWN -> new Badge(Tone.NEUTRAL, Feather.HELP_CIRCLE, "Not known");
        };
    }

    private static String sentence(Whereabouts found) {
        PipelineRef pipeline = found.pipeline();
        Instant time = found.at();
        Failure failure = found.failure();
        String where = pipeline == null ? "a deleted pipeline" : Formats.path(pipeline);
        String when = time == null ? "" : " at " + Formats.time(time);
        String past = failure == null ? "." : ", after it had failed.";
        return switch (found.state()) {
            case WAITING ->
                "It reached " + where + when + " and is safe on disk. "
                        + (found.workflowId() == null ? "No workflow has taken it yet." : "Its workflow is under way.");
            case DELIVERED -> "It went through " + where + when + past;
            case FILTERED -> "The rules of " + where + " sent it to no target" + when + past;
            case FAILED ->
                "It failed in " + where + when
                        + (failure == null
                                ? ". Its log is no longer kept."
                                : (failure.status() == FailureStatus.OPEN
                                                ? ""
                                                : " and is now "
                                                        + failure.status().code())
                                        + ": " + Values.truncate(failure.message(), 200));
            case UNKNOWN ->
                "No message with this id is waiting, has failed, or was done in the last " + OverviewApi.MESSAGE_DAYS
                        + " days. A file's row is known once its run has reached it.";
        };
    }
}
