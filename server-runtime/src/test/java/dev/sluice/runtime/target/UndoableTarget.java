package dev.sluice.runtime.target;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.UndoLog;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A target's writer and its undo log, as loads and events use them. */
public record UndoableTarget(PipelineIds ids, TargetWriter writer, UndoLog log) {
    /** An undo's counts. */
    public record Counts(long removed, long restored, long kept, long gone) {
        public static Counts of(UndoLog.Result result) {
            return new Counts(result.removed(), result.restored(), result.kept(), result.gone());
        }
    }

    public static Load load(String id, String... supersedes) {
        return new Load(id, Set.of(supersedes));
    }

    /** The rows of the file that arrived at {@code time}, from the first. */
    public List<Delivery> file(int time, Load load, String... records) {
        return IntStream.range(0, records.length)
                .mapToObj(i -> row(time, i + 1, load, records[i]))
                .toList();
    }

    public Delivery row(int time, int number, Load load, String record) {
        return delivery(new MessageId.Row("file" + time + "-00000-", number), time, load, record);
    }

    public Delivery event(int time, String record) {
        return delivery(MessageId.of("event" + time), time, null, record);
    }

    /** Delivers a batch that must not fail, and returns its effects. */
    public List<Effect> deliver(List<Delivery> batch) throws InterruptedException {
        Map<DeliveryId, Effect> effects = new HashMap<>();
        assertThat(writer.deliver(batch, (delivery, effect) -> effects.put(delivery.deliveryId(), effect)))
                .isEmpty();
        return batch.stream()
                .map(delivery -> effects.getOrDefault(delivery.deliveryId(), Effect.INSERTED))
                .toList();
    }

    /** Takes the loads back to the end. The preview must have foreseen the counts. */
    public Counts undo(String... loads) throws InterruptedException {
        Counts foreseen = Counts.of(log.preview(Set.of(loads)));
        Counts counts = Counts.of(takeBack(loads));
        assertThat(foreseen).as("the preview").isEqualTo(counts);
        return counts;
    }

    public UndoLog.Result takeBack(String... loads) throws InterruptedException {
        UndoLog.Result result;
        do {
            result = log.takeBack(Set.of(loads));
        } while (result.remaining() > 0);
        return result;
    }

    private Delivery delivery(MessageId id, int time, Load load, String record) {
        var metadata = new Metadata(
                ids.organisationId(),
                ids.projectId(),
                ids.pipelineId(),
                id,
                Instant.ofEpochSecond(time),
                load == null ? null : "run" + time,
                null,
                null,
                null,
                null);
        return new Delivery(
                new DeliveryId(id, "t", 1), metadata, Json.read(record, ObjectNode.class), false, Map.of(), load);
    }
}
