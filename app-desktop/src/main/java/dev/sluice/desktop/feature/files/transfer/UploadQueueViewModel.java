package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.feature.files.transfer.UploadJournal.JournalEntry;
import dev.sluice.desktop.feature.files.transfer.UploadProgress.UploadPhase;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.Uploader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The queue of uploads. It keeps running on every screen. Use it on the UI thread only. */
public final class UploadQueueViewModel {
    private static final int MAX_CONCURRENT = 3;
    /** Bytes that were sent may not have arrived yet, so the progress stays below 100%. */
    private static final double MAX_PROGRESS_WHILE_SENDING = 0.99;
    /** A transfer waits for the runtime for as long as the console is open. */
    private static final Duration OUTAGE_TIMEOUT = Duration.ofDays(365);

    final ObservableList<UploadTask> tasks = FXCollections.observableArrayList();
    private final Workspace workspace;
    private final Uploader uploader;
    private final UploadJournal journal;
    private final Consumer<String> onRun;
    private final Set<String> cancelled = new HashSet<>();
    private final ReentrantLock cancelLock = new ReentrantLock();
    private long bytesTotal;
    private long bytesSent;
    private int unsent;

    /** {@code onRun} is called with the id of each run that an upload starts. */
    public UploadQueueViewModel(Workspace workspace, Consumer<String> onRun) {
        this.workspace = workspace;
        this.onRun = onRun;

        uploader = new Uploader(workspace.api(), OUTAGE_TIMEOUT);
        journal = new UploadJournal(workspace.folder().resolve("transfers"));
        workspace.perform(journal::read, "Earlier uploads could not be resumed", this::enqueue);
    }

    public void start(List<Transfer> transfers) {
        Instant now = Instant.now();
        List<JournalEntry> entries = IntStream.range(0, transfers.size())
                .mapToObj(position -> JournalEntry.of(now, position, transfers.get(position)))
                .toList();
        workspace.perform(() -> journal.writeAll(entries), "The upload did not start", this::enqueue);
    }

    public Optional<String> closeWarning() {
        return unsent == 0
                ? Optional.empty()
                : Optional.of("Closing pauses " + Formats.count(unsent, "upload")
                        + " until you next open the console on this runtime. Nothing is lost.");
    }

    public boolean isIdle() {
        return tasks.stream().allMatch(task -> task.phase() == UploadPhase.FAILED);
    }

    void retry(UploadTask task) {
        if (task.phase() == UploadPhase.FAILED) {
            task.requeue();
            startReadyTasks();
        }
    }

    void cancelAll() {
        workspace
                .dialogs()
                .confirmLoss(
                        "Cancel " + Formats.count(unsent, "upload") + "?",
                        "Nothing is kept of the files that have not arrived. Those that have arrived stay.",
                        "Cancel uploads",
                        () -> cancel(List.copyOf(tasks)));
    }

    void cancel(List<UploadTask> unwanted) {
        remove(unwanted);
        // A metadata file whose data files are all cancelled would start a run that is rejected.
        remove(tasks.stream()
                .filter(task -> !task.transfer().awaits().isEmpty()
                        && cancelled.containsAll(task.transfer().awaits()))
                .toList());
        startReadyTasks();
    }

    private void remove(List<UploadTask> unwanted) {
        Set<UploadTask> removed = unwanted.stream()
                .filter(task -> task.phase() != UploadPhase.ARRIVED)
                .collect(Collectors.toSet());
        removed.retainAll(new HashSet<>(tasks));
        tasks.removeIf(removed::contains);
        for (UploadTask task : removed) {
            cancelled.add(task.transfer().id());
            bytesTotal -= task.transfer().size();
            bytesSent -= task.progress.getValue().sent();
            task.cancel(cancelLock, why -> notCancelled(task, why));
        }
    }

    private void notCancelled(UploadTask task, TaskError why) {
        String name = task.transfer().name();
        if (why.is(ErrorCode.CONFLICT)) {
            workspace.notices().warning(name + " had already arrived. To stop it, cancel its run.");
        } else if (!why.is(ErrorCode.NOT_FOUND)) {
            workspace.notices().failure("Parts of " + name + " may remain", why);
        }
    }

    private void enqueue(List<JournalEntry> entries) {
        List<UploadTask> added = new ArrayList<>();
        for (JournalEntry entry : entries) {
            var task = new UploadTask(entry, uploader, journal, workspace.background());
            if (entry.cancelled()) {
                task.cancel(cancelLock, why -> notCancelled(task, why));
            } else {
                bytesTotal += entry.transfer().size();
                task.progress.addListener((_, before, now) -> addSentBytes(task, now.sent() - before.sent()));
                added.add(task);
            }
        }
        tasks.addAll(added);
        startReadyTasks();
    }

    private void addSentBytes(UploadTask task, long bytes) {
        if (!cancelled.contains(task.transfer().id())) {
            bytesSent += bytes;
            report();
        }
    }

    /** Starts whatever can start. A metadata file waits for a failed data file until that is retried or cancelled. */
    private void startReadyTasks() {
        tasks.removeIf(
                task -> task.phase() == UploadPhase.ARRIVED && !task.transfer().startsRun());
        Set<String> pending = tasks.stream()
                .filter(task -> task.phase() != UploadPhase.ARRIVED)
                .map(task -> task.transfer().id())
                .collect(Collectors.toSet());
        unsent = pending.size();
        nextTasks(
                        UploadTask::isUnderWay,
                        task -> task.phase() == UploadPhase.QUEUED
                                && task.transfer().awaits().stream().noneMatch(pending::contains))
                .forEach(task -> task.send(this::startReadyTasks));
        nextTasks(UploadTask::isAwaitingRun, task -> task.phase() == UploadPhase.ARRIVED && !task.isAwaitingRun())
                .forEach(this::awaitRun);
        if (tasks.isEmpty()) {
            bytesTotal = 0;
            bytesSent = 0;
        }
        report();
    }

    private List<UploadTask> nextTasks(Predicate<UploadTask> busy, Predicate<UploadTask> ready) {
        long free = Math.max(0, MAX_CONCURRENT - tasks.stream().filter(busy).count());
        return tasks.stream().filter(ready).limit(free).toList();
    }

    private void awaitRun(UploadTask task) {
        task.awaitRun(
                runId -> {
                    finish(task);
                    onRun.accept(runId);
                },
                why -> {
                    finish(task);
                    String headline = task.transfer().name() + " arrived, but its receipt was not found";
                    workspace.notices().failure(headline, why);
                });
    }

    private void finish(UploadTask task) {
        tasks.remove(task);
        startReadyTasks();
    }

    private void report() {
        if (unsent == 0) {
            workspace.activity().clear();
            return;
        }
        boolean stopped = tasks.stream().noneMatch(UploadTask::isUnderWay);
        String text =
                stopped ? Formats.count(unsent, "upload") + " stopped" : "Uploading " + Formats.count(unsent, "file");
        double done = bytesTotal == 0 ? 0 : (double) bytesSent / bytesTotal;
        workspace.activity().report(text, Math.min(MAX_PROGRESS_WHILE_SENDING, done));
    }
}
