package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.feature.files.transfer.UploadJournal.JournalEntry;
import dev.sluice.desktop.feature.files.transfer.UploadProgress.UploadPhase;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.Uploader;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Sends one file, and reports its progress on the UI thread. */
final class UploadTask {
    final ObjectProperty<UploadProgress> progress =
            new SimpleObjectProperty<>(new UploadProgress(UploadPhase.QUEUED, 0, 0, ""));
    private final JournalEntry entry;
    private final Uploader uploader;
    private final UploadJournal journal;
    private final BackgroundExecutor background;
    /** Held while sending, so that the request that aborts the upload waits until the sending has stopped. */
    private final ReentrantLock sendLock = new ReentrantLock();

    private final TransferRateMeter rateMeter = new TransferRateMeter();
    private Cancellable job = Cancellable.NONE;
    private Cancellable stallTimer = Cancellable.NONE;
    private boolean awaitingRun;

    UploadTask(JournalEntry entry, Uploader uploader, UploadJournal journal, BackgroundExecutor background) {
        this.entry = entry;
        this.uploader = uploader;
        this.journal = journal;
        this.background = background;
    }

    Transfer transfer() {
        return entry.transfer();
    }

    UploadPhase phase() {
        return progress.get().phase();
    }

    boolean isUnderWay() {
        return phase() == UploadPhase.SENDING || phase() == UploadPhase.WAITING;
    }

    boolean isAwaitingRun() {
        return awaitingRun;
    }

    void requeue() {
        progress.set(progress.get().withPhase(UploadPhase.QUEUED, ""));
    }

    /** {@code onEnd} runs when it has arrived or failed. */
    void send(Runnable onEnd) {
        progress.set(progress.get().withPhase(UploadPhase.SENDING, ""));
        Uploader.Progress listener = listener();
        job = background.run(
                () -> withLock(sendLock, () -> {
                    uploader.send(transfer(), listener);
                    journal.remove(transfer());
                    return new UploadProgress(UploadPhase.ARRIVED, transfer().size(), 0, "");
                }),
                arrived -> {
                    progress.set(arrived);
                    onEnd.run();
                },
                why -> {
                    progress.set(progress.get().withPhase(UploadPhase.FAILED, why.message()));
                    onEnd.run();
                });
    }

    void awaitRun(Consumer<String> onRun, Consumer<TaskError> onFailed) {
        awaitingRun = true;
        job = background.run(() -> uploader.awaitRun(transfer()), onRun, onFailed);
    }

    /**
     * Stops the upload, and has the runtime delete its parts. That fails with a conflict if the whole file had arrived.
     *
     * @param cancelLock shared by all uploads, so that many cancellations do not call the runtime at once
     */
    void cancel(Lock cancelLock, Consumer<TaskError> onFailed) {
        job.cancel();
        progress.set(progress.get().withPhase(UploadPhase.FAILED, "Cancelled"));
        background.run(
                () -> {
                    journal.write(entry.asCancelled());
                    return withLock(cancelLock, () -> withLock(sendLock, this::abort));
                },
                _ -> {},
                onFailed);
    }

    private Transfer abort() throws IOException {
        try {
            uploader.withRetries(() -> {
                uploader.abort(transfer());
                return transfer();
            });
        } catch (ApiException refused) {
            journal.remove(transfer());
            throw refused;
        }
        journal.remove(transfer());
        return transfer();
    }

    private static <T> T withLock(Lock lock, Callable<T> work) throws Exception {
        lock.lockInterruptibly();
        try {
            return work.call();
        } finally {
            lock.unlock();
        }
    }

    /** Measures again when nothing moves, so that a stalled transfer does not go on showing its last speed. */
    private void measure(long sent) {
        progress.set(new UploadProgress(UploadPhase.SENDING, sent, rateMeter.record(System.nanoTime(), sent), ""));
        stallTimer.cancel();
        stallTimer = background.after(Duration.ofSeconds(1), () -> {
            if (phase() == UploadPhase.SENDING) {
                measure(sent);
            }
        });
    }

    private Uploader.Progress listener() {
        rateMeter.reset();
        // An empty report means that the runtime cannot be reached.
        Consumer<OptionalLong> relay = background.latestOnUiThread(sent -> {
            if (!isUnderWay()) {
                return;
            }
            if (sent.isPresent()) {
                measure(sent.getAsLong());
            } else {
                rateMeter.reset();
                progress.set(progress.get().withPhase(UploadPhase.WAITING, ""));
            }
        });
        return new Uploader.Progress() {
            @Override
            public void sent(long bytes) {
                relay.accept(OptionalLong.of(bytes));
            }

            @Override
            public void waiting(String reason) {
                relay.accept(OptionalLong.empty());
            }
        };
    }
}
