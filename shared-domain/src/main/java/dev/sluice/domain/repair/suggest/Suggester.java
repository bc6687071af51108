package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.step.FieldUse;
import dev.sluice.domain.model.step.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes failed records and a sample of the records around them, and suggests repairs. It keeps one record for each
 * distinct wrong value. The same records in the same order give the same suggestions. Not thread-safe.
 */
public final class Suggester {
    public static final int MOST_RECORDS = 50_000;
    private static final long MOST_KEPT_BYTES = 32L << 20;
    private static final int MOST_FAILED_WITNESSES = 1000;

    /** Those that drop information keep the order of their proposers, in which the one that drops most is last. */
    private static final Comparator<Suggestion> BEST_FIRST = Comparator.comparing(Suggestion::risk)
            .thenComparingLong(suggestion -> suggestion.risk() == Suggestion.Risk.DROPS ? 0 : -suggestion.fixes());

    /** A wrong value goes to the first that changes it, so those that lose nothing come before those that guess or drop. */
    private static final List<Proposer> PROPOSERS = List.of(
            MisplacedValues::propose,
            CaseAndSpacing::propose,
            EmptyMarkers::usual,
            NumberFormats::propose,
            Percentages::propose,
            Quantities::knownUnits,
            DateFormats::propose,
            TimeFormats::propose,
            StrayText::punctuation,
            EmptyMarkers::likely,
            NearestValues::propose,
            Quantities::otherWords,
            StrayText::words,
            EmptyMarkers::lastResort);

    private final Pipeline pipeline;
    private final BiFunction<Outcome.Failed, Problem, String> causeIds;
    private final @Nullable String onlyCause;
    private final Map<FieldKey, FieldEvidence> fields = new LinkedHashMap<>();
    private final Map<FieldKey, Field> castFields = new HashMap<>();
    private final Map<String, Long> causeCounts = new HashMap<>();
    private final List<CandidateTrial.Witness> witnesses = new ArrayList<>();
    private int records;
    private long keptBytes;

    /**
     * Starts with no records.
     *
     * @param causeIds gives the id of the cause of one field's problem
     * @param onlyCause the one cause to mend, or null for all
     */
    public Suggester(
            Pipeline pipeline, BiFunction<Outcome.Failed, Problem, String> causeIds, @Nullable String onlyCause) {
        this.pipeline = pipeline;
        this.causeIds = causeIds;
        this.onlyCause = onlyCause;
        pipeline.schema().fields().forEach(field -> fields.put(field.key(), new FieldEvidence(field, fields)));
        pipeline.targets()
                .keySet()
                .forEach(target -> pipeline.typedFields(target).forEach(castFields::putIfAbsent));
    }

    /** Whether it has taken as many failed records as it can. */
    public boolean isFull() {
        return records >= MOST_RECORDS || keptBytes >= MOST_KEPT_BYTES;
    }

    public void addFailed(EngineInput input) {
        records++;
        if (add(input, true, records <= MOST_FAILED_WITNESSES)) {
            keptBytes += Json.bytes(input.record()).length;
        }
    }

    /** A record, good or not, that shows how the fields are written. It counts in no suggestion. The caller bounds them. */
    public void addSample(EngineInput input) {
        add(input, false, true);
    }

    /** By cause, the largest first, and for each cause the best first. */
    public List<Suggestion> suggest(SensitiveFields sensitive) {
        List<Suggestion> found = new ArrayList<>();
        for (FieldEvidence evidence : fields.values()) {
            var trial = new CandidateTrial(pipeline, evidence, witnesses, sensitive);
            for (Proposer proposer : PROPOSERS) {
                List<WrongValue> open = trial.open();
                if (!open.isEmpty()) {
                    proposer.propose(evidence, open)
                            .forEach(candidate -> trial.run(candidate).ifPresent(found::add));
                }
            }
        }
        found.sort(Comparator.<Suggestion>comparingLong(suggestion -> -causeCounts.getOrDefault(suggestion.cause(), 0L))
                .thenComparing(Suggestion::cause)
                .thenComparing(BEST_FIRST));
        return found;
    }

    /** Returns whether the record is kept. */
    private boolean add(EngineInput input, boolean counted, boolean witness) {
        Trace trace = Engine.trace(pipeline, input);
        Map<FieldKey, Outcome.Failed> failures = new HashMap<>();
        Map<FieldKey, Problem> problems = CandidateTrial.problems(trace.outcomes(), failures::put);
        var record = new CandidateTrial.Witness(input, Set.copyOf(problems.keySet()));
        boolean kept = witness;
        for (Map.Entry<FieldKey, Problem> wrong : problems.entrySet()) {
            Outcome.Failed failed = Objects.requireNonNull(failures.get(wrong.getKey()));
            FieldEvidence evidence = evidenceOf(wrong.getKey(), wrong.getValue());
            if (evidence == null) {
                continue;
            }
            String cause = causeIds.apply(failed, wrong.getValue());
            WrongValue value = addWrong(evidence, record, cause, failed.stage());
            value.seen++;
            if (counted && (onlyCause == null || onlyCause.equals(cause))) {
                value.count++;
                value.onlyProblem += problems.size() == 1 ? 1 : 0;
                causeCounts.merge(cause, 1L, Long::sum);
            }
            kept |= value.count <= 1 && value.input.equals(input);
        }
        trace.visits().stream()
                .filter(visit -> visit.stage() == Stage.SCHEMA)
                .forEach(visit -> fields.forEach((key, evidence) -> {
                    if (!problems.containsKey(key)) {
                        evidence.addValid(key.read(visit.before()), input.columnFormats());
                    }
                }));
        if (witness) {
            witnesses.add(record);
        }
        return kept;
    }

    private WrongValue addWrong(FieldEvidence evidence, CandidateTrial.Witness record, String cause, Stage stage) {
        EngineInput input = record.input();
        evidence.arrivesAs(source(pipeline, evidence.field.key(), input.record()));
        return evidence.addWrong(
                new WrongValue.Identity(
                        evidence.key().read(input.record()),
                        cause,
                        stage,
                        evidence.field.formatFor(input.columnFormats()),
                        MisplacedValues.neighbours(evidence.key(), input.record())),
                record);
    }

    /** Null for a field whose type is not known. One that could not be compared with a number is to be a number. */
    private @Nullable FieldEvidence evidenceOf(FieldKey key, Problem problem) {
        Field field = problem.type() == Problem.Type.INCOMPARABLE_VALUES
                ? castFields.getOrDefault(key, Field.of(key, FieldType.DECIMAL))
                : castFields.get(key);
        return field == null ? fields.get(key) : fields.computeIfAbsent(key, _ -> new FieldEvidence(field, fields));
    }

    /** Follows the field back through the renames of {@code prepare}, to where the record has it. */
    public static FieldKey source(Pipeline pipeline, FieldKey key, ObjectNode record) {
        FieldKey source = key;
        for (Step step : pipeline.prepare().reversed()) {
            for (FieldUse use : step.uses()) {
                if (!source.isIn(record)
                        && use instanceof FieldUse.Moves moves
                        && moves.to().equals(source)) {
                    source = moves.from();
                }
            }
        }
        return source.isIn(record) ? source : key;
    }
}
