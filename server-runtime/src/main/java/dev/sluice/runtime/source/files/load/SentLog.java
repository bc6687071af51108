package dev.sluice.runtime.source.files.load;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Indexes;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.work.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * Notes which rows the targets that cannot take a delivery back have had, and keeps a repeat or a replacement from sending
 * them again. A row is known by its id, and among the rows of a replaced file by a keyed digest of its data. Thread-safe.
 */
public final class SentLog {
    private static final Duration NOTE_INTERVAL = Duration.ofSeconds(1);
    private static final int DIGEST_LENGTH = 32;

    private final MongoCollection<Sent> sent;
    private final RunStore runs;
    private final Vault vault;

    /**
     * One delivery that was taken. A stored format.
     *
     * @param series the key of its run's {@link Repeat.Series}
     * @param place the connector, and where there the target sends
     * @param row the message id, and which of the row's arrivals at the target it was
     */
    public record Sent(
            String pipelineId,
            String runId,
            String series,
            int generation,
            String place,
            String target,
            String row,
            String data) {
        Sent ofEarlierLoad() {
            return new Sent(pipelineId, runId, series, 0, place, target, row, data);
        }
    }

    public SentLog(MongoDatabase database, RunStore runs, Vault vault) {
        this.sent = database.getCollection("sent_records", Sent.class);
        this.runs = runs;
        this.vault = vault;
        sent.createIndex(Indexes.ascending("runId", "row"));
        sent.createIndex(Indexes.ascending("series", "data"));
        sent.createIndex(Indexes.ascending("pipelineId"));
    }

    /** The same targets, with those that need it watched. */
    public TargetWriter.Opener watch(TargetWriter.Opener targets) {
        return (pipeline, targetId) -> {
            TargetWriter writer = targets.open(pipeline, targetId);
            return pipeline.pipeline().target(targetId).can(Capability.UNDO)
                    ? writer
                    : new Writer(pipeline.pipeline(), targetId, writer);
        };
    }

    /**
     * Releases up to 3 noted nothing. Given the rows of such a run with their histories, this works out what was sent.
     *
     * @param version the one that the run was loaded with
     */
    Consumer<List<Message>> ofEarlierRelease(Run run, Pipeline version, Predicate<MessageId> wasRead) {
        if (run.loads().generation() > 1
                || version.targets().values().stream().allMatch(target -> target.can(Capability.UNDO))) {
            return _ -> {};
        }
        return rows -> note(rows.stream()
                .flatMap(row -> arrivals(row, version, wasRead))
                .filter(arrival -> version.targets().containsKey(arrival.target())
                        && !version.target(arrival.target()).can(Capability.UNDO))
                .map(arrival -> entry(run, version, arrival.id(), ""))
                .toList());
    }

    /** By target id, how many of the run's rows it has had. */
    public Map<String, Long> countByTarget(String runId) {
        Map<String, Long> counts = new HashMap<>();
        sent.aggregate(
                        List.of(
                                Aggregates.match(eq("runId", runId)),
                                Aggregates.group(new Document("target", "$target").append("row", "$row")),
                                Aggregates.group("$_id.target", Accumulators.sum("rows", 1L))),
                        Document.class)
                .forEach(target -> counts.put(target.getString("_id"), target.getLong("rows")));
        return counts;
    }

    /** Deletes the notes of those runs that match. */
    public void deleteOfRuns(Predicate<String> runIds) {
        sent.distinct("runId", String.class).into(new ArrayList<>()).stream()
                .filter(runIds)
                .forEach(runId -> sent.deleteMany(eq("runId", runId)));
    }

    public void deleteAll(String pipelineId) {
        sent.deleteMany(eq("pipelineId", pipelineId));
    }

    private static Stream<Arrival> arrivals(Message row, Pipeline version, Predicate<MessageId> wasRead) {
        if (row.history() != null) {
            return row.history().delivered().stream();
        }
        return (wasRead.test(row.metadata().messageId()) ? row.outcomes(version) : List.<Outcome>of())
                .stream()
                        .flatMap(path -> path instanceof Outcome.Emitted emitted
                                ? Stream.of(emitted.arrival())
                                : Stream.empty());
    }

    private void note(List<Sent> entries) {
        if (!entries.isEmpty()) {
            sent.insertMany(entries);
        }
    }

    private static Sent entry(Run run, Pipeline pipeline, DeliveryId id, String data) {
        Target target = pipeline.target(id.target());
        return new Sent(
                run.pipelineId(),
                run.id(),
                run.repeat().series().key(run.id()),
                run.loads().generation(),
                target.connector() + "/" + target.options().address(),
                id.target(),
                id.message() + "." + id.number(),
                data);
    }

    private final class Writer implements TargetWriter {
        private final Pipeline pipeline;
        private final String targetId;
        private final TargetWriter writer;

        Writer(Pipeline pipeline, String targetId, TargetWriter writer) {
            this.pipeline = pipeline;
            this.targetId = targetId;
            this.writer = writer;
        }

        @Override
        public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects)
                throws InterruptedException {
            Set<DeliveryId> had = new HashSet<>();
            Map<DeliveryId, Sent> due = new HashMap<>();
            deliveries.stream()
                    .filter(delivery -> delivery.metadata().runId() != null)
                    .collect(Collectors.groupingBy(delivery ->
                            Objects.requireNonNull(delivery.metadata().runId())))
                    .forEach((runId, rows) -> runs.find(runId).ifPresent(run -> sort(run, rows, effects, had, due)));
            List<Delivery> rest = deliveries.stream()
                    .filter(delivery -> !had.contains(delivery.deliveryId()))
                    .toList();
            if (due.isEmpty()) {
                return rest.isEmpty() ? List.of() : writer.deliver(rest, effects);
            }
            // A batch can take minutes, and what was taken before a cancel or a crash must not be sent again.
            List<Sent> taken = new ArrayList<>();
            var nextNote = new AtomicLong(System.nanoTime() + NOTE_INTERVAL.toNanos());
            try {
                return writer.deliver(rest, (delivery, _) -> {
                    Optional.ofNullable(due.get(delivery.deliveryId())).ifPresent(taken::add);
                    if (System.nanoTime() - nextNote.get() > 0) {
                        note(taken);
                        taken.clear();
                        nextNote.set(System.nanoTime() + NOTE_INTERVAL.toNanos());
                    }
                });
            } finally {
                // On another thread, which an interrupt of this one does not stop.
                CompletableFuture.runAsync(() -> note(taken), Thread::startVirtualThread)
                        .join();
            }
        }

        @Override
        public List<DeliveryFailure> check(List<Delivery> deliveries) throws InterruptedException {
            return writer.check(deliveries);
        }

        /** Adds each row to those that the target has {@code had}, or to those that are {@code due}. */
        private void sort(
                Run run, List<Delivery> rows, EffectListener effects, Set<DeliveryId> had, Map<DeliveryId, Sent> due) {
            List<Sent> wanted = rows.stream()
                    .map(row -> entry(run, pipeline, row.deliveryId(), digest(row)))
                    .toList();
            String place = wanted.getFirst().place();
            Map<String, Integer> generationByRow = new HashMap<>();
            find(
                            place,
                            and(
                                    eq("runId", run.id()),
                                    in("row", wanted.stream().map(Sent::row).toList())))
                    .forEach(old -> generationByRow.merge(old.row(), old.generation(), Math::max));
            List<String> earlier = run.repeat().series().earlier();
            Set<String> earlierData = earlier.isEmpty()
                    ? Set.of()
                    : find(
                                    place,
                                    and(
                                            in("series", earlier),
                                            in(
                                                    "data",
                                                    wanted.stream()
                                                            .map(Sent::data)
                                                            .toList())))
                            .map(Sent::data)
                            .collect(Collectors.toSet());
            List<Sent> inherited = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                Sent row = wanted.get(i);
                Integer generation = generationByRow.get(row.row());
                if (generation != null && generation == row.generation()) {
                    had.add(rows.get(i).deliveryId());
                } else if (!run.repeat().resend() && (generation != null || earlierData.contains(row.data()))) {
                    had.add(rows.get(i).deliveryId());
                    effects.report(rows.get(i), EffectListener.Effect.SENT_BEFORE);
                    if (generation == null) {
                        inherited.add(row.ofEarlierLoad());
                    }
                } else {
                    due.put(rows.get(i).deliveryId(), row);
                }
            }
            // The run keeps its own notes, as retention deletes those of the replaced run first.
            note(inherited);
        }

        /** The notes of this target, and of one at the same place whose id is gone, as after it was renamed. */
        private Stream<Sent> find(String place, Bson filter) {
            return sent.find(and(filter, eq("place", place))).into(new ArrayList<>()).stream()
                    .filter(old ->
                            old.target().equals(targetId) || !pipeline.targets().containsKey(old.target()));
        }

        private String digest(Delivery delivery) {
            Map<String, JsonNode> fields = new TreeMap<>();
            delivery.data().properties().forEach(field -> fields.put(field.getKey(), field.getValue()));
            if (pipeline.target(targetId).includeMetadata()) {
                fields.remove("_meta");
            }
            return vault.fingerprint(Json.text(fields)).substring(0, DIGEST_LENGTH);
        }
    }
}
