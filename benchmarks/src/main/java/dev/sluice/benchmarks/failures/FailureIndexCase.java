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
import java.util.List;
import java.util.Locale;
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
    private record Query(String name, long expected, LongSupplier answer) {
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
        try (BenchRuntime small = bench.newRuntime();
                BenchRuntime large = bench.newRuntime()) {
            var few = new GeneratedFailures(BASE);
            var many = new GeneratedFailures(size);
            few.into(small);
            many.into(large);
            List<Query> ofLarge = queries(large.api(), many);
            List<Query> ofSmall = queries(small.api(), few);
            for (int i = 0; i < ofLarge.size(); i++) {
                bench.report(Result.against(
                        String.format(
                                Locale.ROOT,
                                "%s, with %,d failures indexed",
                                ofLarge.get(i).name(),
                                size),
                        "With 10,000",
                        bench.rounds(WARM_UP, SAMPLES).compare(ofLarge.get(i)::millis, ofSmall.get(i)::millis),
                        "ms",
                        Result.Goal.atMost(LIMIT)));
            }
            searchAll(bench, large.api(), size);
        }
    }

    private static List<Query> queries(AdminApi api, GeneratedFailures fill) {
        int size = fill.size();
        int deep = size / 10;
        String cursor = api.call(FailureApi.PAGE, new PageRequest(OPEN.withTime(null, fill.timeOf(deep)), null, 1))
                .progress()
                .next();
        int recent = size - size / 30;
        Selection rarest = OPEN.withCause(
                api.call(FailureApi.CAUSES, OPEN).causes().getLast().id());
        Selection lastDay = OPEN.withTime(fill.timeOf(recent), null);
        var rarePage = new PageRequest(rarest, null, PAGE);
        return List.of(
                new Query(
                        "Tree",
                        size,
                        () -> api.call(FailureApi.TREE)
                                .organisations()
                                .getFirst()
                                .counts()
                                .open()),
                new Query(
                        "Causes", size, () -> api.call(FailureApi.CAUSES, OPEN).total()),
                new Query(
                        "Causes of the last day",
                        size - recent,
                        () -> api.call(FailureApi.CAUSES, lastDay).total()),
                new Query("First page", size - PAGE, () -> lastLine(api, null)),
                new Query("A page nine tenths down", deep - 1 - PAGE, () -> lastLine(api, cursor)),
                new Query(
                        "First page of a rare cause",
                        PAGE,
                        () -> api.call(FailureApi.PAGE, rarePage).failures().size()));
    }

    private static long lastLine(AdminApi api, @Nullable String after) {
        return Long.parseLong(api.call(FailureApi.PAGE, new PageRequest(OPEN, after, PAGE))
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
