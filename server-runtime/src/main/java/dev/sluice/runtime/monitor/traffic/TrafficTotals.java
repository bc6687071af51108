package dev.sluice.runtime.monitor.traffic;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import dev.sluice.domain.api.TrafficApi.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Each pipeline's sums for every bar of every period, and for all time. They expire by themselves. */
final class TrafficTotals {
    private static final String PIPELINE = "pipelineId";
    private static final String PERIOD = "period";
    private static final String START = "start";
    private static final String EXPIRES = "expiresAt";
    private static final String SUMS = "sums";
    private static final String FIRST = "firstAt";
    private static final String LAST = "lastAt";
    private static final String LAST_INPUT = "lastInputAt";
    private static final Duration KEPT_WHEN_IDLE = Duration.ofDays(400);

    private final MongoCollection<Document> bars;
    private final MongoCollection<Document> lifetimes;

    private record Bar(String pipelineId, Period period, Instant start) {}

    TrafficTotals(MongoDatabase database) {
        bars = database.getCollection("traffic_bars");
        lifetimes = database.getCollection("traffic_pipelines");
        bars.createIndex(Indexes.ascending(PERIOD, PIPELINE, START));
        Stream.of(bars, lifetimes)
                .forEach(totals -> totals.createIndex(
                        Indexes.ascending(EXPIRES), new IndexOptions().expireAfter(0L, TimeUnit.SECONDS)));
    }

    void add(ClientSession session, List<CountedBatches.Entry> entries) {
        Map<Bar, TrafficSums> byBar = new HashMap<>();
        for (CountedBatches.Entry entry : entries) {
            for (Period period : Period.values()) {
                byBar.computeIfAbsent(
                                new Bar(entry.pipelineId(), period, period.barOf(entry.at())), _ -> new TrafficSums())
                        .add(entry.sums());
            }
        }
        bars.bulkWrite(
                session,
                byBar.entrySet().stream()
                        .map(bar -> addition(bar.getKey(), bar.getValue()))
                        .toList());
        lifetimes.bulkWrite(
                session,
                entries.stream().collect(Collectors.groupingBy(CountedBatches.Entry::pipelineId)).values().stream()
                        .map(TrafficTotals::addition)
                        .toList());
    }

    /** By pipeline id and by the start of each bar that has traffic, without the counts by step. */
    Map<String, Map<Instant, TrafficSums>> bars(Period period, Instant start) {
        Map<String, Map<Instant, TrafficSums>> found = new HashMap<>();
        List<String> fields = Stream.concat(
                        Stream.of(PIPELINE, START),
                        TrafficSums.OUTCOMES.stream().map(name -> SUMS + "." + name))
                .toList();
        bars.find(since(period, start))
                .projection(Projections.include(fields))
                .forEach(bar -> found.computeIfAbsent(bar.getString(PIPELINE), _ -> new HashMap<>())
                        .put(bar.getDate(START).toInstant(), sums(bar)));
        return found;
    }

    TrafficSums total(String pipelineId, Period period, Instant start) {
        return TrafficSums.total(bars.find(and(since(period, start), eq(PIPELINE, pipelineId)))
                .map(TrafficTotals::sums)
                .into(new ArrayList<>()));
    }

    Map<String, Traffic.Lifetime> lifetimes() {
        Map<String, Traffic.Lifetime> found = new HashMap<>();
        lifetimes
                .find()
                .forEach(stored -> found.put(
                        stored.getString("_id"),
                        new Traffic.Lifetime(
                                sums(stored).counts(),
                                stored.getDate(FIRST).toInstant(),
                                stored.getDate(LAST).toInstant(),
                                stored.containsKey(LAST_INPUT)
                                        ? stored.getDate(LAST_INPUT).toInstant()
                                        : null)));
        return found;
    }

    private static UpdateOneModel<Document> addition(Bar bar, TrafficSums sums) {
        Period period = bar.period();
        var identity = new Document(PIPELINE, bar.pipelineId())
                .append(PERIOD, period.code())
                .append(START, Date.from(bar.start()))
                .append(EXPIRES, Date.from(bar.start().plus(period.length()).plus(period.bar())));
        return upsert(
                bar.pipelineId() + "/" + period.code() + "/" + bar.start().getEpochSecond(),
                new Document("$inc", sums.document(SUMS + ".")).append("$setOnInsert", identity));
    }

    private static UpdateOneModel<Document> addition(List<CountedBatches.Entry> ofPipeline) {
        List<CountedBatches.Entry> entries = ofPipeline.stream()
                .sorted(Comparator.comparing(CountedBatches.Entry::at))
                .toList();
        Instant last = entries.getLast().at();
        var latest = new Document(LAST, Date.from(last)).append(EXPIRES, Date.from(last.plus(KEPT_WHEN_IDLE)));
        entries.stream()
                .filter(entry -> entry.sums().input() > 0)
                .forEach(entry -> latest.put(LAST_INPUT, Date.from(entry.at())));
        TrafficSums sums = TrafficSums.total(
                entries.stream().map(CountedBatches.Entry::sums).toList());
        return upsert(
                entries.getFirst().pipelineId(),
                new Document("$inc", sums.withoutSteps().document(SUMS + "."))
                        .append(
                                "$min",
                                new Document(FIRST, Date.from(entries.getFirst().at())))
                        .append("$max", latest));
    }

    private static UpdateOneModel<Document> upsert(String id, Document update) {
        return new UpdateOneModel<>(eq(id), update, new UpdateOptions().upsert(true));
    }

    private static Bson since(Period period, Instant start) {
        return and(eq(PERIOD, period.code()), gte(START, start));
    }

    private static TrafficSums sums(Document stored) {
        return TrafficSums.of(stored.get(SUMS, Document.class));
    }
}
