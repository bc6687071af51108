package dev.sluice.runtime.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.ConnectionString;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Drives the recorder itself, on a database and a bucket of its own, to stop it at each point where a crash could. */
class RecorderTest {
    private static Mongo mongo;
    private static ObjectStore store;
    private static Index index;
    private static LogBucket bucket;
    private static Finder finder;
    private static Retention retention;
    private static Recorder recorder;

    private final PipelineIds ids =
            new PipelineIds("org", "project", UUID.randomUUID().toString());
    private final Shelf shelf = Shelf.of(ids);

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

    @Test
    void aBatchThatIsRepeatedEvenAtTheSameTimeLogsOnce() {
        List<Processed> batch = List.of(failed("m1", "a", "b"), failed("m2", "a"));

        IntStream.range(0, 4).parallel().forEach(_ -> recorder.settle(attempt("1"), batch));

        assertThat(keys()).hasSize(3);
        assertThat(counts()).isEqualTo(new Counts(3, 0, 0, 0));
    }

    @Test
    void aLogThatCannotBeWrittenFailsTheBatchAndOpensNothing() {
        try (ObjectStore missing = store("never-made")) {
            var broken = new Recorder(index.ledger(), index.dossiers(), new LogBucket(missing), retention);
            assertThatThrownBy(() -> broken.settle(attempt("1"), List.of(failed("m", "a"))))
                    .hasMessageContaining("NoSuchBucket");
        }
        assertThat(counts()).isEqualTo(Counts.NONE);

        recorder.settle(attempt("1"), List.of(failed("m", "a")));

        assertThat(keys()).hasSize(1);
        assertThat(counts().open()).isEqualTo(1);
    }

    @Test
    void aRetryAfterTheObjectWasWrittenTakesTheSameKey() {
        crashBeforeOpening(failed("m", "a"));
        List<String> written = keys();

        recorder.settle(attempt("1"), List.of(failed("m", "a")));

        assertThat(keys()).hasSize(1).isEqualTo(written);
        assertThat(failures()).extracting(failure -> failure.log().key()).isEqualTo(written);
    }

    @Test
    void aRetryThatPassesLeavesNoLogBehind() {
        crashBeforeOpening(failed("m", "a"));

        recorder.settle(attempt("1"), List.of(passed("m")));

        assertThat(keys()).isEmpty();
        assertThat(counts()).isEqualTo(Counts.NONE);
    }

    @Test
    void twoLogsOfOneMessageInTheSameMicrosecondGetDifferentKeys() {
        FailureLog log = attempt("1").logs(failed("m", "a")).getFirst();
        String key = LogKeys.of(shelf, "m", "EventWorkflow-transform", log.timestamp());
        var dossier = new Dossier("f", DossierState.blank(shelf, "m"), List.of(), Instant.now());

        List<Sighting> reserved = Stream.of("here", "there")
                .map(place ->
                        dossier.reserve(new Sighting(new LogRef(key, log.timestamp(), "1", place, "a", "", 1, 1), log)))
                .toList();

        assertThat(reserved).extracting(sighting -> sighting.ref().key()).doesNotHaveDuplicates();
        assertThat(reserved)
                .allSatisfy(sighting -> assertThat(LogKeys.time(sighting.ref().key()))
                        .contains(sighting.log().timestamp()));
    }

    @Test
    void aLargeBatchRecallsJustThoseThatFailedWhetherFewOrMany() {
        List<Message> batch = IntStream.range(100, 300)
                .mapToObj(n -> Message.ofEvent(Metadata.ofEvent(ids, "m" + n, Instant.EPOCH), Json.object()))
                .toList();
        Supplier<List<String>> recalled = () -> recorder.recall(ids, batch).stream()
                .filter(message -> message.history() != null)
                .map(Message::id)
                .toList();

        recorder.settle(
                attempt("1"),
                Stream.of("m099", "m100", "m1500", "m299", "m300")
                        .map(id -> failed(id, "a"))
                        .toList());
        assertThat(recalled.get()).containsExactly("m100", "m299");

        recorder.settle(
                attempt("2"),
                IntStream.range(200, 260).mapToObj(n -> failed("m" + n, "a")).toList());
        assertThat(recalled.get()).hasSize(62).startsWith("m100").endsWith("m259", "m299");
    }

    @Test
    void aLogCopiedToAnotherMessageDoesNotKeepTheFirstOnesDeliveries() {
        ObjectNode log =
                (ObjectNode) Json.tree(attempt("1").logs(failed("m", "a")).getFirst());

        var copy =
                (StoredLog.Found) LogFormat.read("copy.json", Json.bytes(log.put("messageId", "other")), Instant.EPOCH);

        assertThat(copy.log().context()).isNull();
        assertThat(LoggedMessages.of(copy.log()).id()).isEqualTo("other");
    }

    @Test
    void aPathThatPassesIsResolvedWhileTheOtherStaysOpen() {
        recorder.settle(attempt("1"), List.of(failed("m", "a", "b")));

        recorder.settle(attempt("2"), List.of(failed("m", "b")));
        recorder.settle(attempt("1"), List.of(failed("m", "a", "b")));

        assertThat(failures())
                .extracting(failure -> failure.cause().step(), Indexed::status)
                .containsExactly(tuple("b", FailureStatus.OPEN), tuple("a", FailureStatus.RESOLVED));
    }

    @Test
    void anArchivedFailureStaysArchivedUntilItsCauseChanges() {
        recorder.settle(attempt("1"), List.of(failed("m", "a")));
        archive(failures().getFirst());

        recorder.settle(attempt("2"), List.of(failed("m", "a")));
        assertThat(counts()).isEqualTo(new Counts(0, 0, 0, 1));

        recorder.settle(attempt("3"), List.of(failed("m", "b")));
        assertThat(counts()).isEqualTo(new Counts(1, 0, 0, 0));
    }

    @Test
    void retentionDeletesOnlyWhatIsClosedAndOldAndAPassedRecordStaysPassed() {
        recorder.settle(
                attempt("1"),
                List.of(
                        failed("open", "a"),
                        failed("half", "a", "b"),
                        failed("resolved", "a"),
                        failed("archived", "a"),
                        failed("recent", "a")));
        recorder.settle(attempt("2"), List.of(passed("resolved"), failed("half", "b")));
        failures().stream()
                .filter(failure -> failure.messageId().equals("archived"))
                .forEach(this::archive);
        Instant cutoff = Instant.now();
        recorder.settle(attempt("3"), List.of(passed("recent")));

        retention.expire(cutoff);

        assertThat(keys())
                .extracting(key -> key.split("/", -1)[3])
                .containsExactly("half", "half", "half", "open", "recent");
        assertThat(counts()).isEqualTo(new Counts(2, 0, 2, 0));
        assertThat(recall("resolved").content()).isInstanceOf(Message.Settled.class);
    }

    @Test
    void totalsStayExactThroughAnyRunOfChangesAndALostIndexIsRebuiltFromTheBucket() {
        RandomGenerator random = new Random(4);
        for (int round = 0; round < 12; round++) {
            List<Processed> batch = new ArrayList<>();
            for (int message = 0; message < 8; message++) {
                if (random.nextBoolean()) {
                    batch.add(failed(
                            "m" + message,
                            Stream.of("a", "b", "c")
                                    .skip(random.nextInt(3))
                                    .limit(1 + random.nextInt(2))
                                    .toArray(String[]::new)));
                }
            }
            recorder.settle(attempt("r" + round), batch);
            failures().stream().filter(_ -> random.nextInt(8) == 0).forEach(this::archive);
        }
        List<Tally.Stored> kept = tallies();
        Counts counts = counts();
        List<String> unresolved = unresolvedKeys();

        index.ledger().recount(shelf);
        assertThat(counts()).isEqualTo(counts);
        assertThat(tallies()).isEqualTo(kept);

        for (String collection : List.of("failures", "failure_dossiers", "failure_causes", "failure_pipelines")) {
            mongo.database().getCollection(collection).deleteMany(new Document());
        }
        var reindexer = new Reindexer(index, bucket);
        String after = null;
        do {
            after = reindexer.next(new FailureApi.Reindex(after)).next();
        } while (after != null);
        assertThat(unresolvedKeys()).isNotEmpty().isEqualTo(unresolved);
        assertThat(counts().open()).isEqualTo(unresolved.size());
    }

    private void crashBeforeOpening(Processed processed) {
        assertThatThrownBy(() -> recorder.settle(attempt("1"), List.of(processed), List.of(), (_, _) -> {
                    throw new IllegalStateException("crash");
                }))
                .hasMessage("crash");
        assertThat(keys()).hasSize(1);
    }

    private void archive(Indexed failure) {
        index.ledger()
                .change(
                        shelf,
                        List.of(failure.messageId()),
                        (open, _) -> open.apply(failure.messageId())
                                .move(failure.id(), FailureStatus.OPEN, FailureStatus.ARCHIVED, null));
    }

    private Attempt attempt(String id) {
        Pipeline pipeline = Pipeline.parse(FailingProject.json("""
                {"pipelineCode": "p", "startNodeId": "end", "nodes": {"end": {"type": "end", "target_id": "t"}},
                 "targets": {"t": {"connector": "local-mongodb", "collection": "t"}}}"""), Map.of());
        return new Attempt(
                new LivePipeline(ids, PipelineRef.parse("a/b/p"), 1, pipeline, "default"),
                "EventWorkflow",
                "workflow",
                id);
    }

    private Message recall(String messageId) {
        return recorder.recall(
                        ids, List.of(Message.ofEvent(Metadata.ofEvent(ids, messageId, Instant.EPOCH), Json.object())))
                .getFirst();
    }

    private Processed failed(String messageId, String... nodes) {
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

    private Processed passed(String messageId) {
        return new Processed(recall(messageId), Verdict.DELIVERED, List.of(), List.of(), History.NONE);
    }

    private List<String> keys() {
        return bucket.list(shelf.folder(), 1000).stream()
                .map(LogBucket.Listed::key)
                .filter(key -> key.startsWith(shelf.folder()))
                .toList();
    }

    private List<Indexed> failures() {
        List<Indexed> all = new ArrayList<>();
        finder.walkAll(finder.query(shelf, Selection.of(shelf.folder())), Long.MAX_VALUE, all::addAll);
        return all;
    }

    private List<String> unresolvedKeys() {
        return failures().stream()
                .filter(failure -> failure.status() != FailureStatus.RESOLVED)
                .map(failure -> failure.log().key())
                .toList();
    }

    private List<Tally.Stored> tallies() {
        return index.tallies().all(shelf).stream()
                .map(Tally::stored)
                .sorted(Comparator.comparing(tally -> tally.cause().id()))
                .toList();
    }

    private Counts counts() {
        return index.tallies().totals(shelf.key()).orElseThrow().counts();
    }

    private static ObjectStore store(String failureBucket) {
        ObjectNode access =
                (ObjectNode) Json.tree(SharedRuntime.get().credentials().s3());
        return new ObjectStore(Json.MAPPER.convertValue(access.put("failureBucket", failureBucket), StoreAccess.class));
    }
}
