package dev.sluice.domain.repair.learn;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.repair.learn.task.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays an analyst who corrects the first wrong row until none is left. A task's rows are "input | input => output". */
class LearnedTasksTest {
    static Stream<Named<List<Line>>> tasks() throws IOException {
        return Stream.of(Files.readString(Path.of("src/test/resources/learn/tasks.txt"))
                        .split("\n\n", -1))
                .map(task -> task.lines().toList())
                .map(task -> Named.of(
                        task.getFirst(),
                        task.stream().skip(1).map(LearnedTasksTest::example).toList()));
    }

    @ParameterizedTest
    @MethodSource("tasks")
    void aFewCorrectionsMakeEveryRowRight(List<Line> rows) {
        List<Line> lines = new ArrayList<>(
                rows.stream().map(row -> new Line(row.before(), null)).toList());
        List<Integer> wrong = List.of(0);
        String steps = "";
        for (int shown = 0; !wrong.isEmpty() && shown < Math.min(5, rows.size() - 1); shown++) {
            lines.set(wrong.getFirst(), rows.get(wrong.getFirst()));
            Proposal proposal = Learner.learn(lines);
            steps = proposal.steps().toString();
            wrong = IntStream.range(0, rows.size())
                    .filter(row -> !lines.get(row).isExample()
                            && !proposal.results().get(row).equals(rows.get(row).after()))
                    .boxed()
                    .toList();
        }

        assertThat(wrong).as(steps).isEmpty();
    }

    private static Line example(String row) {
        String[] sides = row.split(" => ", -1);
        ObjectNode before = Json.object();
        for (String input : sides[0].split(" \\| ", -1)) {
            before.put("in" + before.size(), input);
        }
        return new Line(before, before.deepCopy().put("out", sides[1]));
    }
}
