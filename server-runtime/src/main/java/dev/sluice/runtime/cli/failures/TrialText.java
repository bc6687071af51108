package dev.sluice.runtime.cli.failures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Prints what a repair would do to good records. */
record TrialText(Terminal terminal, boolean json) {
    private static final int SHOWN_VALUE = 60;

    /** Runs a request that saves a repair. If its trial refuses it, lists the records and ends the command. */
    <T> T listingIfRefused(Supplier<T> request) {
        try {
            return request.get();
        } catch (ApiException e) {
            RepairApi.Trial trial = RepairApi.Trial.of(e).orElseThrow(() -> e);
            if (json) {
                terminal.jsonLine(trial);
            } else {
                list(trial);
            }
            throw new CommandException(
                    trial.describe() + " It was not saved. Give its steps a `when`, or save it anyway with --force.",
                    e);
        }
    }

    void describe(RepairApi.Trial trial) {
        terminal.say(trial.describe());
        if (!trial.limitedTo().isEmpty()) {
            terminal.say("Its steps for " + String.join(", ", trial.limitedTo())
                    + " run only where that field would otherwise fail.");
        }
    }

    private void list(RepairApi.Trial trial) {
        terminal.table(
                List.of("RECORD", "TODAY", "WITH THE REPAIR"),
                trial.examples().stream()
                        .map(record -> List.of(
                                record.label(),
                                differences(record.before(), record.after()),
                                record.error() == null
                                        ? differences(record.after(), record.before())
                                        : "fails: " + record.error()))
                        .toList());
        long more = trial.changed() + trial.failed() - trial.examples().size();
        if (more > 0) {
            terminal.say("And " + ProgressLine.grouped(more) + " more.");
        }
    }

    private static String differences(JsonNode record, JsonNode other) {
        return Values.truncate(
                record.propertyStream()
                        .filter(field -> !Values.text(field.getValue()).equals(Values.text(other.path(field.getKey()))))
                        .map(field -> field.getKey() + ": " + field.getValue())
                        .collect(Collectors.joining(", ")),
                SHOWN_VALUE);
    }
}
