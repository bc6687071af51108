package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "List the receipts of file runs, newest first.",
        footer = "  sluice runs list --pipeline acme/markets/stock_price --status held")
final class RunListCommand extends SluiceCommand {
    private static final int PAGE = 200;

    @Option(names = "--pipeline", paramLabel = "PIPELINE", description = "Only this pipeline's, as ORG/PROJECT/CODE.")
    @Nullable
    PipelineRef pipeline;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "queued, running, held, succeeded, partial, rejected, cancelled, undoing or undone.")
    RunApi.@Nullable Status status;

    @Option(names = "--publisher-token", paramLabel = "TOKEN", description = "Only those with exactly this token.")
    @Nullable
    String token;

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "Only those with this text in their file's key or their token.")
    @Nullable
    String search;

    @Option(names = "--limit", paramLabel = "N", description = "Stop after this many.")
    long limit = Long.MAX_VALUE;

    @Option(names = "--json", description = "Print each receipt as a JSON line.")
    boolean json;

    @Override
    protected void run() {
        if (limit < 1) {
            throw usageError("--limit must be 1 or more.");
        }
        var watch = new RunWatcher(terminal(), json);
        long shown = 0;
        String after = null;
        do {
            RunApi.Receipts page = api().call(
                            RunApi.LIST, new RunApi.Query(pipeline, null, status, token, search, after, (int)
                                    Math.min(limit - shown, PAGE)));
            if (json) {
                page.runs().forEach(watch::print);
            } else if (!page.runs().isEmpty()) {
                table(
                        List.of(
                                "RUN",
                                "TIME",
                                "PIPELINE",
                                "STATUS",
                                "READ",
                                "DELIVERED",
                                "FILTERED",
                                "FAILED",
                                "OPEN",
                                "INSERTED",
                                "REPLACED",
                                "SKIPPED",
                                "TOKEN",
                                "FILE"),
                        page.runs(),
                        RunListCommand::row);
            }
            shown += page.runs().size();
            after = page.next();
        } while (after != null && shown < limit);
        if (shown == 0 && !json) {
            say(
                    status == null && token == null && search == null
                            ? "There are no runs yet. Send a file with: sluice ingest"
                            : "No run matches.");
        }
    }

    private static List<Object> row(Receipt run) {
        return List.of(
                run.runId(),
                run.createdAt(),
                Objects.toString(run.pipeline(), ""),
                run.status().code(),
                run.read(),
                run.delivered(),
                run.filtered(),
                run.failed(),
                run.open(),
                sum(run, TargetCounts::inserted),
                sum(run, TargetCounts::replaced),
                sum(run, TargetCounts::skipped),
                Objects.toString(run.publisherToken(), ""),
                run.name());
    }

    /** Over all targets, and blank for a run that has no such counts. */
    private static Object sum(Receipt run, ToLongFunction<TargetCounts> count) {
        return run.targets().isEmpty()
                ? ""
                : (Object) run.targets().values().stream().mapToLong(count).sum();
    }
}
