package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "show",
        description = "Show one failure: what went wrong, the record, and every attempt.",
        footer = "  sluice failures show f3f9a1c07b2de4a105c6e7d88-1")
final class FailureShowCommand extends SluiceCommand {

    @Parameters(paramLabel = "ID", description = "The failure's id, from `sluice failures list`.")
    String id;

    @Option(names = "--json", description = "Print it as one JSON object.")
    boolean json;

    @Option(names = "--reveal", description = "Show its sensitive values too. For admins; the audit log notes it.")
    boolean reveal;

    @Override
    protected void run() {
        FailureApi.Detail detail =
                api().call(reveal ? FailureApi.REVEAL : FailureApi.DETAIL, new FailureApi.OfFailure(id, null));
        if (json) {
            terminal().jsonLine(detail);
            return;
        }
        FailureApi.Failure failure = detail.failure();
        FailureLog log = detail.log();
        print(log.error().description() + "\n\nPipeline: " + detail.pipeline() + "\nMessage:  " + failure.messageId()
                + "\nStatus:   " + failure.status().code() + (failure.note() == null ? "" : " (" + failure.note() + ")")
                + "\nLog:      " + detail.bucket() + "/" + detail.objectKey()
                + "\n\nAs it arrived:\n" + Json.pretty(log.originalInput()));
        if (!log.currentInput().equals(log.originalInput())) {
            print("\nWhere it failed:\n" + Json.pretty(log.currentInput()));
        }
        if (detail.hidden()) {
            print("\nSensitive values are hidden. An admin can see them with --reveal.");
        }
        out().println();
        table(
                List.of("ATTEMPT", "TIME", "VERSION", "STEP", "ERROR"),
                detail.history(),
                attempt -> List.of(
                        attempt.attempt(),
                        attempt.timestamp(),
                        Objects.toString(attempt.pipelineVersion(), ""),
                        attempt.step(),
                        attempt.message()));
    }

    private void print(String text) {
        text.lines().map(Terminal::printable).forEach(out()::println);
    }
}
