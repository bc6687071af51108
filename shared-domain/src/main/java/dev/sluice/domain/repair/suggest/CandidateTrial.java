package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.repair.suggest.Suggestion.ExampleChange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries one field's candidates in turn. One becomes a suggestion if the engine shows that it mends something new, if it
 * changes no valid value, and if it does not disagree with an earlier suggestion, so that their order never matters.
 */
final class CandidateTrial {
    private static final int EXAMPLES = 5;

    private final Pipeline pipeline;
    private final FieldEvidence evidence;
    private final List<Witness> witnesses;
    private final SensitiveFields sensitive;
    private final List<WrongValue> selected;
    private final Map<WrongValue, Change> taken = new HashMap<>();

    /** A record whose fields, other than the {@code wrong} ones, no suggestion may change. */
    record Witness(EngineInput input, Set<FieldKey> wrong) {}

    /** {@code after} has the changed fields alone, and is null if the steps fail. */
    private record Change(
            WrongValue value,
            @Nullable ObjectNode after,
            @Nullable String choice) {}

    CandidateTrial(Pipeline pipeline, FieldEvidence evidence, List<Witness> witnesses, SensitiveFields sensitive) {
        this.pipeline = pipeline;
        this.evidence = evidence;
        this.witnesses = witnesses;
        this.sensitive = sensitive;
        this.selected =
                evidence.wrong().stream().filter(value -> value.count > 0).toList();
    }

    /** The first problem of each field that the outcomes name. {@code failures} is told where each arose. */
    static Map<FieldKey, Problem> problems(List<Outcome> outcomes, BiConsumer<FieldKey, Outcome.Failed> failures) {
        Map<FieldKey, Problem> problems = new LinkedHashMap<>();
        for (Outcome outcome : outcomes) {
            if (outcome instanceof Outcome.Failed failed) {
                for (Problem problem : failed.problem().each()) {
                    FieldKey key = problem.field() == null ? null : FieldKey.parse(problem.field());
                    if (key != null && problems.putIfAbsent(key, problem) == null) {
                        failures.accept(key, failed);
                    }
                }
            }
        }
        return problems;
    }

    /** The selected values that no suggestion changes yet. */
    List<WrongValue> open() {
        return selected.stream().filter(value -> !taken.containsKey(value)).toList();
    }

    Optional<Suggestion> run(Candidate candidate) {
        List<FieldKey> keys = Stream.concat(Stream.of(evidence.key()), Stream.ofNullable(candidate.otherField()))
                .toList();
        boolean hidden =
                sensitive.touches(evidence.field.key()) || keys.stream().anyMatch(sensitive::touches);
        ArrayNode json = Json.array().addAll(candidate.steps());
        List<Step> steps = hidden && candidate.quotesValues() ? List.of() : parse(json);
        if (steps.isEmpty()) {
            return Optional.empty();
        }
        List<Change> changes = new ArrayList<>();
        IdentityHashMap<Change, @Nullable ObjectNode> results = new IdentityHashMap<>();
        for (WrongValue value : selected) {
            ObjectNode before = only(keys, value.input.record());
            ObjectNode after = apply(steps, before, value.input);
            if (!before.equals(after)) {
                var change = new Change(value, after == null ? null : part(after, keys), candidate.choice());
                if (disagrees(change)) {
                    return Optional.empty();
                }
                changes.add(change);
                results.put(change, after);
            }
        }
        if (changes.stream().noneMatch(this::isNew)
                || witnesses.stream().anyMatch(witness -> harms(steps, candidate, keys, witness))) {
            return Optional.empty();
        }
        var own = new Schema(pipeline.schema().fields().stream()
                .filter(field ->
                        field.key().equals(evidence.field.key()) || field.key().equals(candidate.otherField()))
                .toList());
        List<Change> mended = changes.stream()
                .filter(change -> endsAtSchema(change.value(), keys)
                        ? passes(own, results.get(change), change.value().input)
                        : isMended(change.value(), steps, candidate))
                .toList();
        if (mended.stream().noneMatch(this::isNew)) {
            return Optional.empty();
        }
        changes.forEach(change -> taken.putIfAbsent(change.value(), change));
        return Optional.of(new Suggestion(
                commonestCause(mended),
                evidence.field.name(),
                candidate.title(),
                json,
                mended.stream().mapToLong(change -> change.value().count).sum(),
                mended.stream().mapToLong(change -> change.value().onlyProblem).sum(),
                candidate.risk(),
                candidate.caution(),
                candidate.choice() == null ? null : evidence.field.name() + ": " + candidate.choice(),
                hidden ? List.of() : examples(mended, keys)));
    }

    /** Empty if a name or a value from the records cannot be written in a step. */
    private static List<Step> parse(ArrayNode json) {
        try {
            return Steps.parseRepair(json);
        } catch (InvalidSpecException e) {
            return List.of();
        }
    }

    /** A candidate's steps use no other fields, and copying a wide record for each trial takes long. */
    private static ObjectNode only(List<FieldKey> keys, ObjectNode record) {
        ObjectNode only = Json.object();
        for (FieldKey key : keys) {
            JsonNode value = record.get(key.firstName());
            if (value != null) {
                only.set(key.firstName(), value);
            }
        }
        return only;
    }

    /** {@code before} is a part of the input's record. Null if a step fails. */
    private @Nullable ObjectNode apply(List<Step> steps, ObjectNode before, EngineInput input) {
        ObjectNode record = before.deepCopy();
        var context =
                new RecordContext(input.metadata(), pipeline.schema(), input.columnFormats()).using(pipeline.tables());
        try {
            steps.forEach(step -> step.apply(record, context));
            return record;
        } catch (ProblemException e) {
            return null;
        }
    }

    /**
     * Whether the record goes straight to the schema, and fails there on a field that the steps leave alone. Then only their
     * own fields need checking, and the engine would spend most of its time on describing the others again.
     */
    private boolean endsAtSchema(WrongValue value, List<FieldKey> keys) {
        return pipeline.prepare().isEmpty()
                && value.input.repair().isEmpty()
                && value.identity.stage() == Stage.SCHEMA
                && value.wrongFields.stream()
                        .anyMatch(wrong ->
                                keys.stream().noneMatch(key -> key.firstName().equals(wrong.firstName())));
    }

    private static boolean passes(Schema schema, @Nullable ObjectNode record, EngineInput input) {
        if (record == null) {
            return false;
        }
        try {
            schema.apply(record, input.columnFormats());
            return true;
        } catch (ProblemException e) {
            return false;
        }
    }

    private boolean isNew(Change change) {
        return !taken.containsKey(change.value()) || isOtherReading(change);
    }

    private boolean isMended(WrongValue value, List<Step> steps, Candidate candidate) {
        EngineInput input = value.input;
        List<Outcome> outcomes = Engine.run(
                pipeline,
                new EngineInput(
                        input.record(), input.metadata(), input.columnFormats(), steps, List.of(), input.repeated()));
        Set<FieldKey> wrong = problems(outcomes, (_, _) -> {}).keySet();
        return !wrong.contains(evidence.field.key())
                && !wrong.contains(candidate.otherField())
                && outcomes.stream()
                        .noneMatch(outcome -> outcome instanceof Outcome.Failed failed
                                && failed.route().isEmpty()
                                && failed.stage().compareTo(value.identity.stage()) < 0);
    }

    private boolean disagrees(Change change) {
        Change earlier = taken.get(change.value());
        return earlier != null && !Objects.equals(earlier.after(), change.after()) && !isOtherReading(change);
    }

    private boolean isOtherReading(Change change) {
        Change earlier = taken.get(change.value());
        return earlier != null
                && change.choice() != null
                && change.choice().equals(earlier.choice())
                && !Objects.equals(earlier.after(), change.after());
    }

    /** A step may rewrite a valid value, as long as the schema makes the same of it. */
    private boolean harms(List<Step> steps, Candidate candidate, List<FieldKey> keys, Witness witness) {
        Field field = evidence.field;
        FieldKey other = candidate.otherField();
        if (witness.wrong().contains(field.key())
                || (other != null && witness.wrong().contains(other))) {
            return false;
        }
        ObjectNode before = only(keys, witness.input().record());
        ObjectNode after = apply(steps, before, witness.input());
        if (before.equals(after)) {
            return false;
        }
        ValueFormat format = field.formatFor(witness.input().columnFormats());
        Optional<JsonNode> was = field.read(evidence.key().read(before), format);
        // A record that failed before its field was checked may hold a wrong value there.
        return (was.isPresent() || witness.wrong().isEmpty())
                && (after == null
                        || other != null
                        || was.isEmpty()
                        || !was.equals(field.read(evidence.key().read(after), format)));
    }

    private static String commonestCause(List<Change> mended) {
        Map<String, Long> counts = new TreeMap<>();
        mended.forEach(change -> counts.merge(change.value().identity.cause(), change.value().count, Long::sum));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static List<ExampleChange> examples(List<Change> mended, List<FieldKey> keys) {
        Map<ObjectNode, ExampleChange> examples = new LinkedHashMap<>();
        for (Change change : mended) {
            ObjectNode before = part(change.value().input.record(), keys);
            examples.merge(
                    before,
                    new ExampleChange(before, Objects.requireNonNull(change.after()), change.value().count),
                    (first, next) -> new ExampleChange(before, first.after(), first.count() + next.count()));
        }
        return examples.values().stream()
                .sorted(Comparator.comparingLong(ExampleChange::count).reversed())
                .limit(EXAMPLES)
                .toList();
    }

    private static ObjectNode part(ObjectNode record, List<FieldKey> keys) {
        ObjectNode part = Json.object();
        keys.forEach(key -> part.set(key.toString(), key.read(record)));
        return part;
    }
}
