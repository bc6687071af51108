package dev.sluice.runtime.source.files.run;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.MessageResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    void remember(String runId, List<MessageResult> batch) {
        List<Document> taken = batch.stream()
                .filter(result -> !result.history().delivered().isEmpty())
                .map(result -> new Document(RUN, runId)
                        .append(MESSAGE, result.message().id())
                        .append("history", Json.text(result.history())))
                .toList();
        if (!taken.isEmpty()) {
            rows.insertMany(taken);
        }
    }

    /** By message id. It is a few batches at most. */
    Map<String, DeliveryHistory> of(String runId) {
        Map<String, DeliveryHistory> histories = new HashMap<>();
        rows.find(Filters.eq(RUN, runId))
                .forEach(row -> histories.merge(
                        row.getString(MESSAGE),
                        Json.read(row.getString("history"), DeliveryHistory.class),
                        DeliveryHistory::followedBy));
        return histories;
    }

    /** For rows that the checkpoint has passed. */
    void forget(String runId, List<String> messageIds) {
        if (!messageIds.isEmpty()) {
            rows.deleteMany(Filters.and(Filters.eq(RUN, runId), Filters.in(MESSAGE, messageIds)));
        }
    }
}
