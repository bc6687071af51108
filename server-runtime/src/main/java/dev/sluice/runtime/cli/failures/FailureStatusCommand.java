package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counted;
import dev.sluice.domain.api.FailureApi.StatusChange;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Archiving and restoring, which differ only in their direction. */
abstract class FailureStatusCommand extends SluiceCommand {
    private final Endpoint<StatusChange, Counted> endpoint;
    private final String done;

    @Mixin
    SelectionOptions options;

    @Option(names = "--all", description = "Every one; needed when no filter is given.")
    boolean all;

    @Option(names = "--note", paramLabel = "TEXT", description = "Why. It is shown with each failure.")
    @Nullable
    String note;

    @Option(names = "--json", description = "Print the count as one JSON object.")
    boolean json;

    @Command(
            name = "archive",
            description = "Set open failures aside. Their logs stay, and they can be restored.",
            footer = "  sluice failures archive --pipeline acme/markets/stock_price --all --note 'Test data'")
    static final class Archive extends FailureStatusCommand {
        Archive() {
            super(FailureApi.ARCHIVE, "Archived");
        }
    }

    @Command(
            name = "restore",
            description = "Open archived failures again.",
            footer = "  sluice failures restore --pipeline acme/markets/stock_price --search ACME")
    static final class Restore extends FailureStatusCommand {
        Restore() {
            super(FailureApi.RESTORE, "Restored");
        }
    }

    FailureStatusCommand(Endpoint<StatusChange, Counted> endpoint, String done) {

        this.endpoint = endpoint;
        this.done = done;
    }

    @Override
    protected void run() {
        Selection selection = options.explicitSelection(all);
        long count = 0;
        try (var progress = new ProgressLine(terminal())) {
            String after = null;
            do {
                Counted part = api().call(endpoint, new StatusChange(selection, note, after));
                count += part.count();
                after = part.progress().next();
                progress.show("Looked at", part.progress());
            } while (after != null);
        }
        if (json) {
            terminal().jsonLine(Map.of(done.toLowerCase(Locale.ROOT), count));
        } else {
            out().println(done + " " + ProgressLine.count(count, "failure") + ".");
        }
    }
}
