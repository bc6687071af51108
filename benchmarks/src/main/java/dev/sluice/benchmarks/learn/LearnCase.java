package dev.sluice.benchmarks.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.repair.learn.Learner;
import dev.sluice.domain.repair.learn.Proposal;
import dev.sluice.domain.repair.learn.task.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "learn",
        description = "Learn each task of a file from one example, and add the first wrong row until all are right:"
                + " up to five, and always with one row held out.")
public final class LearnCase extends Case {
    private static final int MOST_EXAMPLES = 5;

    @Parameters(
            paramLabel = "FILE",
            description = "JSON Lines of {\"task\": NAME, \"rows\": [[INPUT..., OUTPUT], ...]}.")
    Path file = Path.of("");

    /** What one proposal made of the rows that were held out. */
    private record Attempt(
            int examples, List<Integer> wrong, long wrongButSure, long right, long rightButUnsure, double seconds) {}

    @Override
    public boolean runsWithTheRest() {
        return false;
    }

    @Override
    public void run(BenchRun bench) throws IOException {
        List<List<Attempt>> tasks = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            if (!line.isBlank()) {
                JsonNode task = Json.read(line, JsonNode.class);
                tasks.add(attempts(
                        task.path("rows").valueStream().map(LearnCase::example).toList()));
                Attempt last = tasks.getLast().getLast();
                bench.say(
                        "  %s: %d wrong after %d",
                        task.path("task").asText(), last.wrong().size(), last.examples());
            }
        }
        List<Attempt> all = tasks.stream().flatMap(List::stream).toList();
        List<Attempt> solved =
                all.stream().filter(attempt -> attempt.wrong().isEmpty()).toList();
        List<Attempt> failed =
                all.stream().filter(attempt -> !attempt.wrong().isEmpty()).toList();
        double[] seconds = all.stream().mapToDouble(Attempt::seconds).sorted().toArray();
        bench.report(Result.alone(
                "Tasks with every held-out row right",
                100.0 * solved.size() / tasks.size(),
                "%",
                new Result.Goal("50 % or more", 50, 100)));
        report(
                bench,
                "Examples that those took, on average",
                solved.stream().mapToInt(Attempt::examples).average().orElse(0),
                "");
        report(
                bench,
                "Wrong rows that were not marked unsure",
                100.0
                        * all.stream().mapToLong(Attempt::wrongButSure).sum()
                        / all.stream()
                                .mapToLong(attempt -> attempt.wrong().size())
                                .sum(),
                "%");
        report(
                bench,
                "Proposals with wrong rows, none of them marked",
                100.0
                        * failed.stream()
                                .filter(attempt -> attempt.wrongButSure()
                                        == attempt.wrong().size())
                                .count()
                        / failed.size(),
                "%");
        report(
                bench,
                "Right rows that were marked unsure",
                100.0
                        * all.stream().mapToLong(Attempt::rightButUnsure).sum()
                        / all.stream().mapToLong(Attempt::right).sum(),
                "%");
        report(bench, "Time for a proposal, median", 1000 * seconds[seconds.length / 2], "ms");
        report(bench, "Time for a proposal, longest", 1000 * seconds[seconds.length - 1], "ms");
        bench.note(
                "%d of %d tasks, in %d proposals. The shares of rows are over all proposals.",
                solved.size(), tasks.size(), all.size());
    }

    private static void report(BenchRun bench, String name, double figure, String unit) {
        bench.report(Result.alone(name, Double.isNaN(figure) ? 0 : figure, unit, Result.Goal.NONE));
    }

    private static List<Attempt> attempts(List<Line> rows) {
        if (rows.size() < 2) {
            throw new IllegalArgumentException("A task needs at least two rows, so that one can be held out.");
        }
        Set<Integer> shown = new HashSet<>(Set.of(0));
        List<Attempt> attempts = new ArrayList<>(List.of(attempt(rows, shown)));
        while (!attempts.getLast().wrong().isEmpty() && shown.size() < Math.min(MOST_EXAMPLES, rows.size() - 1)) {
            shown.add(attempts.getLast().wrong().getFirst());
            attempts.add(attempt(rows, shown));
        }
        return attempts;
    }

    private static Attempt attempt(List<Line> rows, Set<Integer> shown) {
        List<Line> lines = IntStream.range(0, rows.size())
                .mapToObj(index -> shown.contains(index)
                        ? rows.get(index)
                        : new Line(rows.get(index).before(), null))
                .toList();
        long began = System.nanoTime();
        Proposal proposal = Learner.learn(lines);
        double seconds = Rounds.secondsSince(began);
        Set<Integer> unsure =
                proposal.unsure().stream().map(Proposal.Unsure::index).collect(Collectors.toSet());
        List<Integer> wrong = IntStream.range(0, rows.size())
                .filter(index -> !shown.contains(index)
                        && !Values.equal(
                                proposal.results().get(index),
                                Objects.requireNonNull(rows.get(index).after())))
                .boxed()
                .toList();
        long marked = wrong.stream().filter(unsure::contains).count();
        return new Attempt(
                shown.size(),
                wrong,
                wrong.size() - marked,
                rows.size() - shown.size() - wrong.size(),
                unsure.size() - marked,
                seconds);
    }

    private static Line example(JsonNode row) {
        ObjectNode before = Json.object();
        IntStream.range(0, row.size() - 1).forEach(column -> before.set("input" + (column + 1), row.get(column)));
        return new Line(before, before.deepCopy().set("output", row.get(row.size() - 1)));
    }
}
