package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.failures.scope.Subject;
import dev.sluice.desktop.feature.failures.scope.Tally;
import dev.sluice.desktop.feature.failures.scope.Walk;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Action;
import dev.sluice.desktop.ui.work.Background;
import dev.sluice.desktop.ui.work.Trouble;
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
import dev.sluice.domain.name.PipelineRef;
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
    private final Background background;
    private final Subject subject;
    private final Walk<Tally> count;
    private final Walk<Preview> preview;
    private final Action sending;
    private final List<Runnable> listeners = new ArrayList<>();
    private Background.Job delay = Background.Job.NONE;
    /** One for each change, so that a request repeated after a lost answer finds its job and no other change does. */
    private String requestId = "";

    private @Nullable Change change;
    private @Nullable String refusal;
    private boolean due;

    ReplayViewModel(Workspace workspace, Subject subject) {
        this.api = workspace.api();
        this.background = workspace.requests().background();
        this.subject = subject.only(FailureStatus.OPEN);
        sending = workspace.requests().action();
        count = Tally.walk(background);
        preview = new Walk<>(background, part -> part.progress().next() == null);
        count.onChange(() -> {
            runPreviewIfDue();
            changed();
        });
        preview.onChange(this::changed);
        sending.busy().addListener((_, _, _) -> changed());
        count.start(Tally.counting(api, this.subject));
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
        listener.run();
    }

    Walk<Preview> preview() {
        return preview;
    }

    /** Null while the form is unfinished. */
    @Nullable
    Change change() {
        return change;
    }

    /** Previews the change once the typing pauses; null says that the form is unfinished. */
    void propose(@Nullable Change next) {
        if (!Objects.equals(next, change)) {
            boolean first = change == null;
            change = next;
            requestId = UUID.randomUUID().toString();
            refusal = null;
            previewAfter(first ? Duration.ZERO : TYPING_PAUSE);
        }
    }

    /** How many records it would send. Until a preview ends, a record that failed on two paths counts twice. */
    Optional<Long> records() {
        return preview.whole()
                .map(whole -> whole.passed() + whole.filtered() + whole.failed())
                .or(() -> count.whole().map(Tally::count));
    }

    /** Why the records could not be counted or previewed. */
    Optional<Trouble> trouble() {
        return count.trouble().or(preview::trouble);
    }

    void retry() {
        (count.trouble().isPresent() ? count : preview).proceed();
    }

    /** Why the last attempt to start or to save came to nothing. */
    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    boolean canStart() {
        return change != null
                && count.whole().isPresent()
                && records().orElse(0L) > 0
                && !sending.busy().get();
    }

    boolean canSave() {
        return change != null && change.repair() != null && !sending.busy().get();
    }

    void start(@Nullable Integer ratePerSecond, Consumer<Job> onStarted) {
        if (canStart() && change != null) {
            var request = new NewReplay(
                    count.whole().orElseThrow().selection(), change.repair(), change.edit(), ratePerSecond, requestId);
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
        due = false;
        delay.cancel();
        count.reset();
        preview.reset();
    }

    private <T> void send(String headline, Callable<T> call, Consumer<T> onDone) {
        refusal = null;
        sending.run(call, onDone, why -> {
            refusal = headline + why.message();
            changed();
        });
    }

    private void previewAfter(Duration pause) {
        delay.cancel();
        due = false;
        preview.reset();
        delay = background.after(pause, () -> {
            due = true;
            runPreviewIfDue();
        });
    }

    private void runPreviewIfDue() {
        Change wanted = change;
        Optional<Selection> pinned = count.soFar().map(Tally::selection);
        if (due && wanted != null && pinned.isPresent()) {
            due = false;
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
