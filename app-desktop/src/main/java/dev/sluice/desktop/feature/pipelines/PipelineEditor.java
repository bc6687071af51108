package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Action;
import dev.sluice.desktop.ui.work.Background.Job;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Trouble;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.name.PipelineRef;
import java.time.Duration;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The open pipeline: keeps its draft in step with the runtime, checks it as it changes, saves it and switches it. */
final class PipelineEditor {
    private static final Duration TYPING_PAUSE = Duration.ofMillis(250);

    private final Workspace workspace;
    private final Runnable onChange;
    private final Draft draft = new Draft();
    private final ObjectProperty<@Nullable Review> review = new SimpleObjectProperty<>();
    private final Loader<PipelineDetail> saved;
    private final Loader<Review> checker;
    private final Action writing;
    private @Nullable PipelineRef open;
    private Job pause = Job.NONE;

    /** {@code onChange} runs after this editor has made a new version. */
    PipelineEditor(Workspace workspace, Runnable onChange) {
        this.workspace = workspace;
        this.onChange = onChange;
        saved = workspace
                .requests()
                .<PipelineDetail>loader()
                .every(Duration.ofSeconds(3))
                .onValue(draft::meet);
        checker = workspace.requests().<Review>loader().onValue(review::set);
        writing = workspace.requests().action();
        draft.text().addListener((_, _, _) -> checkSoon());
        draft.base().addListener((_, _, _) -> checkSoon());
    }

    Draft draft() {
        return draft;
    }

    Loader<PipelineDetail> saved() {
        return saved;
    }

    /** The newest review, which may be of an earlier text. */
    ObservableValue<@Nullable Review> review() {
        return review;
    }

    ReadOnlyBooleanProperty busy() {
        return writing.busy();
    }

    Optional<PipelineRef> pipeline() {
        return Optional.ofNullable(open);
    }

    /** Drops the draft, so ask first. */
    void open(@Nullable PipelineRef pipeline) {
        open = pipeline;
        draft.close();
        review.set(null);
        if (pipeline == null) {
            saved.clear();
        } else {
            saved.load(() -> workspace.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline)));
        }
    }

    void save(String note, Runnable onSaved) {
        PipelineDetail base = draft.base().getValue();
        if (base == null || !draft.changed().get()) {
            return;
        }
        Review checked = Review.of(draft.text().get(), base);
        review.set(checked);
        JsonNode definition = checked.definition();
        if (definition == null || !checked.problems().isEmpty()) {
            return;
        }
        var request = new CatalogApi.NewVersion(
                base.summary().pipeline(), base.summary().version(), definition, note.isBlank() ? null : note.strip());
        writing.run(
                () -> workspace.api().call(CatalogApi.SAVE_PIPELINE, request),
                version -> {
                    if (request.pipeline().equals(open)) {
                        draft.savedAs(checked.text(), version);
                        onSaved.run();
                    }
                    changed(
                            version.summary().version() == request.baseVersion()
                                    ? "The pipeline is as it was, so no version was added."
                                    : "Saved " + version.summary().name() + " as version "
                                            + version.summary().version() + ".");
                },
                why -> refused(checked, why));
    }

    void setActive(boolean active) {
        pipeline()
                .ifPresent(pipeline -> setState(
                        new CatalogApi.NewState(pipeline, active, null),
                        active ? "active" : "inactive: it refuses events and holds files"));
    }

    void setPaused(boolean paused) {
        pipeline()
                .ifPresent(pipeline -> setState(
                        new CatalogApi.NewState(pipeline, null, paused),
                        paused ? "paused: it accepts records and holds their delivery" : "no longer paused"));
    }

    private void setState(CatalogApi.NewState state, String outcome) {
        writing.run(
                () -> workspace.api().call(CatalogApi.SET_STATE, state),
                version -> changed(version.summary().name() + " is " + outcome + "."),
                why -> workspace.notices().failure("The pipeline was not changed", why));
    }

    private void changed(String news) {
        workspace.notices().success(news);
        saved.refresh();
        onChange.run();
    }

    private void refused(Review sent, Trouble why) {
        if (why.is(ErrorCode.CONFLICT)) {
            // The newer version then shows above the edit, with the ways on.
            saved.refresh();
            workspace.notices().warning("Not saved: the pipeline has changed since you opened it.");
        } else if (why.flaws().isEmpty()) {
            workspace.notices().failure("Not saved. Your edit is still here", why);
        } else {
            review.set(Review.flawed(sent.text(), sent.definition(), why.flaws()));
        }
    }

    private void checkSoon() {
        pause.cancel();
        checker.clear();
        PipelineDetail base = draft.base().getValue();
        if (base != null) {
            String text = draft.text().get();
            pause = workspace
                    .requests()
                    .background()
                    .after(TYPING_PAUSE, () -> checker.update(() -> Review.of(text, base)));
        }
    }
}
