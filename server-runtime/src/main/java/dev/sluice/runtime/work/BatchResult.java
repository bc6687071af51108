package dev.sluice.runtime.work;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What became of a batch: counts, and the exceptions. An exception is a record that has failed, now or before, and has a
 * result of its own. All other records that took the same routes, with the same effects, share the result of the first of them.
 */
public final class BatchResult {
    private final IntFunction<MessageId> ids;
    private final List<MessageResult> results;
    private final IdentityHashMap<MessageResult, Integer> groups = new IdentityHashMap<>();
    private final List<MessageResult> exceptions = new ArrayList<>();

    BatchResult(IntFunction<MessageId> ids, List<MessageResult> results) {
        this.ids = ids;
        this.results = results;
        for (MessageResult result : results) {
            groups.merge(result, 1, Integer::sum);
            if (result.isException()) {
                exceptions.add(result);
            }
        }
    }

    public int size() {
        return results.size();
    }

    public MessageId id(int index) {
        return ids.apply(index);
    }

    public Verdict verdict(int index) {
        return results.get(index).verdict();
    }

    /** The record's arrivals at targets, in this attempt and all before it. */
    public DeliveryHistory history(int index) {
        MessageResult result = results.get(index);
        return result.isException() ? result.history() : result.history().forMessage(id(index));
    }

    /** Gives each distinct result, with the number of records that have it. */
    public void forEachGroup(BiConsumer<MessageResult, Integer> action) {
        groups.forEach(action);
    }

    /** In the order of the batch. */
    public List<MessageResult> exceptions() {
        return exceptions;
    }

    public RecordCounts counts() {
        return groups.entrySet().stream()
                .map(group -> RecordCounts.of(group.getKey().verdict(), group.getValue()))
                .reduce(RecordCounts.NONE, RecordCounts::plus);
    }

    /**
     * The effects of the records that have never failed. Those of the others outlast a checkpoint and grow with replays,
     * so the {@link FailureRecorder} counts them.
     */
    public EffectCounts effects() {
        return EffectCounts.sum(groups.entrySet().stream()
                .filter(group -> !group.getKey().isRecorded()
                        && !(group.getKey().message().content() instanceof Message.Resolved))
                .flatMap(group -> group.getKey().history().uncounted(group.getValue())));
    }

    /** Why a target could not be reached, if one could not. */
    public Optional<Problem> outage() {
        return exceptions.stream().flatMap(result -> result.outage().stream()).findFirst();
    }

    /** The result of only the records at the matching indexes. */
    public BatchResult filter(IntPredicate keep) {
        int[] kept = IntStream.range(0, size()).filter(keep).toArray();
        return new BatchResult(
                index -> id(kept[index]),
                Arrays.stream(kept).mapToObj(results::get).toList());
    }

    BatchResult withoutOutages() {
        return filter(index -> results.get(index).outage().isEmpty());
    }
}
