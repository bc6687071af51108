package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.canvas.CardTraffic;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftStore;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.draft.Revision;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.spec.Flaw;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The open pipeline: keeps its draft in step with the runtime and the disk, validates it and publishes it. */
final class EditorViewModel {

    private static final Duration TYPING_PAUSE = Duration.ofMillis(120);

    /** The live version, and the draft that is stored for it. */
    record Opened(PipelineDetail live, Optional<DraftStore.StoredDraft> stored) {}

    final Draft draft = new Draft();
    final Loader<Opened> saved;

    /** How many records passed and failed at each card in the last day. */
    final Loader<Map<GraphElement, CardTraffic>> traffic;

    /** The newest validation, which may be of an earlier revision. */
    final ObjectProperty<@Nullable DraftValidation> validation = new SimpleObjectProperty<>();

    /** Why a draft could not be written to the disk; null if all are there. */
    final ObjectProperty<@Nullable TaskError> storeError = new SimpleObjectProperty<>();

    /** Busy while a new version or a new state is being sent. */
    final Submission writing;

    private final Workspace workspace;
    private final BackgroundExecutor background;
    private final DraftStore store;
    private final Runnable onChange;
    private final Loader<DraftValidation> validator;
    private @Nullable PipelineRef open;
    private Cancellable typingPause = Cancellable.NONE;
    private boolean stored;

    /** {@code onChange} runs after this editor has made a new version. */
    EditorViewModel(Workspace workspace, DraftStore store, Runnable onChange) {
        this.workspace = workspace;
        background = workspace.background();
        this.store = store;
        this.onChange = onChange;
        saved = workspace.<Opened>polling(3).onValue(this::show);
        traffic = workspace.polling(3);
        validator = workspace.<DraftValidation>loader().onValue(validation::set);
        writing = new Submission(workspace);
        List.of(draft.revision(), draft.base())
                .forEach(source -> source.addListener((_, _, _) -> {
                    validateSoon();
                    storeChanges();
                }));
    }

    Optional<PipelineRef> pipeline() {
        return Optional.ofNullable(open);
    }

    /** Opens a pipeline, or with null none. The previous pipeline's draft stays in the store. */
    void open(@Nullable PipelineRef pipeline) {
        open = pipeline;
        closeDraft();
        if (pipeline == null) {
            saved.clear();
            traffic.clear();
        } else {
            var lastDay = new TrafficApi.Recent(pipeline, TrafficApi.Period.DAY);
            traffic.load(() -> CardTraffic.of(workspace.api().call(TrafficApi.NODES, lastDay)));
            saved.load(() -> {
                PipelineDetail live = fetch(pipeline);
                return new Opened(live, store.find(live.summary().pipelineId()));
            });
        }
    }

    boolean mayPublish() {
        return workspace.rights().may(CatalogApi.SAVE_PIPELINE, open);
    }

    void discard() {
        String consequence = "The editor goes back to the live version.";
        workspace.dialogs().confirmLoss("Discard the draft?", consequence, "Discard draft", draft::discard);
    }

    /** The problems of the draft as it is this moment. */
    List<Flaw> check() {
        DraftValidation last = validation.get();
        if (last == null || !last.revision().equals(draft.now())) {
            draft.live().ifPresent(live -> validation.set(DraftValidation.of(draft.now(), live)));
        }
        return Optional.ofNullable(validation.get()).map(DraftValidation::flaws).orElse(List.of());
    }

    /**
     * {@code onEnd} is told whether the draft was published. After a conflict, the draft has the newer version by then.
     */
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
        writing.send(
                workspace.request(CatalogApi.SAVE_PIPELINE, request),
                version -> {
                    if (request.pipeline().equals(open)) {
                        draft.published(sent, version);
                    }
                    PipelineSummary live = version.summary();
                    workspace.notices().success("Version " + live.version() + " of " + live.name() + " is live.");
                    published(version);
                    onEnd.accept(true);
                },
                why -> refused(request.pipeline(), sent, why, () -> onEnd.accept(false)));
    }

    /** Activates the pipeline at once, or deactivates it if the user agrees. */
    void toggleActive(PipelineSummary now) {
        var state = new CatalogApi.NewState(now.pipeline(), !now.active(), null);
        if (now.active()) {
            String consequence =
                    "It will refuse new events, fetch from no source, and hold new files until it is activated. To go on accepting events and only hold their delivery, pause it instead.";
            Runnable deactivate = () -> setState(state, "inactive: it refuses events and holds files");
            workspace.dialogs().confirmLoss("Deactivate " + now.name() + "?", consequence, "Deactivate", deactivate);
        } else {
            setState(state, "active");
        }
    }

    void togglePaused(PipelineSummary now) {
        String outcome = now.paused() ? "no longer paused" : "paused: it accepts records and holds their delivery";
        setState(new CatalogApi.NewState(now.pipeline(), null, !now.paused()), outcome);
    }

    /** Publishes the live version again under a new name, and leaves the draft unpublished. */
    void rename(PipelineDetail live) {
        PipelineSummary now = live.summary();
        String help = "Its code stays " + now.pipeline().code() + ", so files and events keep arriving.";
        Function<String, Callable<PipelineDetail>> request = name -> {
            ObjectNode definition = live.definition().deepCopy();
            definition.put("pipelineName", name.isEmpty() ? now.pipeline().code() : name);
            var version = new CatalogApi.NewVersion(now.pipeline(), now.version(), definition, "Renamed");
            return workspace.request(CatalogApi.SAVE_PIPELINE, version);
        };
        workspace.ask(
                new TextPrompt("Rename " + now.name(), "Name", now.name(), help, "Rename"), request, this::published);
    }

    /** Updates the draft for a version that this console has just published. */
    void published(PipelineDetail version) {
        if (version.summary().pipeline().equals(open) && draft.base().getValue() != null) {
            draft.syncWith(version);
        }
        onChange.run();
    }

    /** Deletes the draft of a pipeline that has been deleted. */
    void deleteDraft(String pipelineId) {
        closeDraft();
        store.remove(pipelineId);
        flush();
    }

    /** Stores a draft for a pipeline that is not open. */
    void storeDraft(PipelineDetail base, JsonNode definition) {
        store.put(base, Json.pretty(definition));
        flush();
    }

    private void show(Opened opened) {
        PipelineDetail base = draft.base().getValue();
        if (base == null
                || !base.summary().pipelineId().equals(opened.live().summary().pipelineId())) {
            closeDraft();
            stored = opened.stored().isPresent();
            opened.stored().ifPresent(stored -> draft.resume(stored.base(), stored.text()));
        }
        draft.syncWith(opened.live());
    }

    private void closeDraft() {
        draft.close();
        stored = false;
        validation.set(null);
    }

    private PipelineDetail fetch(PipelineRef pipeline) {
        return workspace.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline));
    }

    private void setState(CatalogApi.NewState state, String outcome) {
        writing.send(workspace.request(CatalogApi.SET_STATE, state), "The pipeline was not changed", version -> {
            workspace.notices().success(version.summary().name() + " is " + outcome + ".");
            published(version);
        });
    }

    private void refused(PipelineRef pipeline, Revision sent, TaskError why, Runnable then) {
        Consumer<TaskError> report = error -> {
            workspace.notices().failure("Not published. Your draft is kept", error);
            then.run();
        };
        if (why.is(ErrorCode.CONFLICT)) {
            String warning = "Not published: the pipeline has changed since you opened it. Your draft is kept.";
            Consumer<PipelineDetail> showNewer = live -> {
                published(live);
                workspace.notices().warning(warning);
                then.run();
            };
            writing.send(() -> fetch(pipeline), showNewer, report);
            return;
        }
        if (!why.flaws().isEmpty()) {
            validation.set(DraftValidation.of(sent, null, why.flaws()));
        }
        report.accept(why);
    }

    private void validateSoon() {
        typingPause.cancel();
        validator.clear();
        Revision revision = draft.now();
        draft.live()
                .ifPresent(live -> typingPause = background.after(
                        TYPING_PAUSE, () -> validator.update(() -> DraftValidation.of(revision, live))));
    }

    /**
     * Stores or removes the draft. One that this editor never loaded is not removed, since it may be another window's.
     */
    private void storeChanges() {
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
        Callable<Boolean> write = () -> {
            store.flush();
            return true;
        };
        background.run(write, _ -> storeError.set(null), storeError::set);
    }
}
