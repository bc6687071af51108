package dev.sluice.desktop.feature.failures.repair;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.ProgressMessage;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureCount;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.NewReplay;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.ReplayApi.PreviewRequest;
import dev.sluice.domain.api.ReplayApi.Remaining;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A replay that is being set up: its pinned records, the change to them, the preview of that change, and its start. */
public final class ReplayViewModel extends ObservableState {
    private static final Duration TYPING_PAUSE = Duration.ofMillis(350);

    final ActionScope scope;
    final Submission submission;
    private final Workspace workspace;
    private final BackgroundExecutor background;
    private final Consumer<Job> onStarted;
    private final PagedTask<FailureCount> count;
    private final PagedTask<Preview> preview;
    private Runnable onFinished = () -> {};
    private Cancellable delay = Cancellable.NONE;
    /** The idempotency key of the start request. Each change gets a new one, and a repeated request the same. */
    private String requestId = "";

    private @Nullable RecordChange change;
    private @Nullable RecordChange unedited;
    private boolean doubtful;
    private boolean previewDue;
    private boolean countedBefore;

    public ReplayViewModel(Workspace workspace, ActionScope scope, Consumer<Job> onStarted) {
        this.workspace = workspace;
        this.scope = scope.only(FailureStatus.OPEN);
        this.onStarted = onStarted;
        background = workspace.background();
        submission = new Submission(workspace);
        count = FailureCount.newTask(background);
        preview = new PagedTask<>(background, page -> page.progress().next() == null);
        count.onChange(() -> {
            runPreviewIfDue();
            changed();
            if (countedBefore
                    && count.result().filter(left -> left.count() == 0).isPresent()) {
                finish();
            }
        });
        preview.onChange(this::changed);
        submission.busy.subscribe(_ -> changed());
        submission.message.subscribe(_ -> changed());
        count.start(FailureCount.counting(workspace.api(), this.scope));
    }

    /** Whether closing would lose what the user has entered. */
    public boolean hasEdits() {
        return !Objects.equals(change, unedited);
    }

    void markUnedited() {
        unedited = change;
    }

    /** The listener runs when the dialog should close. */
    void onFinished(Runnable listener) {
        onFinished = listener;
    }

    /** Says whether the change drops or guesses something. */
    void setDoubtful(boolean now) {
        if (doubtful != now) {
            doubtful = now;
            changed();
        }
    }

    boolean isDoubtful() {
        return doubtful;
    }

    /** Green is for records that pass with nothing dropped or guessed. */
    Tone passingTone() {
        return doubtful ? Tone.WARNING : Tone.SUCCESS;
    }

    /** Counts and previews anew, after some of the records were sent. With none left, the dialog closes. */
    void countAgain() {
        ActionScope pinned = scope.with(pinned());
        stopPreview();
        previewDue = true;
        countedBefore = true;
        count.start(FailureCount.counting(workspace.api(), pinned));
    }

    /** The preview so far. */
    Optional<Preview> preview() {
        return preview.partialResult();
    }

    /** Previews the change once the typing pauses. The change is null while the form is incomplete. */
    void setChange(@Nullable RecordChange next) {
        if (!Objects.equals(next, change)) {
            Duration pause = change == null ? Duration.ZERO : TYPING_PAUSE;
            change = next;
            requestId = UUID.randomUUID().toString();
            submission.message.set(null);
            stopPreview();
            changed();
            delay = background.after(pause, () -> {
                previewDue = true;
                runPreviewIfDue();
            });
        }
    }

    String buttonText() {
        return recordCount()
                .map(all -> "Replay " + Formats.count(all, "record"))
                .orElse("Replay");
    }

    /** Null unless the preview is about to run, is running or was stopped. */
    @Nullable
    ProgressMessage previewProgress() {
        if (change == null || preview.result().isPresent() || previewError("").isPresent()) {
            return null;
        }
        Progress reached = preview().map(Preview::progress).orElse(null);
        String examined = reached == null ? "" : FailureLabels.examinedOfTotal(reached);
        double done = FailureLabels.fraction(reached);
        return preview.state() == PagedTask.State.STOPPED
                ? new ProgressMessage("Stopped at " + examined, done, "Continue", preview::resume)
                : new ProgressMessage(
                        "Previewing… " + examined, done, preview.isRunning() ? "Stop" : "", preview::stop);
    }

    String previewNote() {
        return preview.result()
                .map(all -> "Tried with version " + all.pipelineVersion()
                        + " of the pipeline. Nothing was written or sent.")
                .orElse(change == null ? "The preview waits for the form to be filled in." : "");
    }

    /** Why the records could not be counted or previewed, after {@code prefix}. */
    Optional<Message> previewError(String prefix) {
        return count.errorMessage(prefix).or(() -> preview.errorMessage(prefix));
    }

    /** Why the form cannot be sent, or why the last attempt to start or to save failed. */
    @Nullable
    Message submitError() {
        return submission.message.get();
    }

    /** For a replay of one record: whether it would pass, or why that is not known. */
    Message verdict() {
        return Optional.ofNullable(submitError())
                .or(() -> previewError(""))
                .or(() -> preview.result().map(ReplayViewModel::verdict))
                .orElse(new Message(Tone.NEUTRAL, "Checking…"));
    }

    /** For a replay without a repair: warns of records that would fail again, and offers {@code repair} if given. */
    @Nullable
    Message warning(@Nullable Runnable repair) {
        List<Remaining> causes = preview.result().map(Preview::causes).orElse(List.of());
        if (submitError() != null || causes.isEmpty()) {
            return submitError();
        }
        String text = Formats.count(causes.getFirst().count(), "record") + " would fail again without a repair: "
                + causes.getFirst().title() + "." + (causes.size() == 1 ? "" : " Others would fail for other causes.");
        return repair == null
                ? new Message(Tone.WARNING, text)
                : new Message(Tone.WARNING, text, "Repair instead…", () -> {
                    onFinished.run();
                    repair.run();
                });
    }

    boolean canStart() {
        return change != null && count.result().isPresent() && recordCount().orElse(0L) > 0 && !submission.busy.get();
    }

    void setIncomplete(String reason) {
        setChange(null);
        submission.message.set(new Message(Tone.WARNING, reason));
    }

    void start(@Nullable Integer ratePerSecond) {
        if (canStart() && change != null) {
            var request = new NewReplay(pinned(), change.repair(), change.edit(), ratePerSecond, requestId);
            submission.send(
                    workspace.request(ReplayApi.START, request),
                    this::started,
                    why -> submission.refuse("The replay did not start. " + why.message()));
        }
    }

    /** The records that were counted. Ask only once {@link #canStart} has held. */
    Selection pinned() {
        return count.result().orElseThrow().selection();
    }

    String requestId() {
        return requestId;
    }

    void started(Job job) {
        finish();
        onStarted.accept(job);
    }

    void finish() {
        onFinished.run();
    }

    /** Asks first, with this title and message, if there are edits. */
    void cancel(String title, String message) {
        workspace.dialogs().confirmLossIf(hasEdits(), title, message, "Discard", onFinished);
    }

    void close() {
        stopPreview();
        count.reset();
    }

    /** How many records it would send. Until a preview ends, a record that failed on two paths counts twice. */
    private Optional<Long> recordCount() {
        return preview.result()
                .map(all -> all.passed() + all.filtered() + all.failed())
                .or(() -> count.result().map(FailureCount::count));
    }

    private void stopPreview() {
        delay.cancel();
        previewDue = false;
        preview.reset();
    }

    private void runPreviewIfDue() {
        RecordChange wanted = change;
        Optional<Selection> pinned = count.partialResult().map(FailureCount::selection);
        if (previewDue && wanted != null && pinned.isPresent()) {
            previewDue = false;
            preview.start(soFar -> {
                String after = soFar == null ? null : soFar.progress().next();
                var request = new PreviewRequest(pinned.get(), wanted.repair(), wanted.edit(), after);
                Preview page = workspace.api().call(ReplayApi.PREVIEW, request);
                return soFar == null ? page : soFar.plus(page);
            });
        }
    }

    private static Message verdict(Preview preview) {
        if (preview.passed() > 0) {
            return new Message(Tone.SUCCESS, "This record would pass.");
        }
        if (preview.filtered() > 0) {
            return new Message(Tone.INFO, "This record would be filtered out, which resolves the failure too.");
        }
        if (preview.causes().isEmpty()) {
            return new Message(Tone.WARNING, "This failure is no longer open, so there is nothing to replay.");
        }
        Remaining cause = preview.causes().getFirst();
        String why = cause.examples().stream()
                .flatMap(example -> Stream.ofNullable(example.error()))
                .findFirst()
                .orElse(cause.title());
        return Message.error("It would still fail: " + why);
    }
}
