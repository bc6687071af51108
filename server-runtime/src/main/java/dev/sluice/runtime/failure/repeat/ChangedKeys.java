package dev.sluice.runtime.failure.repeat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.domain.engine.RepeatFinder;
import dev.sluice.domain.engine.RepeatFinder.RowKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.step.KeySteps;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.correction.Correction;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailedRecordStore;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.source.files.run.Checkpoint;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.sample.RecordSampler;
import dev.sluice.runtime.work.KeyCheck;
import dev.sluice.runtime.work.Message;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a repair from loading a key of {@code keep_first} twice. It reads a row's file again only if the row's key has
 * changed since it was read, and remembers that file's keys for the batches that follow.
 */
public final class ChangedKeys implements KeyCheck {

    private final FailedRecordStore records;
    private final CorrectionStore corrections;
    private final RecordSampler files;

    /** The keys of a large file take 100 MB. A row is looked for in each part of its run, and in the whole file. */
    private final Cache<Reading, RepeatFinder> readings = Caffeine.newBuilder()
            .maximumSize(8)
            .softValues()
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();

    private record RunFile(
            String runId, String file, @Nullable String entry) {}

    /** A file as one version of the pipeline sees it: whole, or up to a checkpoint. */
    private record Reading(
            RunFile file,
            int execution,
            int version,
            @Nullable Checkpoint upTo) {}

    private record FileKey(RunFile file, RowKey key) {}

    public ChangedKeys(FailedRecordStore records, CorrectionStore corrections, RecordSampler files) {
        this.records = records;
        this.corrections = corrections;
        this.files = files;
    }

    @Override
    public List<Message> apply(LivePipeline pipeline, List<Message> messages) {
        if (pipeline.pipeline().prepare().stream()
                .noneMatch(step -> KeySteps.keepFirst(step).isPresent())) {
            return messages;
        }
        return messages.stream().map(new Check(pipeline, messages)::apply).toList();
    }

    /** The check of one batch. */
    private final class Check {

        private final LivePipeline pipeline;
        private final PipelineFailureScope scope;
        private final Map<String, FailedRecordState> states;
        private final Map<String, Optional<Run>> runs = new HashMap<>();
        private final Map<Integer, LivePipeline> versions = new HashMap<>();
        private final Map<FileKey, RepeatedKey> taken = new HashMap<>();

        Check(LivePipeline pipeline, List<Message> messages) {
            this.pipeline = pipeline;
            scope = PipelineFailureScope.of(pipeline.ids());
            states = records.byIds(messages.stream()
                    .map(message -> scope.recordId(message.id()))
                    .toList());
        }

        Message apply(Message message) {
            Correction row = Correction.of(message, pipeline.pipeline()).orElse(null);
            String runId = message.metadata().runId();
            Run run = runId == null
                    ? null
                    : runs.computeIfAbsent(runId, files.runs()::find).orElse(null);
            if (row == null || run == null) {
                return message;
            }
            List<RowKey> fromNewSteps = row.source().repeats() == null ? keysFromNewSteps(row) : List.of();
            Optional<RepeatedKey> first = firstOther(
                    fromNewSteps,
                    row,
                    key -> firstRead(key, run, row).or(() -> firstWith(key, run, row, pipeline, null)));
            Optional<RepeatedKey> unread = first.isPresent()
                    ? Optional.empty()
                    : firstOther(fromNewSteps, row, key -> yetToBeRead(key, run, row));
            if (unread.isPresent()) {
                return message.withContent(new Message.Unreadable(row.original(), stillReading(unread.get())));
            }
            Message checked = first.map(message::repeating).orElse(message);
            boolean edited = message.content() instanceof Message.Parsed parsed
                    && !parsed.record().equals(parsed.original());
            if (!edited && Objects.requireNonNull(checked.source()).repeats() != null) {
                return checked;
            }
            // A person has changed this key, so the row fails even where repeats are dropped.
            return row.newKeys(pipeline.pipeline()).stream()
                    .flatMap(key -> otherRowWith(key, run, row).stream())
                    .findFirst()
                    .map(other -> message.withContent(new Message.Unreadable(row.original(), problem(other))))
                    .orElse(checked);
        }

        /** The keys that the row has got from newer steps, such as a saved repair. */
        private List<RowKey> keysFromNewSteps(Correction row) {
            FailedRecordState state =
                    states.get(scope.recordId(row.metadata().messageId().toString()));
            Integer version = state == null || state.logs().isEmpty()
                    ? null
                    : state.logs().getFirst().pipelineVersion();
            if (version == null || version == pipeline.version() || !(row.original() instanceof ObjectNode sent)) {
                return List.of();
            }
            LivePipeline earlier = version(version);
            List<RowKey> before = new RepeatFinder(earlier.pipeline())
                    .keysOf(sent, row.metadata(), row.source().formats());
            return new RepeatFinder(pipeline.pipeline())
                    .keysOf(sent, row.metadata(), row.source().formats()).stream()
                            .filter(key -> !before.contains(key))
                            .toList();
        }

        /** The row that had this key when the run read it, with whichever version it then had. It is first, wherever it stands. */
        private Optional<RepeatedKey> firstRead(RowKey key, Run run, Correction row) {
            return run.parts().stream()
                    .flatMap(part -> firstWith(key, run, row, version(part.pipelineVersion()), part.upTo()).stream())
                    .findFirst();
        }

        /**
         * The row that a run which still reads with an older version will load with this key. It does not count as the first
         * yet: if the run stops and is resumed with the newer version, it is the repeat, and both would be dropped.
         */
        private Optional<RepeatedKey> yetToBeRead(RowKey key, Run run, Correction row) {
            return run.parts().reversed().stream()
                    .findFirst()
                    .filter(part -> run.status().isActive() && part.pipelineVersion() < pipeline.version())
                    .flatMap(part -> firstWith(key, run, row, version(part.pipelineVersion()), null));
        }

        private LivePipeline version(int number) {
            return versions.computeIfAbsent(number, _ -> files.pipelines().version(pipeline.id(), number));
        }

        /** Looks in the file, among the corrections that have passed, and among the earlier ones of this batch. */
        private Optional<RepeatedKey> otherRowWith(RowKey key, Run run, Correction row) {
            return firstWith(key, run, row, pipeline, null)
                    .or(() -> corrections.otherWithKey(row, key).map(other -> place(key, other)))
                    .or(() ->
                            Optional.ofNullable(taken.putIfAbsent(new FileKey(file(run, row), key), place(key, row))));
        }
    }

    private Optional<RepeatedKey> firstWith(
            RowKey key, Run run, Correction row, LivePipeline version, @Nullable Checkpoint upTo) {
        var reading = new Reading(file(run, row), run.execution().number(), version.version(), upTo);
        RepeatFinder keys = readings.get(reading, _ -> {
            var finder = new RepeatFinder(version.pipeline());
            files.readFile(run, row.source(), upTo, record -> {
                if (!finder.isNeeded() || finder.isFull()) {
                    return false;
                }
                if (record.original() instanceof ObjectNode read) {
                    finder.next(read, record.metadata(), record.formats());
                }
                return true;
            });
            return finder;
        });
        synchronized (keys) {
            return keys.firstWith(key);
        }
    }

    /** What the search finds for the first of the keys that leads to another row than this one. */
    private static Optional<RepeatedKey> firstOther(
            List<RowKey> keys, Correction row, Function<RowKey, Optional<RepeatedKey>> search) {
        return keys.stream()
                .flatMap(key -> search.apply(key).stream())
                .filter(found -> found.line() != row.source().line()
                        || !Objects.equals(found.sheet(), row.metadata().sheet()))
                .findFirst();
    }

    private static RunFile file(Run run, Correction row) {
        return new RunFile(run.id(), row.source().file(), row.source().entry());
    }

    private static RepeatedKey place(RowKey key, Correction row) {
        return new RepeatedKey(key.fields(), row.source().line(), row.metadata().sheet());
    }

    private static Problem stillReading(RepeatedKey other) {
        return Problem.of(
                        Problem.Type.REFUSED_BY_RULE,
                        "The row now has the key of another row, which its run is still loading",
                        "Replay it again when the run has ended.")
                .withDetail("that row is on " + other.place());
    }

    private static Problem problem(RepeatedKey other) {
        return Problem.of(
                        Problem.Type.REFUSED_BY_RULE,
                        other.fields().isEmpty()
                                ? "The corrected row equals another row"
                                : "The corrected row has the " + String.join(" and ", other.fields())
                                        + " of another row",
                        "Only one of them is loaded. If this is another record, correct it again. If not, archive the failure.")
                .withDetail("that row is on " + other.place());
    }
}
