package dev.sluice.runtime.failure.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.runtime.failure.IsolatedFailureIndex;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** How statuses and totals follow from attempts, archiving, retention and a rebuild. */
class FailureIndexWriterTest extends IsolatedFailureIndex {
    @Test
    void aPathThatPassesIsResolvedWhileTheOtherStaysOpen() {
        recorder.record(attempt("1"), List.of(failed("m", "a", "b")));

        recorder.record(attempt("2"), List.of(failed("m", "b")));
        recorder.record(attempt("1"), List.of(failed("m", "a", "b")));

        assertThat(failures())
                .extracting(failure -> failure.cause().step(), IndexedFailure::status)
                .containsExactly(tuple("b", FailureStatus.OPEN), tuple("a", FailureStatus.RESOLVED));
    }

    @Test
    void anArchivedFailureStaysArchivedUntilItsCauseChanges() {
        recorder.record(attempt("1"), List.of(failed("m", "a")));
        archive(failures().getFirst());

        recorder.record(attempt("2"), List.of(failed("m", "a")));
        assertThat(counts()).isEqualTo(new Counts(0, 0, 0, 1));

        recorder.record(attempt("3"), List.of(failed("m", "b")));
        assertThat(counts()).isEqualTo(new Counts(1, 0, 0, 0));
    }

    @Test
    void retentionDeletesOnlyWhatIsClosedAndOldAndAPassedRecordStaysPassed() {
        recorder.record(
                attempt("1"),
                List.of(
                        failed("open", "a"),
                        failed("half", "a", "b"),
                        failed("resolved", "a"),
                        failed("archived", "a"),
                        failed("recent", "a")));
        recorder.record(attempt("2"), List.of(passed("resolved"), failed("half", "b")));
        failures().stream()
                .filter(failure -> failure.messageId().equals("archived"))
                .forEach(this::archive);
        Instant cutoff = Instant.now();
        recorder.record(attempt("3"), List.of(passed("recent")));

        retention.expire(cutoff);

        assertThat(keys())
                .extracting(key -> key.split("/", -1)[3])
                .containsExactly("half", "half", "half", "open", "recent");
        assertThat(counts()).isEqualTo(new Counts(2, 0, 2, 0));
        assertThat(withHistory("resolved").content()).isInstanceOf(Message.Resolved.class);
    }

    @Test
    void totalsStayExactThroughAnyRunOfChangesAndALostIndexIsRebuiltFromTheBucket() {
        RandomGenerator random = new Random(4);
        for (int round = 0; round < 12; round++) {
            List<MessageResult> batch = new ArrayList<>();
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
            recorder.record(attempt("r" + round), batch);
            failures().stream().filter(_ -> random.nextInt(8) == 0).forEach(this::archive);
        }
        List<CauseTotals.Stored> kept = causeTotals();
        Counts counts = counts();
        List<String> unresolved = unresolvedKeys();

        index.writer().recount(scope);
        assertThat(counts()).isEqualTo(counts);
        assertThat(causeTotals()).isEqualTo(kept);

        for (String collection : List.of("failures", "failure_dossiers", "failure_causes", "failure_pipelines")) {
            mongo.database().getCollection(collection).deleteMany(new Document());
        }
        var reindexer = new Reindexer(index, bucket, SENSITIVE);
        String after = null;
        do {
            after = reindexer.next(new FailureApi.Reindex(after)).next();
        } while (after != null);
        assertThat(unresolvedKeys()).isNotEmpty().isEqualTo(unresolved);
        assertThat(counts().open()).isEqualTo(unresolved.size());
    }

    private void archive(IndexedFailure failure) {
        index.writer()
                .change(
                        scope,
                        List.of(failure.messageId()),
                        (open, _) -> open.apply(failure.messageId())
                                .changeStatus(failure.id(), FailureStatus.OPEN, FailureStatus.ARCHIVED, null));
    }

    private List<String> unresolvedKeys() {
        return failures().stream()
                .filter(failure -> failure.status() != FailureStatus.RESOLVED)
                .map(failure -> failure.log().key())
                .toList();
    }

    private List<CauseTotals.Stored> causeTotals() {
        return index.totals().all(scope).stream()
                .map(CauseTotals::stored)
                .sorted(Comparator.comparing(causeTotals -> causeTotals.cause().id()))
                .toList();
    }
}
