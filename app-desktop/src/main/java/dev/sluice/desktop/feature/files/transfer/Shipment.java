package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.feature.files.transfer.Progress.Phase;
import dev.sluice.desktop.ui.work.Background;
import dev.sluice.desktop.ui.work.Background.Job;
import dev.sluice.desktop.ui.work.Trouble;
import dev.sluice.domain.api.ApiException;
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
import javafx.beans.value.ObservableValue;

/** One transfer on its way: sends it, and reports on the UI thread how far it has come. */
final class Shipment {
    private final Journal.Note note;
    private final Uploader uploader;
    private final Journal journal;
    private final Background background;
    private final ObjectProperty<Progress> progress = new SimpleObjectProperty<>(new Progress(Phase.QUEUED, 0, 0, ""));
    /** Held off the UI thread, so that giving up waits for the sending to let go. */
    private final ReentrantLock turn = new ReentrantLock();

    private final Speedometer speedometer = new Speedometer();
    private Job job = Job.NONE;
    private Job silence = Job.NONE;
    private boolean asking;

    Shipment(Journal.Note note, Uploader uploader, Journal journal, Background background) {
        this.note = note;
        this.uploader = uploader;
        this.journal = journal;
        this.background = background;
    }

    Transfer transfer() {
        return note.transfer();
    }

    ObservableValue<Progress> progress() {
        return progress;
    }

    Phase phase() {
        return progress.get().phase();
    }

    boolean isAskingForRun() {
        return asking;
    }

    void requeue() {
        progress.set(progress.get().in(Phase.QUEUED, ""));
    }

    /** {@code onEnd} runs when it has arrived or failed. */
    void send(Runnable onEnd) {
        progress.set(progress.get().in(Phase.SENDING, ""));
        Uploader.Progress listener = listener();
        job = background.run(
                () -> holding(turn, () -> {
                    uploader.send(transfer(), listener);
                    journal.remove(transfer());
                    return new Progress(Phase.ARRIVED, transfer().size(), 0, "");
                }),
                arrived -> {
                    progress.set(arrived);
                    onEnd.run();
                },
                why -> {
                    progress.set(progress.get().in(Phase.FAILED, why.message()));
                    onEnd.run();
                });
    }

    void askForRun(Consumer<String> onRun, Consumer<Trouble> onFailed) {
        asking = true;
        job = background.run(() -> uploader.awaitRun(transfer()), onRun, onFailed);
    }

    /**
     * Stops it, and has the runtime drop what it has of it. That is a conflict if all of it had arrived.
     *
     * @param line where many that are given up at once wait, so that they do not all call the runtime together
     */
    void abandon(Lock line, Consumer<Trouble> onFailed) {
        job.cancel();
        progress.set(progress.get().in(Phase.FAILED, "Cancelled"));
        background.run(
                () -> {
                    journal.write(note.asCancelled());
                    return holding(line, () -> holding(turn, this::abort));
                },
                _ -> {},
                onFailed);
    }

    private Transfer abort() throws IOException {
        try {
            uploader.patiently(() -> {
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

    private static <T> T holding(Lock lock, Callable<T> work) throws Exception {
        lock.lockInterruptibly();
        try {
            return work.call();
        } finally {
            lock.unlock();
        }
    }

    /** Measures again when nothing moves, so that a stalled transfer does not go on showing its last speed. */
    private void measure(long sent) {
        progress.set(new Progress(Phase.SENDING, sent, speedometer.record(System.nanoTime(), sent), ""));
        silence.cancel();
        silence = background.after(Duration.ofSeconds(1), () -> {
            if (phase() == Phase.SENDING) {
                measure(sent);
            }
        });
    }

    private Uploader.Progress listener() {
        speedometer.reset();
        // An empty report means that the runtime is away.
        Consumer<OptionalLong> relay = background.relay(sent -> {
            if (!progress.get().isUnderWay()) {
                return;
            }
            if (sent.isPresent()) {
                measure(sent.getAsLong());
            } else {
                speedometer.reset();
                progress.set(progress.get().in(Phase.WAITING, ""));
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
