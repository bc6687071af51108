package dev.sluice.runtime.monitor.traffic;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.OverviewApi.ConnectorHealth;
import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.TrafficApi.Passages;
import dev.sluice.domain.api.TrafficApi.Period;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.work.TrafficCounter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The counts of all pipelines. A batch costs one read and one write; its sums move on into the totals in the
 * background, and before any question is answered. Thread-safe.
 */
public final class Traffic {

    private static final int BATCHES_AT_ONCE = 1000;
    private static final Duration CATCH_UP_INTERVAL = Duration.ofSeconds(5);

    private final Mongo mongo;
    private final CountedBatches batches;
    private final TrafficTotals totals;
    private final ConnectorHealthStore connectors;

    /** One verdict that a message has had. */
    public record MessageVerdict(
            String pipelineId,
            Verdict verdict,
            Instant at,
            String workflowId,
            @Nullable String runId) {}

    /** All of a pipeline's traffic. A replay is no input. */
    public record Lifetime(
            Counts counts,
            Instant firstAt,
            Instant lastAt,
            @Nullable Instant lastInputAt) {}

    /** Events and rows, without replays. */
    public record InputCounts(long records, long failed) {}

    public Traffic(Mongo mongo, Scheduler scheduler) {
        this.mongo = mongo;
        batches = new CountedBatches(mongo.database());
        totals = new TrafficTotals(mongo.database());
        connectors = new ConnectorHealthStore(mongo.database());
        scheduler.every("total the traffic", CATCH_UP_INTERVAL, CATCH_UP_INTERVAL, this::catchUp);
    }

    /** For events and the rows of files. */
    public TrafficCounter input() {
        return (attempt, batch, at) -> batches.add(attempt, batch, at, true);
    }

    public TrafficCounter replays() {
        return (attempt, batch, at) -> batches.add(attempt, batch, at, false);
    }

    /** The same targets, with each try noted for its connector's health. */
    public TargetWriter.Opener watch(TargetWriter.Opener targets) {
        return connectors.watch(targets);
    }

    /** By the id of each pipeline that had traffic, all of the period's bars from {@code start}. */
    public Map<String, List<Counts>> bars(Period period, Instant start) {
        catchUp();
        Map<String, List<Counts>> found = new HashMap<>();
        totals.bars(period, start)
                .forEach((pipelineId, bars) -> found.put(
                        pipelineId,
                        IntStream.range(0, period.bars())
                                .mapToObj(
                                        bar -> bars.get(start.plus(period.bar().multipliedBy(bar))))
                                .map(sums -> sums == null ? Counts.NONE : sums.counts())
                                .toList()));
        return found;
    }

    public Passages passages(String pipelineId, Period period) {
        catchUp();
        Instant start = period.start(Instant.now());
        TrafficSums sums = totals.total(pipelineId, period, start);
        return new Passages(start, sums.stages(), sums.nodes());
    }

    public InputCounts inputCounts(String pipelineId, Period period) {
        catchUp();
        TrafficSums sums = totals.total(pipelineId, period, period.start(Instant.now()));
        return new InputCounts(sums.input(), sums.inputFailed());
    }

    /** By pipeline id. */
    public Map<String, Lifetime> lifetimes() {
        catchUp();
        return totals.lifetimes();
    }

    public List<ConnectorHealth> connectors(List<LivePipeline> pipelines) {
        catchUp();
        return connectors.health(pipelines);
    }

    /** Newest first; none for an id that was not seen, or not lately. */
    public List<MessageVerdict> find(String messageId) {
        return batches.find(messageId);
    }

    /** Takes the batches of every process. What comes in meanwhile can wait, or a busy runtime would never answer. */
    private synchronized void catchUp() {
        connectors.store();
        boolean more = batches.hasUntotalled();
        while (more) {
            more = mongo.transaction(this::totalSome) == BATCHES_AT_ONCE;
        }
    }

    /** Adding a batch's sums and removing them from the batch are one transaction, so neither a crash nor another process doubles them. */
    private int totalSome(ClientSession session) {
        List<CountedBatches.Entry> entries = batches.untotalled(session, BATCHES_AT_ONCE);
        if (!entries.isEmpty()) {
            batches.markTotalled(session, entries);
            totals.add(session, entries);
        }
        return entries.size();
    }
}
