package dev.sluice.runtime.cli.failures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.repair.suggest.Suggestion;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "suggest",
        description = "Suggest repairs for a pipeline's open failures, the best first for each cause.",
        footer = "  sluice failures suggest --pipeline acme/markets/stock_price --json")
final class SuggestCommand extends SluiceCommand {
    private static final int SHOWN_EXAMPLE = 60;

    @Mixin
    SelectionOptions options;

    @Option(names = "--json", description = "Print each suggestion with its steps as a JSON line, also on a terminal.")
    boolean json;

    /** Scripts read the names of these components. */
    private record Line(String cause, String field, String title, JsonNode steps, long fixes, boolean safe) {}

    @Override
    protected void run() {
        SuggestionApi.Suggestions found = api().call(SuggestionApi.SUGGEST, options.selection());
        if (found.suggestions().isEmpty()) {
            say(
                    found.records() == 0
                            ? options.pipeline + " has no open failures" + (options.isNarrowed() ? " that match." : ".")
                            : "Sluice has no repair to suggest. See the causes with: sluice failures causes --pipeline "
                                    + options.pipeline);
        } else if (json || !terminal().interactive()) {
            found.suggestions()
                    .forEach(each -> terminal()
                            .jsonLine(new Line(
                                    each.cause(),
                                    each.field(),
                                    each.title(),
                                    each.steps(),
                                    each.fixes(),
                                    each.risk() == Suggestion.Risk.SAFE)));
        } else {
            table(
                    List.of("CAUSE", "FIELD", "FIXES", "RISK", "SUGGESTION", "EXAMPLE"),
                    found.suggestions(),
                    SuggestCommand::row);
            say("Add --json for the steps, which replay --repair takes.");
        }
        if (!found.complete()) {
            say("The counts are of the newest " + ProgressLine.grouped(found.records())
                    + " records. The steps mend older ones of the same kind too.");
        }
    }

    private static List<Object> row(Suggestion suggestion) {
        String example = suggestion.examples().stream()
                .limit(1)
                .map(change -> values(change.before()) + " → " + values(change.after()))
                .collect(Collectors.joining());
        return List.of(
                suggestion.cause(),
                suggestion.field(),
                suggestion.fixes(),
                suggestion.risk().code(),
                suggestion.title(),
                Values.truncate(example, SHOWN_EXAMPLE));
    }

    private static String values(JsonNode fields) {
        return fields.valueStream().map(JsonNode::toString).collect(Collectors.joining(", "));
    }
}
