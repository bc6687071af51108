package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.SourceInfo;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sources",
        description = "Show the folders, servers and tables that pipelines fetch from, and pull from them now.",
        footer = "  sluice sources pull --pipeline acme/markets/orders --wait",
        subcommands = {SourcesCommand.ListSources.class, SourcesCommand.PullNow.class, SourcesCommand.Cursor.class})
public final class SourcesCommand {
    @Command(
            name = "list",
            description = "Show each source with its last and its next pull, and why it fails if it does.",
            footer = "  sluice sources list --project acme/markets")
    static final class ListSources extends SluiceCommand {
        @Option(names = "--project", paramLabel = "ORG/PROJECT", description = "Only this project's.")
        @Nullable
        ProjectRef project;

        @Option(names = "--pipeline", paramLabel = "PIPELINE", description = "Only this pipeline's.")
        @Nullable
        PipelineRef pipeline;

        @Option(names = "--json", description = "Print each source as a JSON line.")
        boolean json;

        @Override
        protected void run() {
            List<SourceInfo> sources = api().call(SourceApi.LIST, new SourceApi.Scope(project, pipeline))
                    .sources();
            list(
                    json,
                    sources,
                    "There are no sources. Add sources to a pipeline's definition.",
                    List.of("PIPELINE", "SOURCE", "CONNECTOR", "PLACE", "STATE", "LAST PULL", "NEXT PULL"),
                    source -> Arrays.asList(
                            source.pipeline(),
                            source.id(),
                            source.connector(),
                            source.place(),
                            state(source),
                            source.lastPull() == null ? null : source.lastPull().endedAt(),
                            source.nextPull()));
            if (!json) {
                sources.forEach(source -> failure(source).ifPresent(this::say));
            }
        }

        private static String state(SourceInfo source) {
            if (source.nextPull() == null) {
                return "inactive";
            }
            return failure(source).isPresent() ? "failing" : source.pulling() ? "pulling" : "waiting";
        }
    }

    @Command(
            name = "pull",
            description = "Fetch what is new now, whatever the schedule.",
            footer = "  sluice sources pull --pipeline acme/markets/orders --source nightly --wait")
    static final class PullNow extends SluiceCommand {
        @Option(names = "--pipeline", required = true, paramLabel = "PIPELINE", description = "As ORG/PROJECT/CODE.")
        PipelineRef pipeline;

        @Option(names = "--source", paramLabel = "ID", description = "Only this source of the pipeline.")
        @Nullable
        String source;

        @Option(names = "--wait", description = "Print each run's receipt when it ends or is held.")
        boolean wait;

        @Option(names = "--json", description = "Print JSON lines: the sources, or with --wait the receipts.")
        boolean json;

        @Override
        protected void run() throws InterruptedException {
            // What an earlier pull has fetched is waited for too, as this one will not find it again.
            Set<String> runIds = new LinkedHashSet<>(wait ? runs(null) : List.of());
            List<SourceInfo> asked = api().call(SourceApi.PULL, new SourceApi.PullRequest(pipeline, source))
                    .sources();
            if (!wait) {
                asked.forEach(json ? terminal()::jsonLine : each -> say("The source " + each.id() + " pulls now."));
                return;
            }
            List<SourceInfo> ended = new PullWatcher(terminal()).await(asked);
            runIds.addAll(runs(asked.getFirst().nextPull()));
            int status = new RunWatcher(terminal(), json).report(runIds, true);
            List<String> failures =
                    ended.stream().flatMap(each -> failure(each).stream()).toList();
            failures.forEach(this::say);
            if (ended.stream().anyMatch(PullWatcher::wantsToComeBack)) {
                say("Some files are still being written. A later pull takes them.");
            } else if (runIds.isEmpty() && failures.isEmpty()) {
                say("Nothing is new.");
            }
            setExitStatus(failures.isEmpty() ? status : Exit.FAILED);
        }

        private List<String> runs(@Nullable Instant since) {
            return api().call(SourceApi.RUNS, new SourceApi.RunQuery(pipeline, source, since))
                    .runIds();
        }
    }

    @Command(
            name = "cursor",
            description = "Show how far a table has been fetched, or set where the next pull starts.",
            footer = "  sluice sources cursor --pipeline acme/markets/orders --source table --set 2026-03-01T00:00:00Z")
    static final class Cursor extends SluiceCommand {
        @Option(names = "--pipeline", required = true, paramLabel = "PIPELINE", description = "As ORG/PROJECT/CODE.")
        PipelineRef pipeline;

        @Option(names = "--source", required = true, paramLabel = "ID", description = "The source's id.")
        String source;

        @Option(names = "--set", paramLabel = "VALUE", description = "Fetch the rows from this value on, also again.")
        @Nullable
        String value;

        @Option(names = "--clear", description = "Fetch all rows again.")
        boolean clear;

        @Option(names = "--json", description = "Print the source as JSON.")
        boolean json;

        @Override
        protected void run() {
            if (clear && value != null) {
                throw usageError("Give --set or --clear, and not both.");
            }
            boolean changes = clear || value != null;
            SourceInfo shown = changes
                    ? api().call(SourceApi.SET_CURSOR, new SourceApi.NewCursor(pipeline, source, value))
                    : find();
            if (json) {
                terminal().jsonLine(shown);
            } else if (changes) {
                say("The next pull of " + source + " starts " + (clear ? "from the beginning" : "at " + value)
                        + ". A target without keyFields gets the rows that it already has a second time.");
            } else if (shown.cursor() == null) {
                say("The source " + source + " has no cursor to show.");
            } else {
                out().println(Terminal.printable(shown.cursor()));
            }
        }

        private SourceInfo find() {
            return api().call(SourceApi.LIST, new SourceApi.Scope(null, pipeline)).sources().stream()
                    .filter(each -> each.id().equals(source))
                    .findFirst()
                    .orElseThrow(() ->
                            new CommandException(pipeline + " has no source " + source + ". See: sluice sources list"));
        }
    }

    private static Optional<String> failure(SourceInfo source) {
        return Optional.ofNullable(source.lastPull())
                .map(SourceApi.LastPull::error)
                .map(error -> "The source " + source.id() + " of " + source.pipeline() + " failed. " + error);
    }
}
