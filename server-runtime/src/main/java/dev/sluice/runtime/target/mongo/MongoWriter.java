package dev.sluice.runtime.target.mongo;

import com.mongodb.MongoException;
import com.mongodb.MongoInterruptedException;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.mongo.notes.NoteScope;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.RawBsonDocument;

/**
 * Writes batches to one collection.
 *
 * @param dateFields the fields that the pipeline types as dates or timestamps
 * @param own Sluice's own database
 */
record MongoWriter(
        String connector,
        Server server,
        MongoDatabase database,
        MongoTarget target,
        List<FieldPath> dateFields,
        MongoDatabase own,
        UndoNotes notes,
        String pipelineId)
        implements TargetWriter {
    /** {@code address} has no secret, and changes when the connector is pointed at another server. */
    record Server(MongoClient client, String address) {}

    MongoWriter {
        // Sluice forgets a record once it is delivered, so a write must be journaled whatever the connection string
        // says.
        WriteConcern asked = database.getWriteConcern();
        database = database.withWriteConcern((asked.isAcknowledged() ? asked : WriteConcern.W1).withJournal(true));
    }

    /** The date fields of those of the pipeline's targets that have these settings. */
    static Map<FieldKey, FieldType> dateFields(LivePipeline live, MongoTarget settings) {
        Map<FieldKey, FieldType> fields = new LinkedHashMap<>();
        live.pipeline().targets().forEach((id, target) -> {
            if (target.options().equals(settings)) {
                fields.putAll(live.pipeline().dateFields(id));
            }
        });
        return fields;
    }

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects)
            throws InterruptedException {
        try {
            CollectionDates dates = CollectionDates.findOrCreate(database, target.collection(), own);
            if (dates.timeField() != null && !target.keyFields().isEmpty()) {
                return DeliveryFailure.ofAll(deliveries, MongoProblems.keyedTimeSeries(target), Duration.ZERO);
            }
            dateFields.stream().filter(field -> !dates.isMarked(field)).forEach(dates::decide);
            List<DeliveryFailure> failures = new MongoBatch(this, dates, effects).write(deliveries);
            while (dates.refresh()) {
                // A field was marked meanwhile, so the batch may have written text to it. A repeat makes that a date.
                failures = new MongoBatch(this, dates, EffectListener.NONE).write(deliveries);
            }
            return failures;
        } catch (MongoInterruptedException e) {
            throw new InterruptedException("The write was interrupted.");
        } catch (MongoException e) {
            return DeliveryFailure.ofAll(deliveries, MongoProblems.outage(connector, e), Duration.ZERO);
        } catch (ProblemException e) {
            return DeliveryFailure.ofAll(deliveries, e.problem(), Duration.ZERO);
        }
    }

    TargetCollection collection(CollectionDates dates) {
        return new TargetCollection(database.getCollection(target.collection(), RawBsonDocument.class), dates);
    }

    NoteScope scope() {
        return new NoteScope(
                pipelineId,
                connector,
                server.address(),
                place(database.getName(), target),
                !target.keyFields().isEmpty());
    }

    static String place(String database, MongoTarget target) {
        return database + "." + target.collection();
    }
}
