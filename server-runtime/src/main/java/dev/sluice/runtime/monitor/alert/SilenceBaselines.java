package dev.sluice.runtime.monitor.alert;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.bson.Document;

/** Since when each pipeline has been expecting input. Silence before that time raises no alert. */
final class SilenceBaselines {
    private static final String SINCE = "since";

    private final MongoCollection<Document> stored;

    SilenceBaselines(MongoDatabase database) {
        stored = database.getCollection("alert_expectations");
    }

    /** Takes the ids of the pipelines that expect input now, and gives the time for each. */
    Map<String, Instant> update(Set<String> pipelineIds, Instant now) {
        Map<String, Instant> since = new HashMap<>();
        stored.find()
                .forEach(one ->
                        since.put(one.getString("_id"), one.getDate(SINCE).toInstant()));
        if (since.keySet().retainAll(pipelineIds)) {
            stored.deleteMany(Filters.nin("_id", pipelineIds));
        }
        for (String id : pipelineIds) {
            if (since.putIfAbsent(id, now) == null) {
                stored.updateOne(
                        Filters.eq(id), Updates.setOnInsert(SINCE, Date.from(now)), new UpdateOptions().upsert(true));
            }
        }
        return since;
    }
}
