package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "List a pipeline's failures, newest first.",
        footer = "  sluice failures list --pipeline acme/markets/stock_price --search '$.symbol = ACME'")
final class FailureListCommand extends SluiceCommand {
    private static final int SHOWN_ERROR = 100;

    @Mixin
    SelectionOptions.WithStatus options;

    @Option(names = "--limit", paramLabel = "N", description = "Stop after this many.")
    long limit = Long.MAX_VALUE;

    @Option(names = "--json", description = "Print each failure's whole log as a JSON line.")
    boolean json;

    @Override
    protected void run() throws IOException {
        if (limit < 1) {
            throw usageError("--limit must be 1 or more.");
        }
        Selection selection = options.selectionWithStatus();
        if (json) {
            FailureExportCommand.print(terminal(), new FailureApi.Export(selection, FailureApi.Format.JSONL, limit));
        } else if (printPages(selection) == 0) {
            say(options.nothingFound());
            UnreadRows.tell(terminal(), options.pipeline);
        }
    }

    /** A table for each page, so that the first lines show at once and a million need no memory. */
    private long printPages(Selection selection) {
        long shown = 0;
        String after = null;
        do {
            FailureApi.Page page;
            try (var progress = new ProgressLine(terminal())) {
                do {
                    page = api().call(FailureApi.PAGE, new FailureApi.PageRequest(selection, after, (int)
                            Math.min(limit - shown, FailureApi.MAX_PAGE)));
                    after = page.progress().next();
                    progress.show("Searched", page.progress());
                } while (page.failures().isEmpty() && after != null);
            }
            if (!page.failures().isEmpty()) {
                table(
                        List.of("ID", "TIME", "STATUS", "SOURCE", "STEP", "ERROR"),
                        page.failures(),
                        FailureListCommand::row);
                out().flush();
            }
            shown += page.failures().size();
        } while (after != null && shown < limit);
        return shown;
    }

    private static List<Object> row(Failure failure) {
        String file = failure.entry() == null ? failure.name() : failure.entry();
        String source =
                file == null ? failure.messageId() : file.substring(file.lastIndexOf('/') + 1) + ":" + failure.line();
        return List.of(
                failure.id(),
                failure.timestamp(),
                failure.status().code(),
                source,
                failure.step(),
                Values.truncate(failure.message(), SHOWN_ERROR));
    }
}
