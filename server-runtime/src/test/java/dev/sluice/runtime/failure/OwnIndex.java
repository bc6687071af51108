package dev.sluice.runtime.failure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.ConnectionString;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.name.PipelineIds;
import dev.sluice.domain.name.PipelineRef;
import dev.sluice.domain.pipeline.Pipeline;
import dev.sluice.domain.record.Metadata;
import dev.sluice.domain.record.Problem;
import dev.sluice.runtime.execution.Attempt;
import dev.sluice.runtime.execution.History;
import dev.sluice.runtime.execution.Message;
import dev.sluice.runtime.execution.Processed;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** For tests that drive the index itself, on a database and a bucket that no runtime works on. */
abstract class OwnIndex {
    static Mongo mongo;
    static ObjectStore store;
    static Index index;
    static LogBucket bucket;
    static Finder finder;
    static Retention retention;
    static Recorder recorder;

    final PipelineIds ids = new PipelineIds("org", "project", UUID.randomUUID().toString());
    final Shelf shelf = Shelf.of(ids);

    @BeforeAll
    static void connect() {
        TestRuntime runtime = SharedRuntime.get();
        String uri = runtime.credentials().mongoUri();
        String hosts = String.join(",", new ConnectionString(uri).getHosts());
        mongo = Mongo.open(uri.replaceFirst(hosts + "/[^?]*", hosts + "/recorder_test"), new Vault(new byte[32]));
        store = store("recorder-test");
        store.createBuckets();
        index = Index.open(mongo);
        bucket = new LogBucket(store);
        finder = new Finder(index.failures(), index.dossiers(), index.tallies(), bucket);
        retention = new Retention(index.ledger(), index.dossiers(), index.tallies(), finder, bucket);
        recorder = new Recorder(index.ledger(), index.dossiers(), bucket, retention);
    }

    @AfterAll
    static void disconnect() {
        mongo.close();
        store.close();
    }

    Attempt attempt(String id) {
        Pipeline pipeline = Pipeline.parse(FailingProject.json("""
                {"pipelineCode": "p", "startNodeId": "end", "nodes": {"end": {"type": "end", "target_id": "t"}},
                 "targets": {"t": {"connector": "local-mongodb", "collection": "t"}}}"""), Map.of());
        return new Attempt(
                new LivePipeline(ids, PipelineRef.parse("a/b/p"), 1, pipeline, "default"),
                "EventWorkflow",
                "workflow",
                id);
    }

    Message recall(String messageId) {
        return recorder.recall(
                        ids, List.of(Message.ofEvent(Metadata.ofEvent(ids, messageId, Instant.EPOCH), Json.object())))
                .getFirst();
    }

    Processed failed(String messageId, String... nodes) {
        Problem problem =
                Problem.ofValue(Problem.Type.INVALID_VALUE, "x", Json.tree(messageId), "is wrong", "Mend it.");
        return new Processed(
                recall(messageId),
                Verdict.FAILED,
                Stream.of(nodes)
                        .map(node -> new Outcome.Failed(Stage.TRANSFORM, List.of(node), null, Json.object(), problem))
                        .toList(),
                List.of(),
                History.NONE);
    }

    Processed passed(String messageId) {
        return new Processed(recall(messageId), Verdict.DELIVERED, List.of(), List.of(), History.NONE);
    }

    List<String> keys() {
        // From the top, as SeaweedFS skips a whole folder when asked to start after its name.
        return Stream.iterate(
                        bucket.list("", 1000),
                        page -> !page.isEmpty(),
                        page -> bucket.list(page.getLast().key(), 1000))
                .flatMap(List::stream)
                .map(LogBucket.Listed::key)
                .filter(key -> key.startsWith(shelf.folder()))
                .toList();
    }

    List<Indexed> failures() {
        List<Indexed> all = new ArrayList<>();
        finder.walkAll(finder.query(shelf, Selection.of(shelf.folder())), Long.MAX_VALUE, all::addAll);
        return all;
    }

    Counts counts() {
        return index.tallies().totals(shelf.key()).orElseThrow().counts();
    }

    static ObjectStore store(String failureBucket) {
        ObjectNode access =
                (ObjectNode) Json.tree(SharedRuntime.get().credentials().s3());
        return new ObjectStore(Json.MAPPER.convertValue(access.put("failureBucket", failureBucket), StoreAccess.class));
    }
}
