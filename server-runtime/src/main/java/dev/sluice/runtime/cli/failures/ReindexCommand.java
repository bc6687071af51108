package dev.sluice.runtime.cli.failures;

import static dev.sluice.runtime.cli.terminal.ProgressLine.count;
import static dev.sluice.runtime.cli.terminal.ProgressLine.grouped;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "reindex",
        description = {
            "Rebuild the index from the failure bucket, keeping the statuses that it knows.",
            "Reads logs that Data Nadhi wrote, and names each object that it cannot read."
        },
        footer = "  sluice failures reindex")
final class ReindexCommand extends SluiceCommand {

    @Option(names = "--json", description = "Print the counts as one JSON object.")
    boolean json;

    private record Totals(long read, long added, long removed, long unreadable) {
        Totals plus(FailureApi.Reindexed part) {
            return new Totals(
                    read + part.read(),
                    added + part.added(),
                    removed + part.removed(),
                    unreadable + part.unreadable().size());
        }
    }

    @Override
    protected void run() {
        var totals = new Totals(0, 0, 0, 0);
        try (var progress = new ProgressLine(terminal())) {
            String after = null;
            do {
                progress.show(totals.read() == 0 ? "Checking the index" : "Read " + count(totals.read(), "object"));
                FailureApi.Reindexed part = api().call(FailureApi.REINDEX, new FailureApi.Reindex(after));
                progress.show("");
                part.unreadable().forEach(object -> say("Skipped " + object.objectKey() + ". " + object.reason()));
                totals = totals.plus(part);
                after = part.next();
            } while (after != null);
        }
        if (json) {
            terminal().jsonLine(totals);
        } else {
            out().println("Read " + count(totals.read(), "object") + ": " + grouped(totals.added())
                    + " added to the index, " + grouped(totals.unreadable()) + " unreadable. Dropped "
                    + count(totals.removed(), "log") + " that the bucket no longer has.");
        }
    }
}
