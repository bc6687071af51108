package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.ProgressMessage;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureCount;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.feature.failures.query.PagedTask.State;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.desktop.ui.work.FileDownload;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.StatusChange;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Archives, restores or exports failures. It counts them first, and the action touches only those that it counted. */
public final class BulkActionViewModel extends ObservableState {
    public enum Action {
        ARCHIVE("Archive", "Archived"),
        RESTORE("Restore", "Restored"),
        EXPORT("Export", "Exported");

        final String verb;
        final String pastTense;

        Action(String verb, String pastTense) {
            this.verb = verb;
            this.pastTense = pastTense;
        }
    }

    final Action action;
    final ActionScope scope;
    private final Workspace workspace;
    private final PagedTask<FailureCount> counting;
    private final PagedTask<FailureCount> statusChange;
    private Runnable onFinished = () -> {};
    private Cancellable download = Cancellable.NONE;
    private @Nullable ProgressMessage downloadProgress;
    private @Nullable Message downloadError;

    public BulkActionViewModel(Workspace workspace, ActionScope scope, Action action) {
        this.workspace = workspace;
        this.scope = scope;
        this.action = action;
        counting = FailureCount.newTask(workspace.background());
        statusChange = FailureCount.newTask(workspace.background());
        counting.onChange(this::changed);
        statusChange.onChange(() -> {
            changed();
            if (statusChange.state() == State.DONE || statusChange.state() == State.STOPPED) {
                finish();
            }
        });
        counting.start(
                FailureCount.counting(workspace.api(), action == Action.EXPORT ? scope : scope.only(oldStatus())));
    }

    public boolean isDownloading() {
        return downloadProgress != null;
    }

    /** The listener runs when the dialog should close. */
    void onFinished(Runnable listener) {
        onFinished = listener;
    }

    String buttonText() {
        String total = counting.result()
                .map(all -> " " + Formats.count(all.count(), "failure"))
                .orElse("");
        return action.verb + total + (action == Action.EXPORT ? "…" : "");
    }

    boolean hasStarted() {
        return statusChange.state() != State.IDLE || isDownloading();
    }

    boolean canStart() {
        return !hasStarted() && counting.result().filter(all -> all.count() > 0).isPresent();
    }

    @Nullable
    ProgressMessage progress() {
        PagedTask<FailureCount> task = statusChange.isRunning() ? statusChange : counting;
        if (!task.isRunning()) {
            return downloadProgress;
        }
        Optional<FailureCount> soFar = task.partialResult();
        String done = action.pastTense + " "
                + Formats.count(soFar.map(FailureCount::count).orElse(0L)) + " so far";
        return new ProgressMessage(
                statusChange.isRunning() ? done : "Counting…",
                FailureLabels.fraction(soFar.map(FailureCount::progress).orElse(null)));
    }

    @Nullable
    Message message() {
        if (action != Action.EXPORT
                && counting.result().filter(all -> all.count() == 0).isPresent()) {
            return new Message(
                    Tone.INFO, "None of these failures is " + oldStatus().code() + ".");
        }
        return statusChange.errorMessage("").or(() -> counting.errorMessage("")).orElse(downloadError);
    }

    void changeStatus(String note) {
        Selection pinned = counting.result().orElseThrow().selection();
        var endpoint = action == Action.ARCHIVE ? FailureApi.ARCHIVE : FailureApi.RESTORE;
        String text = note.isBlank() ? null : note.strip();
        statusChange.start(soFar -> FailureCount.add(
                pinned, soFar, after -> workspace.api().call(endpoint, new StatusChange(pinned, text, after))));
    }

    void export(FailureApi.Format format) {
        String name = FailureLabels.fileName(scope.selection().pipeline()) + "-failures." + format.code();
        workspace.choosers().saveAs("Export failures", name).ifPresent(file -> download(format, file));
    }

    /** A change of status first finishes its current page, so that the notice has the true count. */
    void cancel() {
        if (statusChange.isRunning()) {
            statusChange.stop();
        } else {
            finish();
        }
    }

    private void download(FailureApi.Format format, Path file) {
        FailureCount all = counting.result().orElseThrow();
        var request = new FailureApi.Export(all.selection(), format, null);
        BackgroundExecutor background = workspace.background();
        Consumer<Long> onProgress = background.latestOnUiThread(bytes -> {
            if (isDownloading()) {
                showDownload(new ProgressMessage("Saving… " + Formats.bytes(bytes), -1), null);
            }
        });
        showDownload(new ProgressMessage("Saving…", -1), null);
        download = background.run(
                () -> FileDownload.save(workspace.api(), FailureApi.EXPORT, request, file, onProgress),
                _ -> {
                    finish();
                    announce(all, " to " + file.getFileName());
                },
                why -> showDownload(null, Message.error("Nothing was saved to " + file + ". " + why.message())));
    }

    private void showDownload(@Nullable ProgressMessage progress, @Nullable Message error) {
        downloadProgress = progress;
        downloadError = error;
        changed();
    }

    private void finish() {
        onFinished.run();
        counting.reset();
        download.cancel();
        statusChange.partialResult().ifPresent(done -> announce(done, ""));
        workspace.requests().refresh();
    }

    private void announce(FailureCount done, String suffix) {
        workspace.notices().success(action.pastTense + " " + Formats.count(done.count(), "failure") + suffix + ".");
    }

    private FailureStatus oldStatus() {
        return action == Action.ARCHIVE ? FailureStatus.OPEN : FailureStatus.ARCHIVED;
    }
}
