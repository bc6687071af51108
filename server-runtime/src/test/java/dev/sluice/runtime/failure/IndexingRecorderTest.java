package dev.sluice.runtime.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.failure.index.FailedRecord;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LogKeys;
import dev.sluice.runtime.failure.log.LogParser;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.LoggedMessages;
import dev.sluice.runtime.failure.log.StoredLog;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Interrupts the recorder at each point where a crash could. */
class IndexingRecorderTest extends IsolatedFailureIndex {
    @Test
    void aBatchThatIsRepeatedEvenAtTheSameTimeLogsOnce() {
        List<MessageResult> batch = List.of(failed("m1", "a", "b"), failed("m2", "a"));

        IntStream.range(0, 4).parallel().forEach(_ -> recorder.record(attempt("1"), batch));

        assertThat(keys()).hasSize(3);
        assertThat(counts()).isEqualTo(new Counts(3, 0, 0, 0));
    }

    @Test
    void aPipelinesLaterBatchesLogOnceTooThoughTheyRaceAndOverlap() {
        crashBeforeOpening(failed("m3", "a"));
        recorder.record(attempt("1"), List.of(failed("first", "a")));

        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 8)
                    .mapToObj(from -> IntStream.range(from, from + 20)
                            .mapToObj(n -> failed("m" + n, "a"))
                            .toList())
                    .map(batch -> CompletableFuture.runAsync(() -> recorder.record(attempt("1"), batch), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        assertThat(keys()).hasSize(28);
        assertThat(failures()).extracting(failure -> failure.log().key()).hasSameElementsAs(keys());
        assertThat(counts()).isEqualTo(new Counts(28, 0, 0, 0));
    }

    @Test
    void anInterruptEndsTheLoggingOfALargeBatch() {
        List<MessageResult> batch =
                IntStream.range(0, 2100).mapToObj(n -> failed("m" + n, "a")).toList();

        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> recorder.record(attempt("1"), batch)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        assertThat(failures()).hasSizeLessThan(batch.size());
    }

    @Test
    void aBatchsLogsAreTimedInTheOrderOfItsRecords() {
        List<String> rows = IntStream.range(100, 160).mapToObj(n -> "m" + n).toList();

        recorder.record(attempt("1"), rows.stream().map(id -> failed(id, "a")).toList());

        assertThat(failures().stream()
                        .sorted(Comparator.comparing(IndexedFailure::messageId))
                        .map(failure -> failure.log().at()))
                .hasSize(60)
                .isSorted();
    }

    @Test
    void aLogThatCannotBeWrittenFailsTheBatchAndOpensNothing() {
        try (ObjectStore missing = store("never-made")) {
            var broken =
                    new IndexingRecorder(index, new LogBucket(missing), SENSITIVE, retention, recorder.corrections());
            assertThatThrownBy(() -> broken.record(attempt("1"), List.of(failed("m", "a"))))
                    .hasMessageContaining("NoSuchBucket");
        }
        assertThat(counts()).isEqualTo(Counts.NONE);

        recorder.record(attempt("1"), List.of(failed("m", "a")));

        assertThat(keys()).hasSize(1);
        assertThat(counts().open()).isEqualTo(1);
    }

    @Test
    void aRetryAfterTheObjectWasWrittenTakesTheSameKey() {
        crashBeforeOpening(failed("m", "a"));
        List<String> written = keys();

        recorder.record(attempt("1"), List.of(failed("m", "a")));

        assertThat(keys()).hasSize(1).isEqualTo(written);
        assertThat(failures()).extracting(failure -> failure.log().key()).isEqualTo(written);
    }

    @Test
    void aRetryThatPassesLeavesNoLogBehind() {
        crashBeforeOpening(failed("m", "a"));

        recorder.record(attempt("1"), List.of(passed("m")));

        assertThat(keys()).isEmpty();
        assertThat(counts()).isEqualTo(Counts.NONE);
    }

    @Test
    void twoLogsOfOneMessageInTheSameMicrosecondGetDifferentKeys() {
        FailureLog log = attempt("1").logs(failed("m", "a")).getFirst();
        String key = LogKeys.of(scope, "m", "EventWorkflow-transform", log.timestamp());
        var failedRecord = new FailedRecord("f", FailedRecordState.blank(scope, "m"), List.of(), Instant.now());

        List<LocatedLog> reserved = Stream.of("here", "there")
                .map(place -> failedRecord.reserve(
                        new LocatedLog(new LogRef(key, log.timestamp(), "1", place, "a", "", 1, 1), log)))
                .toList();

        assertThat(reserved).extracting(located -> located.ref().key()).doesNotHaveDuplicates();
        assertThat(reserved)
                .allSatisfy(located -> assertThat(LogKeys.time(located.ref().key()))
                        .contains(located.log().timestamp()));
    }

    @Test
    void aLargeBatchGetsHistoriesForJustThoseThatFailedWhetherFewOrMany() {
        List<Message> batch = IntStream.range(100, 300)
                .mapToObj(n -> Message.ofEvent(Metadata.ofEvent(ids, "m" + n, Instant.EPOCH), Json.object()))
                .toList();
        Supplier<List<String>> idsWithHistory = () -> recorder.attachHistory(ids, batch).stream()
                .filter(message -> message.history() != null)
                .map(Message::id)
                .toList();

        recorder.record(
                attempt("1"),
                Stream.of("m099", "m100", "m1500", "m299", "m300")
                        .map(id -> failed(id, "a"))
                        .toList());
        assertThat(idsWithHistory.get()).containsExactly("m100", "m299");

        recorder.record(
                attempt("2"),
                IntStream.range(200, 260).mapToObj(n -> failed("m" + n, "a")).toList());
        assertThat(idsWithHistory.get()).hasSize(62).startsWith("m100").endsWith("m259", "m299");
    }

    @Test
    void aLogCopiedToAnotherMessageDoesNotKeepTheFirstOnesDeliveries() {
        ObjectNode log =
                (ObjectNode) Json.tree(attempt("1").logs(failed("m", "a")).getFirst());

        var copy =
                (StoredLog.Found) LogParser.read("copy.json", Json.bytes(log.put("messageId", "other")), Instant.EPOCH);

        assertThat(copy.log().context()).isNull();
        assertThat(LoggedMessages.of(copy.log()).id()).isEqualTo("other");
    }

    private void crashBeforeOpening(MessageResult processed) {
        assertThatThrownBy(() -> recorder.record(attempt("1"), List.of(processed), List.of(), (_, _) -> {
                    throw new IllegalStateException("crash");
                }))
                .hasMessage("crash");
        assertThat(keys()).hasSize(1);
    }
}
