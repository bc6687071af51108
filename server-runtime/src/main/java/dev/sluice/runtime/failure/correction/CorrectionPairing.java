package dev.sluice.runtime.failure.correction;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.work.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Pairs corrections with the rows of another file. A row that equals one, before or after the correction, is its row. The
 * others are looked for by the values that the person left alone. Not thread-safe.
 */
public final class CorrectionPairing {
    private final CorrectionStore store;
    private final List<String> fromRuns;
    private final RowPairing<Optional<Message>> pairing = new RowPairing<>();
    private final List<Known> corrections = new ArrayList<>();
    private final Map<String, Deque<Integer>> byDigest = new HashMap<>();
    private final BitSet equalled = new BitSet();

    private record Known(String id, String origin, String place) {}

    /** A correction that the file may have in another form. Both say where a row is, and quote no value. */
    public record Doubt(String corrected, @Nullable String likeliest) {}

    public CorrectionPairing(CorrectionStore store, List<String> fromRuns) {
        this.store = store;
        this.fromRuns = fromRuns;
        store.forEachOf(fromRuns, stored -> {
            int number = pairing.add(stored.correction().leftAlone(), false);
            corrections.add(new Known(
                    stored.id(), stored.origin(), place(stored.correction().source())));
            stored.digests()
                    .forEach(digest -> byDigest.computeIfAbsent(digest, _ -> new ArrayDeque<>(1))
                            .add(number));
        });
    }

    public void offer(Message row) {
        JsonNode values = row.content().original();
        Deque<Integer> equal = byDigest.get(store.digest(values));
        while (equal != null && !equal.isEmpty()) {
            int number = equal.remove();
            if (!equalled.get(number)) {
                equalled.set(number);
                // The load finds such a pair by itself, so the row need not be kept.
                pairing.pair(number, values, Optional.empty());
                return;
            }
        }
        pairing.offer(values, Optional.of(row));
    }

    public List<Doubt> doubts() {
        List<RowPairing.Finding<Optional<Message>>> findings = pairing.findings();
        List<Doubt> doubts = new ArrayList<>();
        for (int i = 0; i < findings.size(); i++) {
            if (findings.get(i) instanceof RowPairing.Unsure<Optional<Message>> unsure) {
                Optional<Message> row = Objects.requireNonNullElse(unsure.likeliest(), Optional.empty());
                doubts.add(new Doubt(
                        corrections.get(i).place(),
                        row.map(Message::source).map(CorrectionPairing::place).orElse(null)));
            }
        }
        return doubts;
    }

    /** Notes what the run is to {@linkplain CorrectionStore#inherit inherit}. Until it does, the corrections stay as they are. */
    public void saveFor(String runId, Pipeline pipeline, boolean dropDoubts) {
        store.forgetSuccessors(fromRuns, runId);
        List<RowPairing.Finding<Optional<Message>>> findings = pairing.findings();
        for (int i = 0; i < findings.size(); i++) {
            Known known = corrections.get(i);
            if (findings.get(i) instanceof RowPairing.Paired<Optional<Message>> paired) {
                paired.row()
                        .ifPresent(row -> store.setSuccessor(
                                fromRuns,
                                known.origin(),
                                runId,
                                store.find(known.id())
                                        .flatMap(correction -> correction.forRow(row, pipeline))
                                        .orElse(null)));
            } else if (dropDoubts && findings.get(i) instanceof RowPairing.Unsure) {
                store.setSuccessor(fromRuns, known.origin(), runId, null);
            }
        }
    }

    private static String place(FailureLog.Source source) {
        return Objects.requireNonNullElse(source.entry(), source.name()) + " line " + source.line();
    }
}
