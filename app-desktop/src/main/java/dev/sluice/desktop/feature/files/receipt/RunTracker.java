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

/** Follows the runs that this console's uploads started, and tells someone who is on another screen how they ended. */
public final class RunTracker {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Workspace workspace;
    private final BooleanSupplier uploadsOver;
    private final BooleanSupplier inView;
    private final Deque<String> running = new ArrayDeque<>();
    private final List<Receipt> settled = new ArrayList<>();

    public RunTracker(Workspace workspace, BooleanSupplier uploadsOver, BooleanSupplier inView) {
        this.workspace = workspace;
        this.uploadsOver = uploadsOver;
        this.inView = inView;
    }

    public void track(String runId) {
        running.add(runId);
        if (running.size() == 1) {
            ask();
        }
    }

    private void ask() {
        var run = new RunApi.OfRun(running.getFirst());
        workspace
                .requests()
                .background()
                .run(
                        () -> workspace.api().call(RunApi.GET, run),
                        receipt -> {
                            if (receipt.status().isActive()) {
                                askLater();
                            } else {
                                settled.add(receipt);
                                next();
                            }
                        },
                        why -> {
                            if (why.isTransient()) {
                                askLater();
                            } else {
                                next();
                            }
                        });
    }

    private void askLater() {
        workspace.requests().background().after(PAUSE, this::ask);
    }

    private void next() {
        running.removeFirst();
        if (!running.isEmpty()) {
            ask();
        } else if (uploadsOver.getAsBoolean()) {
            if (!settled.isEmpty() && !inView.getAsBoolean()) {
                announce();
            }
            settled.clear();
        }
    }

    private void announce() {
        List<Receipt> troubled = settled.stream()
                .filter(receipt -> receipt.status() != Status.SUCCEEDED)
                .toList();
        Receipt lead = troubled.isEmpty() ? settled.getLast() : troubled.getFirst();
        String text = settled.size() == 1
                ? RunLabels.name(lead) + ": " + RunLabels.outcome(lead)
                : Formats.count(settled.size(), "upload") + " read. "
                        + (troubled.isEmpty()
                                ? "All succeeded."
                                : Formats.count(troubled.size()) + " did not fully succeed.");
        workspace
                .notices()
                .offer(
                        RunLabels.tone(lead.status()),
                        text,
                        "Show receipt",
                        () -> workspace.navigator().go(Place.receipt(lead.pipeline(), lead.runId())));
    }
}
