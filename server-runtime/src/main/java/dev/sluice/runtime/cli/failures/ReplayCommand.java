package dev.sluice.runtime.cli.failures;

import static dev.sluice.runtime.cli.terminal.ProgressLine.grouped;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Edit;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.Documents;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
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

    @Option(
            names = "--save",
            description =
                    "Save the repair to the pipeline first, and afterwards resume the runs that failures have held.")
    boolean save;

    @Option(names = "--force", description = "With --save: save it although it changes or fails good records.")
    boolean force;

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
        if (save || force) {
            if (!save || steps == null || edit != null || preview) {
                throw usageError(
                        "--save needs --repair, and takes no --preview, --record or --text. --force needs --save.");
            }
            saveAndReplay(new RepairApi.Apply(selection, steps, null, force, rate, null, null));
            return;
        }
        if (preview) {
            report(preview(selection, steps, edit));
            return;
        }
        ReplayApi.Job job = api().call(ReplayApi.START, new ReplayApi.NewReplay(selection, steps, edit, rate, null));
        setExitStatus(new JobWatcher(terminal()).follow(job, wait, json));
        UnreadRows.tell(terminal(), options.pipeline);
    }

    private void saveAndReplay(RepairApi.Apply request) throws InterruptedException {
        var text = new TrialText(terminal(), json);
        RepairApi.Applied applied = text.listingIfRefused(() -> api().call(RepairApi.APPLY, request));
        text.describe(applied.trial());
        say(Terminal.printable(applied.describe()));
        if (applied.draft() != null) {
            say("An admin approves it with: sluice draft approve "
                    + applied.draft().id());
        }
        int status = new JobWatcher(terminal()).follow(applied.job(), wait, json);
        boolean resumes = applied.draft() == null
                && api().call(ReplayApi.JOB, new ReplayApi.OfJob(applied.job().id()))
                        .status()
                        .hasEnded()
                && status != Exit.FAILED;
        for (RunApi.Receipt held : wait ? applied.heldRuns() : List.<RunApi.Receipt>of()) {
            RunApi.Receipt run = resumes ? awaitRest(held) : held;
            say(Terminal.printable(
                    run.status() == RunApi.Status.HELD
                            ? run.describeUnread()
                            : run.name() + " is " + run.status().code() + ": " + grouped(run.read()) + " read, "
                                    + run.describeFailures() + "."));
            if (status == Exit.DONE && run.status() != RunApi.Status.SUCCEEDED && !run.hasNothingLeftOpen()) {
                status = Exit.INCOMPLETE;
            }
        }
        setExitStatus(status);
    }

    /** A resumed run has no failure limit, so one that is held for its failures has not been resumed yet. */
    private RunApi.Receipt awaitRest(RunApi.Receipt held) throws InterruptedException {
        RunApi.Receipt run = held;
        while (run.status().isActive() || run.hold() == RunApi.Hold.FAILURES) {
            Thread.sleep(JobWatcher.POLL);
            run = api().call(RunApi.GET, new RunApi.OfRun(held.runId()));
        }
        return run;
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
