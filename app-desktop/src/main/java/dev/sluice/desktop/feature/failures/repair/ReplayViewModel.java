package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureCount;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.NewReplay;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.ReplayApi.PreviewRequest;
import dev.sluice.domain.api.ReplayApi.SavedRepair;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A replay in the making: its pinned records, the change to them, the preview of that change, and its start. */
final class ReplayViewModel {
    private static final Duration TYPING_PAUSE = Duration.ofMillis(350);

    private final AdminApi api;
    private final BackgroundExecutor background;
    private final ActionScope subject;
    private final PagedTask<FailureCount> count;
    private final PagedTask<Preview> preview;
    private final AsyncAction sending;
    private final List<Runnable> listeners = new ArrayList<>();
    private BackgroundExecutor.Cancellable delay = BackgroundExecutor.Cancellable.NONE;
    /** One for each change, so that a request repeated after a lost answer finds its job and no other change does. */
    private String requestId = "";

    private @Nullable RecordChange change;
    private @Nullable String submitError;
    private boolean previewDue;

    ReplayViewModel(Workspace workspace, ActionScope subject) {
        this.api = workspace.api();
        this.background = workspace.requests().background();
        this.subject = subject.only(FailureStatus.OPEN);
        sending = workspace.requests().action();
        count = FailureCount.newTask(background);
        preview = new PagedTask<>(background, part -> part.progress().next() == null);
        count.onChange(() -> {
            runPreviewIfDue();
            changed();
        });
        preview.onChange(this::changed);
        sending.busy().addListener((_, _, _) -> changed());
        count.start(FailureCount.counting(api, this.subject));
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
        listener.run();
    }

    PagedTask<Preview> preview() {
        return preview;
    }

    /** Null while the form is unfinished. */
    @Nullable
    RecordChange change() {
        return change;
    }

    /** Previews the change once the typing pauses; null says that the form is unfinished. */
    void setChange(@Nullable RecordChange next) {
        if (!Objects.equals(next, change)) {
            boolean first = change == null;
            change = next;
            requestId = UUID.randomUUID().toString();
            submitError = null;
            previewAfter(first ? Duration.ZERO : TYPING_PAUSE);
        }
    }

    /** How many records it would send. Until a preview ends, a record that failed on two paths counts twice. */
    Optional<Long> recordCount() {
        return preview.result()
                .map(whole -> whole.passed() + whole.filtered() + whole.failed())
                .or(() -> count.result().map(FailureCount::count));
    }

    /** Why the records could not be counted or previewed. */
    Optional<TaskError> previewError() {
        return count.error().or(preview::error);
    }

    void retry() {
        (count.error().isPresent() ? count : preview).resume();
    }

    /** Why the last attempt to start or to save came to nothing. */
    Optional<String> submitError() {
        return Optional.ofNullable(submitError);
    }

    boolean canStart() {
        return change != null
                && count.result().isPresent()
                && recordCount().orElse(0L) > 0
                && !sending.busy().get();
    }

    boolean canSave() {
        return change != null && change.repair() != null && !sending.busy().get();
    }

    void start(@Nullable Integer ratePerSecond, Consumer<Job> onStarted) {
        if (canStart() && change != null) {
            var request = new NewReplay(
                    count.result().orElseThrow().selection(), change.repair(), change.edit(), ratePerSecond, requestId);
            send("The replay did not start. ", () -> api.call(ReplayApi.START, request), onStarted);
        }
    }

    /** {@code onSaved} is given the pipeline's new version. */
    void save(Consumer<Integer> onSaved) {
        PipelineRef pipeline = subject.pipeline();
        JsonNode repair = change == null ? null : change.repair();
        if (pipeline != null && repair != null) {
            var request = new SavedRepair(pipeline, repair, null);
            send(
                    "The repair was not saved. ",
                    () -> api.call(ReplayApi.SAVE_REPAIR, request).summary().version(),
                    onSaved);
        }
    }

    /** For someone who may not change the pipeline. */
    void saveAsDraft(Runnable onSaved) {
        PipelineRef pipeline = subject.pipeline();
        JsonNode repair = change == null ? null : change.repair();
        if (pipeline != null && repair != null) {
            var request = new DraftApi.NewDraft(pipeline, repair, subject.description());
            send("The draft was not saved. ", () -> api.call(DraftApi.CREATE, request), _ -> onSaved.run());
        }
    }

    void close() {
        listeners.clear();
        previewDue = false;
        delay.cancel();
        count.reset();
        preview.reset();
    }

    private <T> void send(String headline, Callable<T> call, Consumer<T> onDone) {
        submitError = null;
        sending.run(call, onDone, why -> {
            submitError = headline + why.message();
            changed();
        });
    }

    private void previewAfter(Duration pause) {
        delay.cancel();
        previewDue = false;
        preview.reset();
        delay = background.after(pause, () -> {
            previewDue = true;
            runPreviewIfDue();
        });
    }

    private void runPreviewIfDue() {
        RecordChange wanted = change;
        Optional<Selection> pinned = count.partialResult().map(FailureCount::selection);
        if (previewDue && wanted != null && pinned.isPresent()) {
            previewDue = false;
            preview.start(soFar -> {
                String after = soFar == null ? null : soFar.progress().next();
                Preview part = api.call(
                        ReplayApi.PREVIEW, new PreviewRequest(pinned.get(), wanted.repair(), wanted.edit(), after));
                return soFar == null ? part : soFar.plus(part);
            });
        }
    }

    private void changed() {
        List.copyOf(listeners).forEach(Runnable::run);
    }
}
