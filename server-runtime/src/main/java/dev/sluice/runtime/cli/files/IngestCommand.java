package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "ingest",
        description = "Upload files and folders to the raw bucket, to be loaded by a pipeline.",
        footer = "  sluice ingest march.csv exports/ --pipeline acme/markets/stock_price --wait")
public final class IngestCommand extends SluiceCommand {

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Files, archives and folders.")
    List<Path> files;

    @Option(names = "--pipeline", required = true, paramLabel = "PIPELINE", description = "As ORG/PROJECT/CODE.")
    PipelineRef pipeline;

    @Option(
            names = "--publisher-token",
            paramLabel = "TOKEN",
            description = "Your own name for this delivery, by which to find its receipts.")
    @Nullable
    String token;

    @Option(names = "--bulk", description = "Load all the files in one run, with one receipt.")
    boolean bulk;

    @Option(
            names = "--replaces",
            paramLabel = "RUN",
            description = "Load the file in the place of that run, whose records are taken back.")
    @Nullable
    String replaces;

    @Option(names = "--wait", description = "Print each run's receipt when it ends or is held.")
    boolean wait;

    @Option(names = "--json", description = "Print each receipt as a JSON line.")
    boolean json;

    @Mixin
    FileFlags flags;

    @Override
    protected void run() throws InterruptedException {
        UploadPlan.Choices choices = choices();
        api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline));
        var uploader = new Uploader(api(), RunWatcher.OUTAGE_TIMEOUT);
        UploadPlan plan = plan(uploader, choices);
        var bar = new UploadProgressBar(terminal(), plan);
        Set<String> failed = new HashSet<>();
        Set<String> runIds = new LinkedHashSet<>();
        for (Transfer transfer : plan.transfers()) {
            // No later command can resume this upload, so Ctrl-C deletes its parts.
            try (var _ = new CleanupHook(() -> uploader.abort(transfer))) {
                if (!Collections.disjoint(transfer.awaits(), failed)) {
                    throw ApiException.conflict(
                            transfer.name() + " was not uploaded, because a file that it names was not.");
                }
                if (!transfer.pipeline().equals(pipeline)) {
                    say(transfer.name() + " goes to " + transfer.pipeline()
                            + ", since its name or its metadata file says so.");
                }
                String runId = bar.follow(transfer, progress -> uploader.send(transfer.replacing(replaces), progress))
                        .runId();
                if (runId != null || (wait && transfer.startsRun())) {
                    runIds.add(runId == null ? uploader.awaitRun(transfer) : runId);
                }
            } catch (ApiException e) {
                if (e.code() == ErrorCode.SERVICE_ERROR) {
                    throw e;
                }
                say(String.valueOf(e.getMessage()));
                failed.add(transfer.id());
            }
        }
        int status = new RunWatcher(terminal(), json).report(runIds, wait);
        setExitStatus(failed.isEmpty() ? status : Exit.FAILED);
    }

    private UploadPlan.Choices choices() {
        try {
            return new UploadPlan.Choices(pipeline, token, bulk, flags.options());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(flags.command.commandLine(), "--publisher-token: " + e.getMessage(), e);
        }
    }

    private UploadPlan plan(Uploader uploader, UploadPlan.Choices choices) {
        UploadPlan plan;
        try {
            plan = uploader.plan(files, choices);
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
        plan.skipped().forEach(skipped -> say("Skipped " + skipped.name() + ": " + skipped.reason()));
        if (plan.transfers().isEmpty()) {
            throw new CommandException("There is nothing to upload. Name a data file, or a folder that holds some.");
        }
        if (replaces != null
                && plan.transfers().stream().filter(Transfer::startsRun).count() != 1) {
            throw new CommandException(
                    "One run replaces another. Name one file, or add --bulk to load several in one run.");
        }
        return plan;
    }
}
