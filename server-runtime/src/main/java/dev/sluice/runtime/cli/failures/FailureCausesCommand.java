package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "causes",
        description = "Group a pipeline's failures by cause, largest first.",
        footer = "  sluice failures causes --pipeline acme/markets/stock_price --since 24h")
final class FailureCausesCommand extends SluiceCommand {
    private static final int SHOWN_VALUES = 3;
    private static final int SHOWN_VALUE = 24;

    @Mixin
    SelectionOptions.WithStatus options;

    @Option(names = "--json", description = "Print each cause as a JSON line.")
    boolean json;

    @Override
    protected void run() {
        FailureApi.Causes causes = api().call(FailureApi.CAUSES, options.selectionWithStatus());
        if (json) {
            causes.causes().forEach(terminal()::jsonLine);
        } else if (!causes.causes().isEmpty()) {
            table(
                    List.of("ID", "COUNT", "LAST", "STEP", "CAUSE", "VALUES"),
                    causes.causes(),
                    FailureCausesCommand::row);
        } else if (causes.complete()) {
            say(options.nothingFound());
        }
        UnreadRows.tell(terminal(), options.pipeline);
        if (!causes.complete()) {
            say("There was too much to group, so there may be more. Narrow it with --since, --step or --cause.");
        }
    }

    private static List<Object> row(Cause cause) {
        String values = cause.values().stream()
                .limit(SHOWN_VALUES)
                .map(value ->
                        Values.truncate(value.value(), SHOWN_VALUE) + " (" + ProgressLine.grouped(value.count()) + ")")
                .collect(Collectors.joining(", "));
        return List.of(
                cause.id(),
                cause.count(),
                cause.lastSeen(),
                cause.step(),
                cause.title() + (cause.cameBackAt() == null ? "" : " (came back)"),
                values);
    }
}
