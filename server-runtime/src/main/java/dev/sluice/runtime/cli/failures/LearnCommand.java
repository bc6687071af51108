package dev.sluice.runtime.cli.failures;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.repair.learn.Learner;
import dev.sluice.domain.repair.learn.Proposal;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Line;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Documents;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "learn",
        description = {
            "Learn steps from corrected records. Needs no runtime.",
            "For each file, prints the steps, their result for each line, and the lines to check."
        },
        footer = {"  sluice learn names.jsonl", "  sluice learn names.jsonl | jq .steps > fix.json"})
public final class LearnCommand extends SluiceCommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "JSON Lines of {\"before\": {...}}. An example also has \"after\", the record as it should be.")
    List<Path> files = List.of();

    @Option(names = "--json", description = "Changes nothing: the output is always JSON Lines.")
    boolean json;

    /** {@code unsure} counts the lines from 1. */
    record Learned(ArrayNode steps, List<JsonNode> results, List<Integer> unsure) {}

    @Override
    protected void run() throws IOException {
        for (Path file : files) {
            List<Line> lines = read(file);
            Proposal proposal = Learner.learn(lines);
            terminal()
                    .jsonLine(new Learned(
                            proposal.steps(),
                            proposal.results(),
                            proposal.unsure().stream()
                                    .map(line -> line.index() + 1)
                                    .toList()));
            if (proposal.steps().isEmpty()) {
                say(file + ": nothing was learned. " + reason(proposal, lines));
            }
        }
    }

    private static String reason(Proposal proposal, List<Line> lines) {
        Map<JsonNode, Integer> firstExamples = new HashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            Line line = lines.get(index);
            Integer first = line.isExample() ? firstExamples.putIfAbsent(line.before(), index) : null;
            if (first != null && !lines.get(first).equals(line)) {
                return "Lines " + (first + 1) + " and " + (index + 1)
                        + " correct the same record in different ways. Remove one.";
            }
        }
        List<FieldKey> fields = proposal.unexplained();
        if (fields.size() > Learner.MAX_FIELDS) {
            return "The examples change over " + Learner.MAX_FIELDS + " fields. Correct fewer at a time.";
        }
        for (FieldKey field : fields) {
            if (lines.stream()
                    .filter(Line::isExample)
                    .anyMatch(line -> field.read(line.before()).asText().length() > FieldTask.MAX_VALUE_LENGTH)) {
                return "An example's " + field + " has over " + FieldTask.MAX_VALUE_LENGTH
                        + " characters. Correct a record with a shorter one.";
            }
        }
        return fields.isEmpty()
                ? "No line has an \"after\" that differs from its \"before\". Add one."
                : "No rule gives the examples' values of "
                        + fields.stream().map(FieldKey::toString).collect(Collectors.joining(", "))
                        + ". Check them for slips, or add another.";
    }

    private static List<Line> read(Path file) throws IOException {
        List<Line> lines = new ArrayList<>();
        for (String text : Documents.text(file)
                .replaceFirst("^\uFEFF", "")
                .stripTrailing()
                .lines()
                .toList()) {
            String place = file + " line " + (lines.size() + 1);
            if (text.isBlank()) {
                throw new CommandException(place + " is empty. Remove it, so that each line has a result.");
            }
            try {
                lines.add(Line.parse(Json.parse(text)));
            } catch (MalformedJsonException e) {
                throw new CommandException(
                        place + " is not JSON. Write each record on one line, as {\"before\": {...}}.", e);
            } catch (InvalidSpecException e) {
                throw new CommandException(place + ": " + e.flaws().getFirst().message(), e);
            }
        }
        return lines;
    }
}
