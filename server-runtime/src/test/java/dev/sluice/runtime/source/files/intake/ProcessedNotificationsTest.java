package dev.sluice.runtime.source.files.intake;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class ProcessedNotificationsTest {
    @Test
    void idsExpireAfterTheTimeThatIsSetNow() {
        MongoDatabase database = SharedRuntime.get().data(TestRuntime.newProject());
        new ProcessedNotifications(database, Duration.ofDays(60)).addAll(List.of("a", "a"));

        var ids = new ProcessedNotifications(database, Duration.ofDays(2));

        assertThat(ids.among(List.of("a", "b"))).containsExactly("a");
        assertThat(database.getCollection("file_notifications").listIndexes().into(new ArrayList<Document>()))
                .filteredOn(index -> index.containsKey("expireAfterSeconds"))
                .map(index -> index.get("expireAfterSeconds", Number.class).longValue())
                .containsExactly(Duration.ofDays(2).toSeconds());
    }
}
