package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.FieldUse;
import dev.sluice.domain.model.step.KeySteps;
import dev.sluice.domain.model.step.KeySteps.KeepFirst;
import dev.sluice.domain.model.step.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of one file that repeat a key of a {@code keep_first} step. It must see every row once, in the file's
 * order, and the engine then runs them in any order. Not thread-safe.
 */
public final class RepeatFinder {
    public static final int MAX_KEYS = 3_000_000;

    /** Why a file ends at the row that makes the finder {@link #isFull}. */
    public static final String TOO_MANY_KEYS = String.format(
            Locale.ROOT,
            "The file has more than %,d different keys, which is the most that keep_first compares. Split the file, or give the target keyFields in place of that step.",
            MAX_KEYS);

    /** A row's place is its line, and in the bits above these the number of its sheet, from 1. */
    private static final int LINE_BITS = 40;

    private final Pipeline pipeline;

    /** Those of {@code prepare}, up to the last {@code keep_first}. */
    private final List<Step> steps;

    private final SeenKeys seen = new SeenKeys();
    private final List<@Nullable String> sheets = new ArrayList<>();

    /** A row's key for the step at one position in {@code prepare}. */
    private record Key(int position, KeepFirst step, String text) {}

    /** A row's key, which can be compared among versions of a pipeline. {@code fields} are sorted. */
    public record RowKey(List<String> fields, String text) {}

    public RepeatFinder(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.steps = pipeline.prepare().reversed().stream()
                .dropWhile(step -> KeySteps.keepFirst(step).isEmpty())
                .toList()
                .reversed();
    }

    /** False if the pipeline has no such step, so that no row needs to be shown. */
    public boolean isNeeded() {
        return !steps.isEmpty();
    }

    public boolean isFull() {
        return seen.size() > MAX_KEYS;
    }

    /** Takes the file's next row. Null unless it is a repeat. */
    public @Nullable RepeatedKey next(ObjectNode row, Metadata metadata, Map<String, String> formats) {
        Long line = metadata.line();
        if (line == null || !isNeeded()) {
            return null;
        }
        if (sheets.isEmpty() || !Objects.equals(sheets.getLast(), metadata.sheet())) {
            sheets.add(metadata.sheet());
        }
        for (Key key : keys(row, metadata, formats)) {
            long first =
                    seen.putIfAbsent(key.position() + " " + key.text(), ((long) sheets.size() << LINE_BITS) | line);
            if (first != SeenKeys.ABSENT) {
                return repeated(key.step(), first);
            }
        }
        return null;
    }

    /** The row's keys. It does not count as one of the file's rows. */
    public List<RowKey> keysOf(ObjectNode row, Metadata metadata, Map<String, String> formats) {
        return keys(row, metadata, formats).stream()
                .map(key -> new RowKey(sortedFields(key.step()), key.text()))
                .toList();
    }

    /** The first of the rows so far that has this key. */
    public Optional<RepeatedKey> firstWith(RowKey key) {
        for (int position = 0; position < steps.size(); position++) {
            KeepFirst step = KeySteps.keepFirst(steps.get(position)).orElse(null);
            if (step != null && sortedFields(step).equals(key.fields())) {
                long first = seen.get(position + " " + key.text());
                if (first != SeenKeys.ABSENT) {
                    return Optional.of(repeated(step, first));
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> sortedFields(KeepFirst step) {
        return step.fields().stream().sorted().toList();
    }

    private RepeatedKey repeated(KeepFirst step, long place) {
        return new RepeatedKey(
                step.fields(), place & ((1L << LINE_BITS) - 1), sheets.get((int) (place >> LINE_BITS) - 1));
    }

    /** A repeat stays one until a person edits its key. A repair does not count, as it may change the first row alike. */
    static @Nullable RepeatedKey stillRepeated(Pipeline pipeline, EngineInput input) {
        EngineInput.Repeated repeated = input.repeated();
        if (repeated == null || repeated.row().equals(input.record())) {
            return repeated == null ? null : repeated.key();
        }
        var finder = new RepeatFinder(pipeline);
        Function<ObjectNode, List<Key>> keysOf =
                row -> finder.keys(row, input.metadata(), input.columnFormats()).stream()
                        .filter(key -> Set.copyOf(key.step().fields())
                                .equals(Set.copyOf(repeated.key().fields())))
                        .toList();
        return keysOf.apply(repeated.row()).equals(keysOf.apply(input.record())) ? repeated.key() : null;
    }

    /**
     * Goes on past a step that fails, because a row that is mended and replayed must not become a second first. Where the key
     * depends on such a step, only an equal row is known to have the same one.
     */
    private List<Key> keys(ObjectNode row, Metadata metadata, Map<String, String> formats) {
        ObjectNode record = steps.size() == 1 ? row : TableHeader.copy(row);
        var context = new RecordContext(metadata, pipeline.schema(), formats).using(pipeline.tables());
        Set<String> unknown = new HashSet<>();
        List<Key> keys = new ArrayList<>(1);
        for (int position = 0; position < steps.size(); position++) {
            Step step = steps.get(position);
            KeepFirst keepFirst = KeySteps.keepFirst(step).orElse(null);
            try {
                if (!unknown.isEmpty() && step.uses().stream().anyMatch(use -> reads(use, unknown))) {
                    addWritten(step, unknown);
                    if (keepFirst != null) {
                        keys.add(new Key(position, keepFirst, "row " + KeepFirst.WHOLE_RECORD.keyOf(row, context)));
                    }
                } else if (keepFirst == null) {
                    step.apply(record, context);
                } else if (step.condition().test(record, context)) {
                    keys.add(new Key(position, keepFirst, keepFirst.keyOf(record, context)));
                }
            } catch (RuntimeException e) {
                // The engine meets the same fault, and logs it.
                addWritten(step, unknown);
            }
        }
        keys.removeIf(key -> key.text().isEmpty());
        return keys;
    }

    private static boolean reads(FieldUse use, Set<String> fields) {
        return switch (use) {
            case FieldUse.Reads(FieldKey key) -> fields.contains(key.firstName());
            case FieldUse.Masks(FieldKey key) -> fields.contains(key.firstName());
            case FieldUse.Moves move -> fields.contains(move.from().firstName());
            case FieldUse.ReadsAny _ -> true;
            default -> false;
        };
    }

    private static void addWritten(Step step, Set<String> fields) {
        for (FieldUse use : step.uses()) {
            (use instanceof FieldUse.Changes(FieldKey key) ? Optional.of(key) : use.addedKey())
                    .ifPresent(written -> fields.add(written.firstName()));
        }
    }
}
