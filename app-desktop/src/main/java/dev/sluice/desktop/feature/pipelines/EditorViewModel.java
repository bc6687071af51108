package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftStore;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.draft.Revision;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.spec.Flaw;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The open pipeline: keeps its draft in step with the runtime and the disk, checks it, publishes it and switches it. */
final class EditorViewModel {

    private static final Duration TYPING_PAUSE = Duration.ofMillis(120);

    /** The live version, and the draft that was left for it. */
    record Opened(PipelineDetail live, Optional<DraftStore.StoredDraft> kept) {}

    private final Workspace workspace;
    private final DraftStore store;
    private final Runnable onChange;
    private final Draft draft = new Draft();
    private final ObjectProperty<@Nullable DraftValidation> validation = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable TaskError> storeError = new SimpleObjectProperty<>();
    private final Loader<Opened> saved;
    private final Loader<DraftValidation> checker;
    private final AsyncAction writing;
    private @Nullable PipelineRef open;
    private Cancellable pause = Cancellable.NONE;
    private boolean stored;

    /** {@code onChange} runs after this editor has made a new version. */
    EditorViewModel(Workspace workspace, DraftStore store, Runnable onChange) {
        this.workspace = workspace;
        this.store = store;
        this.onChange = onChange;
        saved = workspace
                .requests()
                .<Opened>loader()
                .every(Duration.ofSeconds(3))
                .onValue(this::meet);
        checker = workspace.requests().<DraftValidation>loader().onValue(validation::set);
        writing = workspace.requests().action();
        List.of(draft.revision(), draft.base())
                .forEach(source -> source.addListener((_, _, _) -> {
                    checkSoon();
                    keep();
                }));
    }

    Draft draft() {
        return draft;
    }

    Loader<Opened> saved() {
        return saved;
    }

    /** The newest review, which may be of an earlier revision. */
    ObservableValue<@Nullable DraftValidation> validation() {
        return validation;
    }

    /** Why a draft could not be written to the disk; null if all are there. */
    ObservableValue<@Nullable TaskError> storeError() {
        return storeError;
    }

    ReadOnlyBooleanProperty busy() {
        return writing.busy();
    }

    Optional<PipelineRef> pipeline() {
        return Optional.ofNullable(open);
    }

    /** The draft of the pipeline that was open is kept for its return. */
    void open(@Nullable PipelineRef pipeline) {
        open = pipeline;
        forget();
        if (pipeline == null) {
            saved.clear();
        } else {
            saved.load(() -> {
                PipelineDetail live = fetch(pipeline);
                return new Opened(live, store.find(live.summary().pipelineId()));
            });
        }
    }

    /** The problems of the draft as it is this moment. */
    List<Flaw> check() {
        DraftValidation last = validation.get();
        if (last == null || !last.revision().equals(draft.now())) {
            draft.live().ifPresent(live -> validation.set(DraftValidation.of(draft.now(), live)));
        }
        return Optional.ofNullable(validation.get()).map(DraftValidation::flaws).orElse(List.of());
    }

    /** {@code onEnd} hears whether it was published. After a conflict, the draft knows the newer version by then. */
    void publish(String note, Consumer<Boolean> onEnd) {
        PipelineDetail base = draft.base().getValue();
        Revision sent = draft.now();
        if (base == null || sent.definition() == null) {
            return;
        }
        var request = new CatalogApi.NewVersion(
                base.summary().pipeline(),
                base.summary().version(),
                sent.definition(),
                note.isBlank() ? null : note.strip());
        writing.run(
                () -> workspace.api().call(CatalogApi.SAVE_PIPELINE, request),
                version -> {
                    if (request.pipeline().equals(open)) {
                        draft.rebaseOn(version);
                    }
                    workspace
                            .notices()
                            .success("Version " + version.summary().version() + " of "
                                    + version.summary().name() + " is live.");
                    published(version);
                    onEnd.accept(true);
                },
                why -> refused(request.pipeline(), sent, why, () -> onEnd.accept(false)));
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

    /** Takes in a version that this console has just made. */
    void published(PipelineDetail version) {
        if (version.summary().pipeline().equals(open) && draft.base().getValue() != null) {
            draft.syncWith(version);
        }
        onChange.run();
    }

    /** For a pipeline that has been deleted. */
    void deleteDraft(String pipelineId) {
        forget();
        store.remove(pipelineId);
        flush();
    }

    /** Leaves a draft for a pipeline that is not open. */
    void storeDraft(PipelineDetail base, JsonNode definition) {
        store.put(base, Json.pretty(definition));
        flush();
    }

    private void meet(Opened opened) {
        PipelineDetail base = draft.base().getValue();
        if (base == null
                || !base.summary().pipelineId().equals(opened.live().summary().pipelineId())) {
            forget();
            stored = opened.kept().isPresent();
            opened.kept().ifPresent(kept -> draft.resume(kept.base(), kept.text()));
        }
        draft.syncWith(opened.live());
    }

    private void forget() {
        draft.close();
        stored = false;
        validation.set(null);
    }

    private PipelineDetail fetch(PipelineRef pipeline) {
        return workspace.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline));
    }

    private void setState(CatalogApi.NewState state, String outcome) {
        writing.run(
                () -> workspace.api().call(CatalogApi.SET_STATE, state),
                version -> {
                    workspace.notices().success(version.summary().name() + " is " + outcome + ".");
                    published(version);
                },
                why -> workspace.notices().failure("The pipeline was not changed", why));
    }

    private void refused(PipelineRef pipeline, Revision sent, TaskError why, Runnable then) {
        Consumer<TaskError> tell = trouble -> {
            workspace.notices().failure("Not published. Your draft is kept", trouble);
            then.run();
        };
        if (why.is(ErrorCode.CONFLICT)) {
            writing.run(
                    () -> fetch(pipeline),
                    live -> {
                        published(live);
                        workspace
                                .notices()
                                .warning(
                                        "Not published: the pipeline has changed since you opened it. Your draft is kept.");
                        then.run();
                    },
                    tell);
            return;
        }
        if (!why.flaws().isEmpty()) {
            validation.set(DraftValidation.of(sent, null, why.flaws()));
        }
        tell.accept(why);
    }

    private void checkSoon() {
        pause.cancel();
        checker.clear();
        Revision revision = draft.now();
        draft.live()
                .ifPresent(live -> pause = workspace
                        .requests()
                        .background()
                        .after(TYPING_PAUSE, () -> checker.update(() -> DraftValidation.of(revision, live))));
    }

    /** Only a draft that this editor has seen is dropped, so that looking at a pipeline never clears another window's. */
    private void keep() {
        PipelineDetail base = draft.base().getValue();
        if (base == null || !(stored || draft.isChanged())) {
            return;
        }
        stored = draft.isChanged();
        if (stored) {
            store.put(base, draft.now().text());
        } else {
            store.remove(base.summary().pipelineId());
        }
        flush();
    }

    private void flush() {
        workspace
                .requests()
                .background()
                .run(
                        () -> {
                            store.flush();
                            return true;
                        },
                        _ -> storeError.set(null),
                        storeError::set);
    }
}
