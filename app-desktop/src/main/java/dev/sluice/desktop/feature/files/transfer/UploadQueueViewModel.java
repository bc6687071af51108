package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.feature.files.transfer.UploadProgress.UploadPhase;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.Uploader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The queue of uploads. It goes on whichever screen is showing. Use it on the UI thread only. */
public final class UploadQueueViewModel {
    private static final int MAX_CONCURRENT = 3;
    /** Bytes that have left are not yet bytes that have arrived. */
    private static final double MAX_PROGRESS_WHILE_SENDING = 0.99;
    /** A transfer waits for the runtime for as long as the console is open. */
    private static final Duration OUTAGE_TIMEOUT = Duration.ofDays(365);

    private final Workspace workspace;
    private final BackgroundExecutor background;
    private final Uploader uploader;
    private final UploadJournal journal;
    private final Consumer<String> onRun;
    private final ObservableList<UploadTask> tasks = FXCollections.observableArrayList();
    private final Set<String> cancelled = new HashSet<>();
    private final ReentrantLock cancelLock = new ReentrantLock();
    private long bytesTotal;
    private long bytesSent;
    private int unsent;

    /** {@code onRun} hears the id of each run that an upload starts. */
    public UploadQueueViewModel(Workspace workspace, Consumer<String> onRun) {
        this.workspace = workspace;
        this.onRun = onRun;
        background = workspace.requests().background();
        uploader = new Uploader(workspace.api(), OUTAGE_TIMEOUT);
        journal = new UploadJournal(workspace.folder().resolve("transfers"));
        background.run(
                journal::read,
                this::enqueue,
                why -> workspace.notices().failure("Earlier uploads could not be resumed", why));
    }

    public void start(List<Transfer> transfers) {
        Instant now = Instant.now();
        List<UploadJournal.JournalEntry> notes = IntStream.range(0, transfers.size())
                .mapToObj(position -> UploadJournal.JournalEntry.of(now, position, transfers.get(position)))
                .toList();
        background.run(
                () -> journal.writeAll(notes),
                this::enqueue,
                why -> workspace.notices().failure("The upload did not start", why));
    }

    /** How many have not reached the bucket. */
    public int unsent() {
        return unsent;
    }

    public boolean isIdle() {
        return tasks.stream().allMatch(shipment -> shipment.phase() == UploadPhase.FAILED);
    }

    ObservableList<UploadTask> tasks() {
        return tasks;
    }

    void retry(UploadTask shipment) {
        if (shipment.phase() == UploadPhase.FAILED) {
            shipment.requeue();
            startReadyTasks();
        }
    }

    void cancel(List<UploadTask> unwanted) {
        remove(unwanted);
        // A metadata file with none of its data left would only earn a rejection.
        remove(tasks.stream()
                .filter(shipment -> !shipment.transfer().awaits().isEmpty()
                        && cancelled.containsAll(shipment.transfer().awaits()))
                .toList());
        startReadyTasks();
    }

    private void remove(List<UploadTask> unwanted) {
        Set<UploadTask> going = unwanted.stream()
                .filter(shipment -> shipment.phase() != UploadPhase.ARRIVED)
                .collect(Collectors.toSet());
        going.retainAll(new HashSet<>(tasks));
        tasks.removeIf(going::contains);
        for (UploadTask shipment : going) {
            cancelled.add(shipment.transfer().id());
            bytesTotal -= shipment.transfer().size();
            bytesSent -= shipment.progress().getValue().sent();
            shipment.cancel(cancelLock, why -> notCancelled(shipment, why));
        }
    }

    private void notCancelled(UploadTask shipment, TaskError why) {
        if (why.is(ErrorCode.CONFLICT)) {
            workspace
                    .notices()
                    .warning(shipment.transfer().name() + " had already arrived. To stop it, cancel its run.");
        } else if (!why.is(ErrorCode.NOT_FOUND)) {
            workspace.notices().failure("Parts of " + shipment.transfer().name() + " may remain", why);
        }
    }

    private void enqueue(List<UploadJournal.JournalEntry> notes) {
        List<UploadTask> added = new ArrayList<>();
        for (UploadJournal.JournalEntry note : notes) {
            var shipment = new UploadTask(note, uploader, journal, background);
            if (note.cancelled()) {
                shipment.cancel(cancelLock, why -> notCancelled(shipment, why));
            } else {
                bytesTotal += note.transfer().size();
                shipment.progress().addListener((_, before, now) -> addSentBytes(shipment, now.sent() - before.sent()));
                added.add(shipment);
            }
        }
        tasks.addAll(added);
        startReadyTasks();
    }

    private void addSentBytes(UploadTask shipment, long bytes) {
        if (!cancelled.contains(shipment.transfer().id())) {
            bytesSent += bytes;
            report();
        }
    }

    /** Starts whatever can start. A file that failed holds its metadata file back until it is retried or given up. */
    private void startReadyTasks() {
        tasks.removeIf(shipment ->
                shipment.phase() == UploadPhase.ARRIVED && !shipment.transfer().startsRun());
        Set<String> pending = tasks.stream()
                .filter(shipment -> shipment.phase() != UploadPhase.ARRIVED)
                .map(shipment -> shipment.transfer().id())
                .collect(Collectors.toSet());
        unsent = pending.size();
        next(
                        shipment -> shipment.progress().getValue().isUnderWay(),
                        shipment -> shipment.phase() == UploadPhase.QUEUED
                                && shipment.transfer().awaits().stream().noneMatch(pending::contains))
                .forEach(shipment -> shipment.send(this::startReadyTasks));
        next(
                        UploadTask::isAwaitingRun,
                        shipment -> shipment.phase() == UploadPhase.ARRIVED && !shipment.isAwaitingRun())
                .forEach(this::awaitRun);
        if (tasks.isEmpty()) {
            bytesTotal = 0;
            bytesSent = 0;
        }
        report();
    }

    private List<UploadTask> next(Predicate<UploadTask> busy, Predicate<UploadTask> ready) {
        long free = Math.max(0, MAX_CONCURRENT - tasks.stream().filter(busy).count());
        return tasks.stream().filter(ready).limit(free).toList();
    }

    private void awaitRun(UploadTask shipment) {
        shipment.awaitRun(
                runId -> {
                    finish(shipment);
                    onRun.accept(runId);
                },
                why -> {
                    finish(shipment);
                    workspace
                            .notices()
                            .failure(shipment.transfer().name() + " arrived, but its receipt was not found", why);
                });
    }

    private void finish(UploadTask shipment) {
        tasks.remove(shipment);
        startReadyTasks();
    }

    private void report() {
        if (unsent == 0) {
            workspace.activity().clear();
        } else {
            boolean stuck = tasks.stream()
                    .noneMatch(shipment -> shipment.progress().getValue().isUnderWay());
            workspace
                    .activity()
                    .report(
                            stuck
                                    ? Formats.count(unsent, "upload") + " stopped"
                                    : "Uploading " + Formats.count(unsent, "file"),
                            bytesTotal == 0
                                    ? 0
                                    : Math.min(MAX_PROGRESS_WHILE_SENDING, (double) bytesSent / bytesTotal));
        }
    }
}
