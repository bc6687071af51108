package dev.sluice.benchmarks.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a reconciler has found wrong with one pipeline. */
final class Findings {
    private static final int EXAMPLES = 5;

    private final Map<String, List<String>> examplesByKind = new TreeMap<>();

    void note(String kind, String example) {
        examplesByKind.computeIfAbsent(kind, _ -> new ArrayList<>()).add(example);
    }

    /** A line for each kind of discrepancy, and none if all adds up. */
    List<String> lines(String pipeline) {
        return examplesByKind.entrySet().stream()
                .map(kind -> "%s: %d %s, such as %s"
                        .formatted(
                                pipeline,
                                kind.getValue().size(),
                                kind.getKey(),
                                kind.getValue().stream()
                                        .sorted()
                                        .limit(EXAMPLES)
                                        .toList()))
                .toList();
    }
}
