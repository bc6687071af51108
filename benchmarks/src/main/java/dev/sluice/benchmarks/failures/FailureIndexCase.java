package dev.sluice.benchmarks.failures;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Two runtimes stand side by side and are asked in turn, so whatever else the machine does slows both alike. */
@Command(
        name = "failure-index",
        description = "The tree, the causes and the pages of a large failure index, against those of 10,000 failures.")
public final class FailureIndexCase extends Case {
    private static final int BASE = 10_000;
    private static final int PAGE = 100;
    private static final int WARM_UP = 200;
    private static final int SAMPLES = 101;
    private static final double LIMIT = 3;
    private static final Selection OPEN =
            Selection.of(PricePipeline.REF.toString()).withStatuses(FailureStatus.OPEN);

    @Option(
            names = "--failures",
            paramLabel = "N",
            description = "How many the large index holds; 1,000,000 by default.")
    int failures = 1_000_000;

    /** {@code answer} must give {@code expected}, so that a quick wrong answer cannot pass. */
    private record Query(LongSupplier answer, long expected) {
        double millis() {
            long began = System.nanoTime();
            long given = answer.getAsLong();
            double millis = (System.nanoTime() - began) / 1e6;
            if (given != expected) {
                throw new IllegalStateException("The runtime answered " + given + " and not " + expected + ".");
            }
            return millis;
        }
    }

    @Override
    public boolean runsWithTheRest() {
        return false;
    }

    @Override
    public void run(BenchRun bench) throws Exception {
        int size = bench.size(Math.max(BASE, failures), BASE);
        try (BenchRuntime small = bench.newRuntime(Map.of());
                BenchRuntime large = bench.newRuntime(Map.of())) {
            var few = new GeneratedFailures(BASE);
            var many = new GeneratedFailures(size);
            few.into(small);
            many.into(large);
            Map<String, Query> ofLarge = questions(large.api(), many);
            for (Map.Entry<String, Query> ofSmall : questions(small.api(), few).entrySet()) {
                bench.report(Result.against(
                        String.format(Locale.ROOT, "%s, with %,d failures indexed", ofSmall.getKey(), size),
                        "With 10,000",
                        bench.rounds(WARM_UP, SAMPLES)
                                .compare(
                                        Objects.requireNonNull(ofLarge.get(ofSmall.getKey()))::millis,
                                        ofSmall.getValue()::millis),
                        "ms",
                        Result.Goal.atMost(LIMIT)));
            }
            searchAll(bench, large.api(), size);
        }
    }

    private static Map<String, Query> questions(AdminApi api, GeneratedFailures fill) {
        int size = fill.size();
        int deep = size / 10;
        String cursor = api.call(FailureApi.PAGE, new PageRequest(OPEN.withTime(null, fill.timeOf(deep)), null, 1))
                .progress()
                .next();
        int recent = size - size / 30;
        Selection rarest = OPEN.withCause(
                api.call(FailureApi.CAUSES, OPEN).causes().getLast().id());
        Map<String, Query> questions = new LinkedHashMap<>();
        questions.put(
                "Tree",
                new Query(
                        () -> api.call(FailureApi.TREE)
                                .organisations()
                                .getFirst()
                                .counts()
                                .open(),
                        size));
        questions.put(
                "Causes", new Query(() -> api.call(FailureApi.CAUSES, OPEN).total(), size));
        questions.put(
                "Causes of the last day",
                new Query(
                        () -> api.call(FailureApi.CAUSES, OPEN.withTime(fill.timeOf(recent), null))
                                .total(),
                        size - recent));
        questions.put("First page", new Query(() -> lastLine(api, OPEN, null), size - PAGE));
        questions.put("A page nine tenths down", new Query(() -> lastLine(api, OPEN, cursor), deep - 1 - PAGE));
        questions.put(
                "First page of a rare cause",
                new Query(
                        () -> api.call(FailureApi.PAGE, new PageRequest(rarest, null, PAGE))
                                .failures()
                                .size(),
                        PAGE));
        return questions;
    }

    private static long lastLine(AdminApi api, Selection selection, @Nullable String after) {
        return Long.parseLong(api.call(FailureApi.PAGE, new PageRequest(selection, after, PAGE))
                .failures()
                .getLast()
                .messageId());
    }

    /** The worst search: its one match is the oldest failure. */
    private static void searchAll(BenchRun bench, AdminApi api, int size) {
        long began = System.nanoTime();
        long longest = 0;
        int found = 0;
        String after = null;
        do {
            long asked = System.nanoTime();
            FailureApi.Page page =
                    api.call(FailureApi.PAGE, new PageRequest(OPEN.withSearch("$.symbol = S0"), after, PAGE));
            longest = Math.max(longest, System.nanoTime() - asked);
            found += page.failures().size();
            after = page.progress().next();
        } while (after != null);
        bench.note(
                "A search through all %,d found %d in %.1f s; the longest wait for progress was %.0f ms.",
                size, found, (System.nanoTime() - began) / 1e9, longest / 1e6);
    }
}
