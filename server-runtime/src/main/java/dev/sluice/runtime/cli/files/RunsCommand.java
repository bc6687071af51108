package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "runs",
        description = "Show the receipts of file runs; resume a run, cancel it, or run it again.",
        footer = "  sluice runs list --pipeline acme/markets/stock_price",
        subcommands = {
            RunListCommand.class,
            RunsCommand.Show.class,
            RunsCommand.Resume.class,
            RunsCommand.Cancel.class,
            RunsCommand.Again.class,
            UnclaimedCommand.class
        })
public final class RunsCommand {
    /** What every command about one run takes. */
    static final class OneRun {
        @Parameters(paramLabel = "RUN", description = "The run's id, from `sluice runs list`.")
        String id;

        @Option(names = "--json", description = "Print the receipt as a JSON line.")
        boolean json;
    }

    @Command(
            name = "show",
            description = "Show one receipt, with its reason and a line for each file.",
            footer = "  sluice runs show 5d41402abc4b2a76b971")
    static final class Show implements Callable<Integer> {
        private final Terminal terminal;

        @Mixin
        OneRun run;

        Show(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() {
            new RunWatcher(terminal, run.json).print(terminal.api().call(RunApi.GET, new RunApi.OfRun(run.id)));
            return Exit.DONE;
        }
    }

    @Command(
            name = "cancel",
            description = "Stop a run. What it has delivered stays.",
            footer = "  sluice runs cancel 5d41402abc4b2a76b971")
    static final class Cancel implements Callable<Integer> {
        private final Terminal terminal;

        @Mixin
        OneRun run;

        Cancel(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() throws InterruptedException {
            var watch = new RunWatcher(terminal, run.json);
            Receipt receipt = watch.await(
                    terminal.api().call(RunApi.CANCEL, new RunApi.OfRun(run.id)).runId());
            watch.print(receipt);
            if (receipt.status() != RunApi.Status.CANCELLED) {
                throw new CommandException("The run ended before it could be stopped.");
            }
            return Exit.DONE;
        }
    }

    /** Sets a run going once more. */
    abstract static class Restart implements Callable<Integer> {
        private final Terminal terminal;
        private final Endpoint<RunApi.Restart, Receipt> endpoint;

        @Mixin
        OneRun run;

        @Option(names = "--wait", description = "Print the receipt when the run ends or is held.")
        boolean wait;

        @Mixin
        FileFlags flags;

        Restart(Terminal terminal, Endpoint<RunApi.Restart, Receipt> endpoint) {
            this.terminal = terminal;
            this.endpoint = endpoint;
        }

        @Override
        public Integer call() throws InterruptedException {
            var request = new RunApi.Restart(run.id, Json.tree(flags.options()));
            return new RunWatcher(terminal, run.json)
                    .report(List.of(terminal.api().call(endpoint, request).runId()), wait);
        }
    }

    @Command(
            name = "resume",
            description = "Go on with a held run, with the pipeline's current version and no failure limit.",
            footer = "  sluice runs resume 5d41402abc4b2a76b971 --date-order dmy --wait")
    static final class Resume extends Restart {
        Resume(Terminal terminal) {
            super(terminal, RunApi.RESUME);
        }
    }

    @Command(
            name = "again",
            description =
                    "Read an ended run's files again, and resolve the failures that now pass. Databases and object stores"
                            + " ignore the rows that they have; HTTP and Slack targets get them again.",
            footer = "  sluice runs again 5d41402abc4b2a76b971 --wait")
    static final class Again extends Restart {
        Again(Terminal terminal) {
            super(terminal, RunApi.AGAIN);
        }
    }
}
