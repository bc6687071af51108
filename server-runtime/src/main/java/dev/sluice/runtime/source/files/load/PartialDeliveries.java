package dev.sluice.runtime.source.files.load;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.work.BatchResult;
import dev.sluice.runtime.work.DeliveryHistory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.bson.Document;

/**
 * What targets took of the rows past a run's checkpoint, before an outage held the run. Those rows are read again when it
 * resumes, and go only where they have not been.
 */
final class PartialDeliveries {
    private static final String RUN = "runId";
    private static final String MESSAGE = "messageId";

    private final MongoCollection<Document> rows;

    PartialDeliveries(MongoDatabase database) {
        rows = database.getCollection("halfDeliveredRows");
        rows.createIndex(Indexes.ascending(RUN, MESSAGE));
    }

    void add(String runId, BatchResult batch) {
        List<Document> taken = IntStream.range(0, batch.size())
                .filter(index -> !batch.history(index).delivered().isEmpty())
                .mapToObj(index -> new Document(RUN, runId)
                        .append(MESSAGE, batch.id(index).toString())
                        .append("history", Json.text(batch.history(index))))
                .toList();
        if (!taken.isEmpty()) {
            rows.insertMany(taken);
        }
    }

    /** For a run whose deliveries have been taken back. */
    void deleteAll(String runId) {
        rows.deleteMany(Filters.eq(RUN, runId));
    }

    /** A few batches at most. */
    Map<MessageId, DeliveryHistory> of(String runId) {
        Map<MessageId, DeliveryHistory> histories = new HashMap<>();
        rows.find(Filters.eq(RUN, runId))
                .forEach(row -> histories.merge(
                        MessageId.of(row.getString(MESSAGE)),
                        Json.read(row.getString("history"), DeliveryHistory.class),
                        DeliveryHistory::followedBy));
        return histories;
    }

    /** Deletes the entries of a batch that the checkpoint has passed. {@code stored} are the ids that have entries. */
    void delete(String runId, BatchResult batch, Set<MessageId> stored) {
        if (!stored.isEmpty()) {
            List<String> ids = IntStream.range(0, batch.size())
                    .mapToObj(batch::id)
                    .filter(stored::contains)
                    .map(MessageId::toString)
                    .toList();
            rows.deleteMany(Filters.and(Filters.eq(RUN, runId), Filters.in(MESSAGE, ids)));
        }
    }
}
