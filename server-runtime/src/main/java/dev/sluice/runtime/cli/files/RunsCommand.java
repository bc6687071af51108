package dev.sluice.runtime.cli.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "runs",
        description =
                "Show the receipts of file runs; resume a run, cancel it, run it again, undo it, or report its failures.",
        footer = "  sluice runs list --pipeline acme/markets/stock_price",
        subcommands = {
            RunListCommand.class,
            RunsCommand.Show.class,
            RunsCommand.Resume.class,
            RunsCommand.Cancel.class,
            RunsCommand.Again.class,
            ReportCommand.class,
            UndoCommand.class,
            UnclaimedCommand.class
        })
public final class RunsCommand {
    /** What every command about one run takes. */
    abstract static class OneRun extends SluiceCommand {
        @Parameters(paramLabel = "RUN", description = "The run's id, from `sluice runs list`.")
        String id;

        @Option(names = "--json", description = "Print the receipt as a JSON line.")
        boolean json;
    }

    @Command(
            name = "show",
            description = "Show one receipt, with its reason and a line for each file.",
            footer = "  sluice runs show 5d41402abc4b2a76b971")
    static final class Show extends OneRun {

        @Override
        protected void run() {
            new RunWatcher(terminal(), json).print(api().call(RunApi.GET, new RunApi.OfRun(id)));
        }
    }

    @Command(
            name = "cancel",
            description = "Stop a run. What it has delivered stays.",
            footer = "  sluice runs cancel 5d41402abc4b2a76b971")
    static final class Cancel extends OneRun {

        @Override
        protected void run() throws InterruptedException {
            Receipt receipt = api().call(RunApi.CANCEL, new RunApi.OfRun(id));
            new RunWatcher(terminal(), json).print(receipt);
            if (receipt.status() != RunApi.Status.CANCELLED && !receipt.notes().contains(RunApi.REPEAT_CANCELLED)) {
                throw new CommandException("The run ended before it could be stopped.");
            }
        }
    }

    /** What {@code resume} and {@code again} share. */
    abstract static class Restart extends OneRun {
        private final Endpoint<RunApi.Restart, Receipt> endpoint;

        @Option(names = "--wait", description = "Print the receipt when the run ends or is held.")
        boolean wait;

        @Mixin
        FileFlags flags;

        Restart(Endpoint<RunApi.Restart, Receipt> endpoint) {
            this.endpoint = endpoint;
        }

        abstract RunApi.Restart request(JsonNode options);

        @Override
        protected void run() throws InterruptedException {
            String runId =
                    api().call(endpoint, request(Json.tree(flags.options()))).runId();
            setExitStatus(new RunWatcher(terminal(), json).report(List.of(runId), wait));
        }
    }

    @Command(
            name = "resume",
            description = "Go on with a held run, with the pipeline's current version and no failure limit.",
            footer = "  sluice runs resume 5d41402abc4b2a76b971 --date-order dmy --wait")
    static final class Resume extends Restart {
        @Option(
                names = "--corrections",
                paramLabel = "keep|drop",
                description =
                        "For a replacement that is held over corrected records: keep them beside the file's rows, or drop them.")
        RunApi.@Nullable CorrectionChoice corrections;

        Resume() {
            super(RunApi.RESUME);
        }

        @Override
        RunApi.Restart request(JsonNode options) {
            return new RunApi.Restart(id, options, null, corrections);
        }
    }

    @Command(
            name = "again",
            description =
                    "Leave the targets as if the pipeline's current version had loaded an ended run. Corrected records are kept.",
            footer = "  sluice runs again 5d41402abc4b2a76b971 --wait")
    static final class Again extends Restart {
        @Option(names = "--resend", description = "Send HTTP and Slack targets the records that they have had, too.")
        boolean resend;

        Again() {
            super(RunApi.AGAIN);
        }

        @Override
        RunApi.Restart request(JsonNode options) {
            return new RunApi.Restart(id, options, resend, null);
        }
    }
}
