package dev.sluice.runtime.cli.files;

import static dev.sluice.runtime.cli.terminal.ProgressLine.count;
import static dev.sluice.runtime.cli.terminal.ProgressLine.grouped;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Follows runs and prints their receipts. */
final class RunWatcher {
    /** How long the runtime may be unreachable. It allows for a restart. */
    static final Duration OUTAGE_TIMEOUT = Duration.ofMinutes(2);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(40);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);
    /** Runs start in order, so only the first few are polled. */
    private static final int WATCHED_AT_ONCE = 8;

    private final Terminal terminal;
    private final boolean json;
    private final Uploader retries;

    RunWatcher(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
        this.retries = new Uploader(terminal.api(), OUTAGE_TIMEOUT);
    }

    /** Prints each receipt and returns the exit status. With {@code wait}, waits until each run ends or is held. */
    int report(Collection<String> runIds, boolean wait) throws InterruptedException {
        List<RunApi.Status> outcomes = new ArrayList<>();
        for (Set<String> open = new LinkedHashSet<>(runIds); !open.isEmpty(); ) {
            for (Receipt receipt : nextReady(open, wait)) {
                print(receipt);
                terminal.out().flush();
                open.remove(receipt.runId());
                outcomes.add(receipt.hasNothingLeftOpen() ? RunApi.Status.SUCCEEDED : receipt.status());
            }
        }
        if (outcomes.contains(RunApi.Status.REJECTED) || outcomes.contains(RunApi.Status.CANCELLED)) {
            return Exit.FAILED;
        }
        return wait && outcomes.stream().anyMatch(status -> status != RunApi.Status.SUCCEEDED)
                ? Exit.INCOMPLETE
                : Exit.DONE;
    }

    /** The receipt once its run has ended or is held. */
    Receipt await(String runId) throws InterruptedException {
        return nextReady(Set.of(runId), true).getFirst();
    }

    /** Prints the receipt with all its files, fetching those that it lacks. */
    void print(Receipt receipt) {
        List<RunApi.Line> lines = new ArrayList<>(receipt.files());
        for (boolean more = true; more && lines.size() < receipt.fileCount(); ) {
            more = lines.addAll(terminal.api()
                    .call(RunApi.FILES, new RunApi.LinesFrom(receipt.runId(), lines.size()))
                    .files());
        }
        if (json) {
            terminal.jsonLine(receipt.withFiles(lines));
        } else {
            ReceiptText.lines(receipt.withFiles(lines))
                    .forEach(line -> terminal.out().println(Terminal.printable(line)));
        }
    }

    private List<Receipt> nextReady(Set<String> open, boolean wait) throws InterruptedException {
        try (var progress = new ProgressLine(terminal)) {
            for (Duration pause = FIRST_PAUSE;
                    ;
                    pause = Collections.min(List.of(pause.plus(FIRST_PAUSE), LONGEST_PAUSE))) {
                List<Receipt> receipts = open.stream()
                        .limit(WATCHED_AT_ONCE)
                        .map(id -> retries.withRetries(() -> terminal.api().call(RunApi.GET, new RunApi.OfRun(id))))
                        .toList();
                List<Receipt> ready = receipts.stream()
                        .filter(receipt -> !wait || !receipt.status().isActive())
                        .toList();
                if (!ready.isEmpty()) {
                    return ready;
                }
                Receipt first = receipts.getFirst();
                progress.show(ProgressLine.bar(first.bytesRead(), first.bytes()) + "  "
                        + grouped(first.read())
                        + " read, " + grouped(first.failed()) + " failed"
                        + (open.size() == 1 ? "" : "  " + count(open.size(), "run") + " to go"));
                Thread.sleep(pause);
            }
        }
    }
}
