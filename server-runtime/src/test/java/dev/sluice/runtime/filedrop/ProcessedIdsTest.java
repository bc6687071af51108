package dev.sluice.runtime.filedrop;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Duration;
import java.util.ArrayList;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class ProcessedIdsTest {
    @Test
    void idsExpireAfterTheTimeThatIsSetNow() {
        MongoDatabase database = SharedRuntime.get().data(TestRuntime.newProject());
        new ProcessedIds(database, Duration.ofDays(60)).add("a");

        var ids = new ProcessedIds(database, Duration.ofDays(2));

        assertThat(ids.contains("a")).isTrue();
        assertThat(ids.contains("b")).isFalse();
        assertThat(database.getCollection("file_notifications").listIndexes().into(new ArrayList<Document>()))
                .filteredOn(index -> index.containsKey("expireAfterSeconds"))
                .map(index -> index.get("expireAfterSeconds", Number.class).longValue())
                .containsExactly(Duration.ofDays(2).toSeconds());
    }
}
