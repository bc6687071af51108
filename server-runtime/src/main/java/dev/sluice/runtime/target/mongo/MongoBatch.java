package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.ErrorCategory;
import com.mongodb.MongoCommandException;
import com.mongodb.bulk.BulkWriteError;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.DateParser;
import dev.sluice.domain.model.schema.ExtendedJson;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One try at writing a batch. A record is inserted under its delivery id, or replaces the one with its key. */
final class MongoBatch {
    private static final Logger LOG = LoggerFactory.getLogger(MongoBatch.class);

    private final MongoWriter writer;
    private final TargetCollection collection;
    private final CollectionDates dates;
    private final EffectListener effects;
    private final MongoUpserts upserts;
    private final BsonEncoder encoder = new BsonEncoder(this::storedDate);
    private final List<MongoInserts.Insert> plain = new ArrayList<>();
    private final List<KeyedRecord> keyed = new ArrayList<>();
    private final List<DeliveryFailure> failures = new ArrayList<>();

    MongoBatch(MongoWriter writer, CollectionDates dates, EffectListener effects) {
        this.writer = writer;
        this.collection = writer.collection(dates);
        this.dates = dates;
        this.effects = effects;
        this.upserts = new MongoUpserts(writer.target().keyFields(), this::storedDate);
    }

    /** Returns the records that were refused. Throws a {@code MongoException} for an outage. */
    List<DeliveryFailure> write(List<Delivery> deliveries) {
        indexKeyFields();
        for (Delivery delivery : deliveries) {
            try {
                if (writer.target().keyFields().isEmpty()) {
                    String id = delivery.id();
                    plain.add(new MongoInserts.Insert(delivery, id, encoder.encode("_id", id, delivery.data())));
                } else {
                    keyed.add(upserts.encode(delivery, encoder));
                }
            } catch (ProblemException e) {
                failures.add(DeliveryFailure.of(delivery, e.problem()));
            }
        }
        flush();
        return failures;
    }

    private @Nullable Instant storedDate(FieldPath field, JsonNode value) {
        if (value.isTextual()) {
            return dates.isMarked(field) ? DateParser.isoInstant(value.textValue()) : null;
        }
        Instant date = ExtendedJson.date(value);
        if (date != null && dates.isUndecided(field)) {
            // Text in the earlier records of this batch must count as it would in an earlier batch.
            flush();
            dates.decide(new FieldPath(List.copyOf(field.names())));
        }
        return dates.getsText(field) ? null : date;
    }

    private void flush() {
        if (!plain.isEmpty()) {
            new MongoInserts(collection, writer.notes(), writer.scope(), effects, this::fail).write(plain);
            plain.clear();
        }
        if (!keyed.isEmpty()) {
            Map<Boolean, List<KeyedRecord>> byLoad = keyed.stream()
                    .collect(Collectors.partitioningBy(
                            record -> record.delivery().load() != null));
            List<KeyedRecord> withHistory = new ArrayList<>(byLoad.getOrDefault(true, List.of()));
            withHistory.addAll(upsert(byLoad.getOrDefault(false, List.of())));
            new KeyedWrites(collection, writer.notes(), writer.scope(), effects, this::fail).write(withHistory);
            keyed.clear();
        }
    }

    /** Writes records that cannot be undone, without reading. Returns those that may have come late. */
    private List<KeyedRecord> upsert(List<KeyedRecord> records) {
        TargetCollection.Outcome outcome =
                collection.send(records.stream().map(MongoUpserts::upsert).toList());
        boolean allWritten = outcome.changed() + outcome.errors().size() == records.size();
        List<KeyedRecord> unsure = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            KeyedRecord record = records.get(i);
            BulkWriteError error = outcome.errors().get(i);
            if (error != null
                    && error.getCategory() == ErrorCategory.DUPLICATE_KEY
                    && error.getMessage().contains(" index: _id_ ")) {
                // Another batch inserted the same key at the same moment.
                unsure.add(record);
            } else if (error != null) {
                fail(record.delivery(), error);
            } else if (!outcome.upserted().contains(i)) {
                effects.report(record.delivery(), Effect.REPLACED);
                if (!allWritten) {
                    unsure.add(record);
                }
            }
        }
        return unsure;
    }

    private void fail(Delivery delivery, BulkWriteError error) {
        failures.add(DeliveryFailure.of(delivery, MongoProblems.of(writer.connector(), writer.target(), error)));
    }

    /** Creates the index for every batch, because the collection may have been dropped since the last one. */
    private void indexKeyFields() {
        try {
            upserts.index().ifPresent(collection.documents()::createIndex);
        } catch (MongoCommandException e) {
            LOG.debug(
                    "Upserts into {} go on without an index of Sluice's",
                    collection.documents().getNamespace(),
                    e);
        }
    }
}
