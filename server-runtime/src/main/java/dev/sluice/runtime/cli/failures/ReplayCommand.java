package dev.sluice.runtime.cli.failures;

import static dev.sluice.runtime.cli.terminal.ProgressLine.grouped;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Edit;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.Documents;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "replay",
        description = {
            "Send open failures through the pipeline's current version again.",
            "Targets that already have a record are skipped. The job runs in the runtime."
        },
        footer = "  sluice failures replay --pipeline acme/markets/stock_price --all --repair fix.json --wait")
final class ReplayCommand extends SluiceCommand {

    @Mixin
    SelectionOptions options;

    @Option(names = "--all", description = "Every open failure; needed when no filter is given.")
    boolean all;

    @Option(names = "--repair", paramLabel = "STEPS", description = "A file with a JSON array of steps to run first.")
    @Nullable
    Path repair;

    @Option(names = "--record", paramLabel = "FILE", description = "With one --id: a JSON object to send in its place.")
    @Nullable
    Path record;

    @Option(
            names = "--text",
            paramLabel = "ROW",
            description = "With one --id: the corrected text of an unreadable row.")
    @Nullable
    String text;

    @Option(names = "--rate", paramLabel = "N", description = "Send at most this many records a second.")
    @Nullable
    Integer rate;

    @Option(names = "--preview", description = "Send nothing; say how many would pass, and why the rest would not.")
    boolean preview;

    @Option(names = "--wait", description = "Wait until the job ends or pauses.")
    boolean wait;

    @Option(names = "--json", description = "Print the result as one JSON object.")
    boolean json;

    @Override
    protected void run() throws IOException, InterruptedException {
        Selection selection = options.explicitSelection(all);
        if (rate != null && rate < 1) {
            throw usageError("--rate must be 1 or more.");
        }
        JsonNode steps = repair == null ? null : Documents.read(repair);
        Edit edit =
                record == null && text == null ? null : new Edit(record == null ? null : Documents.read(record), text);
        if (preview) {
            report(preview(selection, steps, edit));
            return;
        }
        ReplayApi.Job job = api().call(ReplayApi.START, new ReplayApi.NewReplay(selection, steps, edit, rate, null));
        setExitStatus(new JobWatcher(terminal()).follow(job, wait, json));
    }

    private Preview preview(Selection selection, @Nullable JsonNode steps, @Nullable Edit edit) {
        try (var progress = new ProgressLine(terminal())) {
            Preview sum = api().call(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(selection, steps, edit, null));
            while (sum.progress().next() != null) {
                progress.show("Tried", sum.progress());
                sum = sum.plus(api().call(
                                ReplayApi.PREVIEW,
                                new ReplayApi.PreviewRequest(
                                        selection, steps, edit, sum.progress().next())));
            }
            return sum;
        }
    }

    private void report(Preview result) {
        if (json) {
            terminal().jsonLine(((ObjectNode) Json.tree(result)).<ObjectNode>without("progress"));
        } else {
            out().println(grouped(result.passed()) + " would pass, " + grouped(result.filtered())
                    + " would be filtered out, and " + grouped(result.failed())
                    + " would still fail. Nothing was sent.");
            if (result.failed() > 0) {
                table(
                        List.of("COUNT", "STEP", "FOR EXAMPLE"),
                        result.causes(),
                        cause -> List.of(
                                cause.count(),
                                cause.step(),
                                Objects.toString(cause.examples().getFirst().error(), cause.title())));
            }
        }
        setExitStatus(result.failed() == 0 ? Exit.DONE : Exit.INCOMPLETE);
    }
}
