package dev.sluice.runtime.source.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.work.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.bson.Document;

/**
 * Keeps a few recent events of each pipeline, encrypted, so that a repair can be tried on them: up to {@value #EVENTS} from
 * each of {@value #BATCHES} batches. Thread-safe.
 */
public final class EventSamples {
    private static final int BATCHES = 20;
    private static final int EVENTS = 50;
    private static final int BYTES_OF_A_BATCH = 64 << 10;
    private static final int KEPT_DAYS = 7;
    private static final String PIPELINE = "pipelineId";
    private static final String AT = "at";
    private static final String ENCRYPTED = "encrypted";

    private final MongoCollection<Document> batches;
    private final Vault vault;

    /** By pipeline, how many batches were kept lately. It spares a busy pipeline nearly all writes. */
    private final Cache<String, AtomicInteger> keptLately =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(10)).build();

    /** The names of these components are a stored format. */
    record KeptEvent(Metadata metadata, ObjectNode record) {}

    public EventSamples(MongoDatabase database, Vault vault) {
        this.vault = vault;
        batches = database.getCollection("event_samples");
        batches.createIndex(Indexes.descending(PIPELINE, AT));
        batches.createIndex(Indexes.ascending(AT), new IndexOptions().expireAfter((long) KEPT_DAYS, TimeUnit.DAYS));
    }

    void offer(String pipelineId, Collection<Message> events) {
        if (keptLately.get(pipelineId, _ -> new AtomicInteger()).incrementAndGet() > BATCHES) {
            return;
        }
        List<KeptEvent> kept = new ArrayList<>();
        int bytesLeft = BYTES_OF_A_BATCH;
        for (Message event : events) {
            if (!(event.content() instanceof Message.Parsed)) {
                continue;
            }
            bytesLeft -= Json.bytes(event.content().original()).length;
            if (bytesLeft < 0 || kept.size() == EVENTS) {
                break;
            }
            kept.add(
                    new KeptEvent(event.metadata(), (ObjectNode) event.content().original()));
        }
        if (!kept.isEmpty()) {
            batches.insertOne(new Document(PIPELINE, pipelineId)
                    .append(AT, Instant.now())
                    .append(ENCRYPTED, vault.encrypt(Json.text(kept))));
            for (Document old : newest(pipelineId).skip(BATCHES)) {
                batches.deleteOne(Filters.eq(old.get("_id")));
            }
        }
    }

    /** Good or not, and with their sensitive values. */
    public List<SampleRecord> of(String pipelineId) {
        return newest(pipelineId).limit(BATCHES).into(new ArrayList<>()).stream()
                .flatMap(batch -> Stream.of(Json.read(vault.decrypt(batch.getString(ENCRYPTED)), KeptEvent[].class)))
                .map(event -> new SampleRecord(
                        event.metadata().messageId().toString(),
                        "event " + event.metadata().messageId(),
                        new FileRow.Parsed(1, event.record()),
                        event.metadata(),
                        Map.of()))
                .toList();
    }

    public void deleteAll(String pipelineId) {
        batches.deleteMany(Filters.eq(PIPELINE, pipelineId));
    }

    private FindIterable<Document> newest(String pipelineId) {
        return batches.find(Filters.eq(PIPELINE, pipelineId)).sort(Sorts.descending(AT));
    }
}
