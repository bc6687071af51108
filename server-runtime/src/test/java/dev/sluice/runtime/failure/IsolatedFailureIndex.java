package dev.sluice.runtime.failure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.ConnectionString;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.SensitiveHistory;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** For tests that drive the index itself, on a database and a bucket that no runtime works on. */
public abstract class IsolatedFailureIndex {
    public static Mongo mongo;
    public static ObjectStore store;
    public static FailureIndex index;
    public static LogBucket bucket;
    public static final SensitiveLogs SENSITIVE =
            new SensitiveLogs(new Vault(new byte[32]), _ -> SensitiveHistory.NONE);
    static FailureFinder finder;
    public static FailureRetention retention;
    public static IndexingRecorder recorder;

    final PipelineIds ids = new PipelineIds("org", "project", UUID.randomUUID().toString());
    public final PipelineFailureScope scope = PipelineFailureScope.of(ids);

    @BeforeAll
    static void connect() {
        TestRuntime runtime = SharedRuntime.get();
        String uri = runtime.credentials().mongoUri();
        String hosts = String.join(",", new ConnectionString(uri).getHosts());
        mongo = Mongo.open(uri.replaceFirst(hosts + "/[^?]*", hosts + "/recorder_test"), new Vault(new byte[32]));
        store = store("recorder-test");
        store.createBuckets();
        index = FailureIndex.open(mongo);
        bucket = new LogBucket(store);
        finder = new FailureFinder(index, bucket, SENSITIVE);
        retention = new FailureRetention(index, finder, bucket);
        recorder = new IndexingRecorder(
                index, bucket, SENSITIVE, retention, new CorrectionStore(mongo.database(), SENSITIVE.vault()));
    }

    @AfterAll
    static void disconnect() {
        mongo.close();
        store.close();
    }

    public Attempt attempt(String id) {
        Pipeline pipeline = Pipeline.parse(FailingProject.json("""
                {"pipelineCode": "p", "startNodeId": "end", "nodes": {"end": {"type": "end", "target_id": "t"}},
                 "targets": {"t": {"connector": "local-mongodb", "collection": "t"}}}"""), Map.of());
        return new Attempt(
                new LivePipeline(ids, PipelineRef.parse("a/b/p"), 1, pipeline, "default"),
                "EventWorkflow",
                "workflow",
                id);
    }

    public Message withHistory(String messageId) {
        return recorder.attachHistory(
                        ids, List.of(Message.ofEvent(Metadata.ofEvent(ids, messageId, Instant.EPOCH), Json.object())))
                .getFirst();
    }

    public MessageResult failed(String messageId, String... nodes) {
        Problem problem =
                Problem.ofValue(Problem.Type.INVALID_VALUE, "x", Json.tree(messageId), "is wrong", "Mend it.");
        return new MessageResult(
                withHistory(messageId),
                Verdict.FAILED,
                Stream.of(nodes)
                        .map(node -> new Outcome.Failed(Stage.TRANSFORM, List.of(node), null, Json.object(), problem))
                        .toList(),
                List.of(),
                DeliveryHistory.NONE);
    }

    public MessageResult passed(String messageId) {
        return new MessageResult(withHistory(messageId), Verdict.DELIVERED, List.of(), List.of(), DeliveryHistory.NONE);
    }

    public List<String> keys() {
        // The listing starts at the beginning, because SeaweedFS skips a whole folder when asked to start after its
        // name.
        return Stream.iterate(
                        bucket.list("", 1000),
                        page -> !page.isEmpty(),
                        page -> bucket.list(page.getLast().key(), 1000))
                .flatMap(List::stream)
                .map(LogBucket.Listed::key)
                .filter(key -> key.startsWith(scope.folder()))
                .toList();
    }

    public List<IndexedFailure> failures() {
        List<IndexedFailure> all = new ArrayList<>();
        finder.scanAll(finder.query(scope, Selection.of(scope.folder())), Long.MAX_VALUE, all::addAll);
        return all;
    }

    public Counts counts() {
        return index.totals().totals(scope.key()).orElseThrow().counts();
    }

    static ObjectStore store(String failureBucket) {
        ObjectNode access =
                (ObjectNode) Json.tree(SharedRuntime.get().credentials().s3());
        return new ObjectStore(Json.MAPPER.convertValue(access.put("failureBucket", failureBucket), StoreAccess.class));
    }
}
