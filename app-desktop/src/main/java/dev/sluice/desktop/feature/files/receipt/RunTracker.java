package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Polls the runs that this console's uploads started, and tells a user who is on another screen how they ended. */
public final class RunTracker {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Workspace workspace;
    private final BooleanSupplier uploadsOver;
    private final BooleanSupplier screenShowing;
    private final Deque<String> running = new ArrayDeque<>();
    private final List<Receipt> ended = new ArrayList<>();

    public RunTracker(Workspace workspace, BooleanSupplier uploadsOver, BooleanSupplier screenShowing) {
        this.workspace = workspace;
        this.uploadsOver = uploadsOver;
        this.screenShowing = screenShowing;
    }

    public void track(String runId) {
        running.add(runId);
        if (running.size() == 1) {
            poll();
        }
    }

    private void poll() {
        var request = workspace.request(RunApi.GET, new RunApi.OfRun(running.getFirst()));
        workspace.background().run(request, this::onReceipt, why -> next(why.isTransient()));
    }

    private void onReceipt(Receipt receipt) {
        if (!receipt.status().isActive()) {
            ended.add(receipt);
        }
        next(receipt.status().isActive());
    }

    /** Polls the same run again after a pause, or goes on to the next one. */
    private void next(boolean sameRun) {
        if (sameRun) {
            workspace.background().after(PAUSE, this::poll);
            return;
        }
        running.removeFirst();
        if (!running.isEmpty()) {
            poll();
        } else if (uploadsOver.getAsBoolean()) {
            if (!ended.isEmpty() && !screenShowing.getAsBoolean()) {
                announce();
            }
            ended.clear();
        }
    }

    private void announce() {
        List<Receipt> unsuccessful = ended.stream()
                .filter(receipt -> receipt.status() != Status.SUCCEEDED && !receipt.hasNothingLeftOpen())
                .toList();
        Receipt featured = unsuccessful.isEmpty() ? ended.getLast() : unsuccessful.getFirst();
        String text = ended.size() == 1
                ? RunLabels.name(featured) + ": " + RunLabels.outcome(featured)
                : Formats.count(ended.size(), "upload") + " read. "
                        + (unsuccessful.isEmpty()
                                ? "All succeeded."
                                : Formats.count(unsuccessful.size()) + " did not fully succeed.");
        Runnable show = () -> workspace.navigator().go(Place.receipt(featured.pipeline(), featured.runId()));
        workspace.notices().offer(RunLabels.tone(featured.status()), text, "Show receipt", show);
    }
}
