package dev.sluice.runtime.migration;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** Release 1 wrote a batch's id into each of its inbox chunks. This gives such a batch a claim, and removes the field. */
record InboxClaimsMigration(MongoDatabase database) implements Runnable {
    private static final String BATCH = "batchId";

    @Override
    public void run() {
        MongoCollection<Document> inbox = database.getCollection("inbox");
        // The batch keeps its id, as its workflow may be running.
        inbox.aggregate(List.of(
                        Aggregates.match(Filters.gt(BATCH, "")),
                        Aggregates.group(
                                "$" + BATCH,
                                Accumulators.first("pipelineId", "$pipelineId"),
                                Accumulators.push("chunks", "$_id"))))
                .forEach(claim -> database.getCollection("inboxClaims")
                        .updateOne(
                                Filters.eq(claim.remove("_id")),
                                Updates.setOnInsert(claim),
                                new UpdateOptions().upsert(true)));
        inbox.updateMany(Filters.exists(BATCH), Updates.unset(BATCH));
        for (Document index : inbox.listIndexes().into(new ArrayList<>())) {
            if (index.get("key", Document.class).containsKey(BATCH)) {
                inbox.dropIndex(index.getString("name"));
            }
        }
    }
}
