package dev.sluice.benchmarks.failures;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.IndexFiller;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.work.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.IntStream;

/** Fills the index with failures of {@link PricePipeline}, numbered from the oldest, with no objects behind them. */
public final class GeneratedFailures {
    private static final int BATCH = 10_000;
    private static final Duration SPAN = Duration.ofDays(30);

    private final Instant end = Instant.now();
    private final int size;

    public GeneratedFailures(int size) {
        this.size = size;
    }

    int size() {
        return size;
    }

    public void into(BenchRuntime runtime) {
        runtime.apply(PricePipeline.BUNDLE);
        LivePipeline pipeline = PricePipeline.live(runtime.api());
        try (Mongo mongo = runtime.openMongo()) {
            var filler = new IndexFiller(mongo, pipeline);
            for (int from = 0; from < size; from += BATCH) {
                if (from % (10 * BATCH) == 0) {
                    System.err.printf(Locale.ROOT, "Indexed %,d of %,d failures.%n", from, size);
                }
                filler.add(IntStream.range(from, Math.min(size, from + BATCH))
                        .mapToObj(n -> Message.ofEvent(
                                Metadata.ofEvent(pipeline.ids(), String.format(Locale.ROOT, "%012d", n), timeOf(n)),
                                record(n)))
                        .toList());
            }
        }
    }

    /** Failures lie evenly over the last thirty days. */
    Instant timeOf(int number) {
        return end.minusMillis(SPAN.toMillis() * (size - number) / size);
    }

    /** Four causes, from most of the records to one in a hundred; one has a different value each time. */
    private static ObjectNode record(int number) {
        ObjectNode record = Json.object()
                .put("symbol", "S" + number)
                .put("close", "10.5")
                .put("volume", "100")
                .put("day", "2026-03-15");
        int lot = number % 100;
        if (lot < 70) {
            return record.put("close", lot % 2 == 0 ? "n/a" : "tbd");
        }
        return lot < 90
                ? record.put("close", -number)
                : lot < 99 ? record.put("volume", "many") : record.put("day", "soon");
    }
}
