package dev.sluice.runtime.monitor.traffic;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOptions;
import dev.sluice.domain.api.OverviewApi.ConnectorHealth;
import dev.sluice.domain.api.OverviewApi.Health;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of the latest delivery to each connector, so that an outage shows while its batch still waits. A try
 * changes only memory, and {@link #store} saves that.
 */
final class ConnectorHealthStore {
    private static final String AT = "at";
    private static final String HEALTH = "health";
    private static final String DELIVERED_AT = "deliveredAt";
    private static final String TROUBLE_AT = "troubleAt";
    private static final String TROUBLE = "trouble";
    private static final long KEPT_DAYS = 90;

    private final MongoCollection<Document> stored;
    private final Map<String, Map<String, Object>> unsaved = new ConcurrentHashMap<>();

    ConnectorHealthStore(MongoDatabase database) {
        stored = database.getCollection("traffic_connectors");
        stored.createIndex(Indexes.ascending(AT), new IndexOptions().expireAfter(KEPT_DAYS, TimeUnit.DAYS));
    }

    TargetWriter.Opener watch(TargetWriter.Opener targets) {
        return (pipeline, targetId) -> {
            TargetWriter writer = targets.open(pipeline, targetId);
            String key = key(pipeline, pipeline.pipeline().target(targetId).connector());
            return new TargetWriter() {
                @Override
                public List<DeliveryFailure> check(List<Delivery> deliveries) throws InterruptedException {
                    return writer.check(deliveries);
                }

                @Override
                public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects)
                        throws InterruptedException {
                    List<DeliveryFailure> failures = writer.deliver(deliveries, effects);
                    unsaved.merge(key, observation(deliveries.size(), failures), ConnectorHealthStore::merged);
                    return failures;
                }

                @Override
                public Map<String, FieldType> columnTypes() {
                    return writer.columnTypes();
                }
            };
        };
    }

    void store() {
        Map.copyOf(unsaved).forEach((key, fields) -> {
            stored.updateOne(Filters.eq(key), List.of(unlessOutdated(fields)), new UpdateOptions().upsert(true));
            unsaved.remove(key, fields);
        });
    }

    /** Every connector that one of the pipelines delivers to, in their order. */
    List<ConnectorHealth> health(List<LivePipeline> pipelines) {
        Map<String, Document> found = new HashMap<>();
        stored.find().forEach(entry -> found.put(entry.getString("_id"), entry));
        Map<String, ConnectorHealth> all = new LinkedHashMap<>();
        for (LivePipeline pipeline : pipelines) {
            for (Target target : pipeline.pipeline().targets().values()) {
                String key = key(pipeline, target.connector());
                List<PipelineRef> users = Stream.concat(
                                Stream.ofNullable(all.get(key)).flatMap(known -> known.pipelines().stream()),
                                Stream.of(pipeline.ref()))
                        .distinct()
                        .toList();
                all.put(key, shown(target.connector(), found.getOrDefault(key, new Document()), users));
            }
        }
        return List.copyOf(all.values());
    }

    /** Another process may have stored a later observation. A missing time counts as earlier than any. */
    private static Document unlessOutdated(Map<String, Object> fields) {
        var set = new Document();
        fields.forEach((name, value) -> {
            String time = switch (name) {
                case HEALTH -> AT;
                case TROUBLE -> TROUBLE_AT;
                default -> name;
            };
            var later = new Document("$gt", Arrays.asList("$" + time, fields.get(time)));
            set.append(name, new Document("$cond", List.of(later, "$" + name, new Document("$literal", value))));
        });
        return new Document("$set", set);
    }

    private static Map<String, Object> observation(int deliveries, List<DeliveryFailure> failures) {
        Date now = Date.from(Instant.now());
        if (failures.isEmpty() || failures.size() < deliveries) {
            return Map.of(AT, now, HEALTH, Health.WORKING.name(), DELIVERED_AT, now);
        }
        Optional<Problem> outage = failures.stream()
                .map(DeliveryFailure::problem)
                .filter(problem -> problem.type() == Problem.Type.TARGET_UNAVAILABLE)
                .findFirst();
        Health health = outage.isPresent() ? Health.DOWN : Health.REFUSING;
        // A cause, unlike a message, holds no value of a record.
        String cause = outage.orElse(failures.getFirst().problem()).cause();
        return Map.of(AT, now, HEALTH, health.name(), TROUBLE_AT, now, TROUBLE, cause);
    }

    private static Map<String, Object> merged(Map<String, Object> earlier, Map<String, Object> later) {
        Map<String, Object> both = new HashMap<>(earlier);
        both.putAll(later);
        return both;
    }

    private static ConnectorHealth shown(String name, Document entry, List<PipelineRef> users) {
        return new ConnectorHealth(
                users.getFirst().project(),
                name,
                Health.valueOf(entry.get(HEALTH, Health.UNUSED.name())),
                time(entry, DELIVERED_AT),
                time(entry, TROUBLE_AT),
                entry.getString(TROUBLE),
                users);
    }

    private static @Nullable Instant time(Document entry, String field) {
        return entry.containsKey(field) ? entry.getDate(field).toInstant() : null;
    }

    private static String key(LivePipeline pipeline, String connector) {
        return pipeline.ids().projectId() + "/" + connector;
    }
}
