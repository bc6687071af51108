package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.feature.files.transfer.Progress.Phase;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Background;
import dev.sluice.desktop.ui.work.Trouble;
import dev.sluice.domain.api.ErrorCode;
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
public final class Transfers {
    private static final int AT_ONCE = 3;
    /** Bytes that have left are not yet bytes that have arrived. */
    private static final double ALMOST = 0.99;
    /** A transfer waits for the runtime for as long as the console is open. */
    private static final Duration PATIENCE = Duration.ofDays(365);

    private final Workspace workspace;
    private final Background background;
    private final Uploader uploader;
    private final Journal journal;
    private final Consumer<String> onRun;
    private final ObservableList<Shipment> shipments = FXCollections.observableArrayList();
    private final Set<String> cancelled = new HashSet<>();
    private final ReentrantLock givingUp = new ReentrantLock();
    private long bytesWanted;
    private long bytesSent;
    private int unsent;

    /** {@code onRun} hears the id of each run that an upload starts. */
    public Transfers(Workspace workspace, Consumer<String> onRun) {
        this.workspace = workspace;
        this.onRun = onRun;
        background = workspace.requests().background();
        uploader = new Uploader(workspace.api(), PATIENCE);
        journal = new Journal(workspace.folder().resolve("transfers"));
        background.run(
                journal::read,
                this::enqueue,
                why -> workspace.notices().failure("Earlier uploads could not be resumed", why));
    }

    public void start(List<Transfer> transfers) {
        Instant now = Instant.now();
        List<Journal.Note> notes = IntStream.range(0, transfers.size())
                .mapToObj(position -> Journal.Note.of(now, position, transfers.get(position)))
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
        return shipments.stream().allMatch(shipment -> shipment.phase() == Phase.FAILED);
    }

    ObservableList<Shipment> shipments() {
        return shipments;
    }

    void retry(Shipment shipment) {
        if (shipment.phase() == Phase.FAILED) {
            shipment.requeue();
            advance();
        }
    }

    void cancel(List<Shipment> unwanted) {
        abandon(unwanted);
        // A metadata file with none of its data left would only earn a rejection.
        abandon(shipments.stream()
                .filter(shipment -> !shipment.transfer().awaits().isEmpty()
                        && cancelled.containsAll(shipment.transfer().awaits()))
                .toList());
        advance();
    }

    private void abandon(List<Shipment> unwanted) {
        Set<Shipment> going = unwanted.stream()
                .filter(shipment -> shipment.phase() != Phase.ARRIVED)
                .collect(Collectors.toSet());
        going.retainAll(new HashSet<>(shipments));
        shipments.removeIf(going::contains);
        for (Shipment shipment : going) {
            cancelled.add(shipment.transfer().id());
            bytesWanted -= shipment.transfer().size();
            bytesSent -= shipment.progress().getValue().sent();
            shipment.abandon(givingUp, why -> notCancelled(shipment, why));
        }
    }

    private void notCancelled(Shipment shipment, Trouble why) {
        if (why.is(ErrorCode.CONFLICT)) {
            workspace
                    .notices()
                    .warning(shipment.transfer().name() + " had already arrived. To stop it, cancel its run.");
        } else if (!why.is(ErrorCode.NOT_FOUND)) {
            workspace.notices().failure("Parts of " + shipment.transfer().name() + " may remain", why);
        }
    }

    private void enqueue(List<Journal.Note> notes) {
        List<Shipment> added = new ArrayList<>();
        for (Journal.Note note : notes) {
            var shipment = new Shipment(note, uploader, journal, background);
            if (note.cancelled()) {
                shipment.abandon(givingUp, why -> notCancelled(shipment, why));
            } else {
                bytesWanted += note.transfer().size();
                shipment.progress().addListener((_, before, now) -> moved(shipment, now.sent() - before.sent()));
                added.add(shipment);
            }
        }
        shipments.addAll(added);
        advance();
    }

    private void moved(Shipment shipment, long bytes) {
        if (!cancelled.contains(shipment.transfer().id())) {
            bytesSent += bytes;
            report();
        }
    }

    /** Starts whatever can start. A file that failed holds its metadata file back until it is retried or given up. */
    private void advance() {
        shipments.removeIf(shipment ->
                shipment.phase() == Phase.ARRIVED && !shipment.transfer().startsRun());
        Set<String> pending = shipments.stream()
                .filter(shipment -> shipment.phase() != Phase.ARRIVED)
                .map(shipment -> shipment.transfer().id())
                .collect(Collectors.toSet());
        unsent = pending.size();
        next(
                        shipment -> shipment.progress().getValue().isUnderWay(),
                        shipment -> shipment.phase() == Phase.QUEUED
                                && shipment.transfer().awaits().stream().noneMatch(pending::contains))
                .forEach(shipment -> shipment.send(this::advance));
        next(Shipment::isAskingForRun, shipment -> shipment.phase() == Phase.ARRIVED && !shipment.isAskingForRun())
                .forEach(this::askForRun);
        if (shipments.isEmpty()) {
            bytesWanted = 0;
            bytesSent = 0;
        }
        report();
    }

    private List<Shipment> next(Predicate<Shipment> busy, Predicate<Shipment> ready) {
        long free = Math.max(0, AT_ONCE - shipments.stream().filter(busy).count());
        return shipments.stream().filter(ready).limit(free).toList();
    }

    private void askForRun(Shipment shipment) {
        shipment.askForRun(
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

    private void finish(Shipment shipment) {
        shipments.remove(shipment);
        advance();
    }

    private void report() {
        if (unsent == 0) {
            workspace.activity().clear();
        } else {
            boolean stuck = shipments.stream()
                    .noneMatch(shipment -> shipment.progress().getValue().isUnderWay());
            workspace
                    .activity()
                    .report(
                            stuck
                                    ? Formats.count(unsent, "upload") + " stopped"
                                    : "Uploading " + Formats.count(unsent, "file"),
                            bytesWanted == 0 ? 0 : Math.min(ALMOST, (double) bytesSent / bytesWanted));
        }
    }
}
