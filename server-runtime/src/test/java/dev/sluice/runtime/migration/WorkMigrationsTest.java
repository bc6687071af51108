package dev.sluice.runtime.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class WorkMigrationsTest {
    private final MongoDatabase database = SharedRuntime.get().data(TestRuntime.newProject());

    @Test
    void aBatchThatTheFirstReleaseClaimedKeepsItsIdAndItsEvents() {
        MongoCollection<Document> inbox = database.getCollection("inbox");
        inbox.createIndex(Indexes.ascending("pipelineId", "batchId"));
        inbox.insertMany(List.of(chunk(1, "earlier"), chunk(2, "earlier"), chunk(3, "")));

        new InboxClaimsMigration(database).run();
        new InboxClaimsMigration(database).run();

        assertThat(database.getCollection("inboxClaims").find())
                .containsExactly(new Document("_id", "earlier")
                        .append("pipelineId", "prices")
                        .append("chunks", List.of(1, 2)));
        assertThat(inbox.find()).hasSize(3).noneMatch(chunk -> chunk.containsKey("batchId"));
        assertThat(inbox.listIndexes()).hasSize(1);
    }

    @Test
    void onlyACountedBatchWithNoRangeGetsTheWidestOne() {
        MongoCollection<Document> batches = database.getCollection("traffic_batches");
        batches.insertMany(List.of(new Document("_id", 1), range(2, "a", "b")));

        new CountedBatchRangesMigration(database).run();

        assertThat(batches.find()).containsExactly(range(1, "", "\uffff"), range(2, "a", "b"));
    }

    private static Document chunk(int id, String batchId) {
        return new Document("_id", id).append("pipelineId", "prices").append("batchId", batchId);
    }

    private static Document range(int id, String lowest, String highest) {
        return new Document("_id", id).append("lowest", lowest).append("highest", highest);
    }
}
