package dev.sluice.runtime.monitor.traffic;

import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.TrafficApi.Passage;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bson.Document;

/** Named numbers that add up, from one batch to a week. The names are a stored format. */
final class TrafficSums {
    private static final String INPUT = "input";
    private static final String INPUT_FAILED = "inputFailed";
    private static final String STAGE = "stage_";
    private static final String NODE = "node_";
    private static final String PASSED = "_passed";
    private static final String FAILED = "_failed";

    /** All that is not counted by step. */
    static final List<String> OUTCOMES =
            List.of(Verdict.DELIVERED.code(), Verdict.FILTERED.code(), Verdict.FAILED.code(), INPUT, INPUT_FAILED);

    private final Map<String, Long> numbers = new TreeMap<>();

    static TrafficSums of(Document stored) {
        var sums = new TrafficSums();
        stored.forEach((name, number) -> sums.add(name, ((Number) number).longValue()));
        return sums;
    }

    /** {@code input} is false for records that are sent again, which say nothing about what comes in. */
    void addRecords(Verdict verdict, long records, boolean input) {
        add(verdict.code(), records);
        if (input) {
            add(INPUT, records);
            add(INPUT_FAILED, verdict == Verdict.FAILED ? records : 0);
        }
    }

    void addStage(Stage stage, boolean passed, long records) {
        addStep(STAGE, stage.code(), passed, records);
    }

    void addNode(String id, boolean passed, long records) {
        addStep(NODE, id, passed, records);
    }

    TrafficSums add(TrafficSums more) {
        more.numbers.forEach(this::add);
        return this;
    }

    static TrafficSums total(Collection<TrafficSums> parts) {
        var total = new TrafficSums();
        parts.forEach(total::add);
        return total;
    }

    Counts counts() {
        return new Counts(get(Verdict.DELIVERED.code()), get(Verdict.FILTERED.code()), get(Verdict.FAILED.code()));
    }

    long input() {
        return get(INPUT);
    }

    long inputFailed() {
        return get(INPUT_FAILED);
    }

    List<Passage> stages() {
        return steps(STAGE);
    }

    List<Passage> nodes() {
        return steps(NODE);
    }

    TrafficSums withoutSteps() {
        var outcomes = new TrafficSums();
        OUTCOMES.forEach(name -> outcomes.add(name, get(name)));
        return outcomes;
    }

    /** Each name gets the prefix. */
    Document document(String prefix) {
        var document = new Document();
        numbers.forEach((name, number) -> document.append(prefix + name, number));
        return document;
    }

    /** A node's id may be any text, and a field's name may not. */
    private void addStep(String kind, String step, boolean passed, long records) {
        String name = kind + HexFormat.of().formatHex(step.getBytes(StandardCharsets.UTF_8));
        add(name + (passed ? PASSED : FAILED), records);
    }

    private List<Passage> steps(String kind) {
        return numbers.keySet().stream()
                .filter(name -> name.startsWith(kind))
                .map(name -> name.substring(0, name.lastIndexOf('_')))
                .distinct()
                .map(name -> new Passage(
                        new String(HexFormat.of().parseHex(name.substring(kind.length())), StandardCharsets.UTF_8),
                        get(name + PASSED),
                        get(name + FAILED)))
                .sorted(Comparator.comparing(Passage::step))
                .toList();
    }

    private void add(String name, long number) {
        if (number != 0) {
            numbers.merge(name, number, Long::sum);
        }
    }

    private long get(String name) {
        return numbers.getOrDefault(name, 0L);
    }
}
