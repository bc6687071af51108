package dev.sluice.runtime.migration;

import static com.mongodb.client.model.Filters.eq;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.release.ReleaseFixture;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StandaloneRollbackTest {
    private static final List<String> CHANGED = List.of("inbox", "pipelines", "pipelineCodes");

    @AutoClose
    private final Mongo mongo = Mongo.open(
            SharedRuntime.get().credentials().mongoUri().replace("/?", "/own_" + UUID.randomUUID() + "?"),
            new Vault(new byte[32]));

    private final MongoDatabase database = mongo.database();
    private final StandaloneRollback rollback = new StandaloneRollback(mongo);
    private List<Set<Document>> original;

    @BeforeEach
    void loadWhatTheKilledReleaseLeft() {
        CHANGED.forEach(name -> ReleaseFixture.of("3").loadCollection(database, name));
        original = contents();
        ReleaseFixture.KILLED_ON_STANDALONE.loadCollections(database);
        assertThat(contents()).doesNotContainAnyElementsOf(original);
    }

    @Test
    void everyWriteIsUndoneEvenIfTwoProcessesRollBackAtOnce() {
        var other = CompletableFuture.runAsync(rollback, Thread::startVirtualThread);
        rollback.run();
        other.join();

        assertThat(contents()).isEqualTo(original);
        assertThat(database.listCollectionNames()).doesNotContain("transaction_undo");
        assertThat(database.getCollection("leases").distinct("_id", String.class))
                .containsExactly("alerts");
    }

    @Test
    void aRollbackThatWasCutShortIsCompletedByTheNext() {
        database.runCommand(Document.parse("{collMod: 'pipelines', validator: {unfinished: {$ne: 1}}}"));
        List<Set<Document>> killed = contents();
        assertThatThrownBy(rollback::run).hasMessageContaining("validation");
        assertThat(contents()).isNotEqualTo(killed).isNotEqualTo(original);
        database.runCommand(Document.parse("{collMod: 'pipelines', validator: {}}"));

        rollback.run();

        assertThat(contents()).isEqualTo(original);
    }

    @Test
    void aCommittedChangeIsKeptThoughItsUndoLogWasLeftBehind() {
        database.getCollection("leases").updateOne(eq("transactions"), Updates.unset("open"));
        List<Set<Document>> committed = contents();

        rollback.run();

        assertThat(contents()).isEqualTo(committed);
        assertThat(database.listCollectionNames()).doesNotContain("transaction_undo");
    }

    private List<Set<Document>> contents() {
        return CHANGED.stream()
                .<Set<Document>>map(name -> database.getCollection(name).find().into(new HashSet<>()))
                .toList();
    }
}
