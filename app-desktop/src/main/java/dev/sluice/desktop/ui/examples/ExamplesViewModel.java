package dev.sluice.desktop.ui.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.examples.GridCell.Position;
import dev.sluice.desktop.ui.examples.GridCell.State;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.repair.learn.CellLearner;
import dev.sluice.domain.repair.learn.CellLearner.Rule;
import dev.sluice.domain.repair.learn.Proposal;
import dev.sluice.domain.repair.learn.task.Fields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows, what a person has typed into them, and the steps that are learned from that. Give it {@link #setRows}, show it in
 * an {@link ExampleGrid}, and read {@link #steps} after each change. It learns off the UI thread, and the newest
 * correction wins.
 */
public final class ExamplesViewModel extends ObservableState {
    private static final int MOST_COLUMNS = 60;

    private final BackgroundExecutor background;
    private final @Nullable FieldKey newField;
    private final CellLearner learner;
    private final Corrections corrections;
    private final Map<String, ExampleRow> rows = new LinkedHashMap<>();
    private final Set<FieldKey> hidden = new HashSet<>();
    private final Map<String, JsonNode> results = new HashMap<>();
    private final Map<Position, Proposal.Reason> doubts = new LinkedHashMap<>();
    private final Map<String, ExampleRow> checked = new HashMap<>();
    private List<FieldKey> columns = List.of();
    private ArrayNode steps = Json.array();
    private List<Rule> rules = List.of();
    private Cancellable job = Cancellable.NONE;
    private boolean learning;
    private @Nullable String error;

    private ExamplesViewModel(BackgroundExecutor background, @Nullable FieldKey newField) {
        this.background = background;
        this.newField = newField;
        learner = new CellLearner(newField == null);
        corrections = new Corrections(newField != null);
    }

    /** For failed records. The steps change only values like those that are wrong. */
    public static ExamplesViewModel forRepair(BackgroundExecutor background) {
        return new ExamplesViewModel(background, null);
    }

    /** For a field that every record is to get. It is the first column, and the only one that can be typed in. */
    public static ExamplesViewModel forNewField(BackgroundExecutor background, FieldKey field) {
        return new ExamplesViewModel(background, field);
    }

    public void setRows(List<ExampleRow> all) {
        setRows(all, Set.of(), Set.of());
    }

    /**
     * Replaces the rows, of which there should be at most about 1,000. Corrections stay with their rows' ids.
     *
     * @param numbers the fields in which a typed number is a number
     * @param sensitive fields that are neither typed in nor learned from, besides those that hold a hidden value
     */
    public void setRows(List<ExampleRow> all, Set<FieldKey> numbers, Set<FieldKey> sensitive) {
        rows.clear();
        hidden.addAll(sensitive);
        for (ExampleRow row : all) {
            rows.put(row.id(), row);
            hidden.addAll(HiddenValues.keysIn(row.record()));
        }
        corrections.retain(rows.keySet(), numbers);
        // Columns keep their places once a person has typed in them.
        columns = Stream.of(
                        columns.stream().filter(_ -> hasCorrections()),
                        Stream.ofNullable(newField),
                        columnsOf(all).stream().sorted(Comparator.comparingInt(key -> rank(key, all))))
                .flatMap(keys -> keys)
                .distinct()
                .limit(MOST_COLUMNS)
                .toList();
        results.clear();
        checked.clear();
        learn();
    }

    /** The rows as the runtime found them after the learned steps, so that a cell that is still wrong can say so. */
    public void setChecked(List<ExampleRow> after) {
        after.forEach(row -> checked.put(row.id(), row));
        changed();
    }

    /** Takes what a person typed. Empty text is no value. */
    public void correct(Position cell, String text) {
        if (isEditable(cell)) {
            corrections.type(cell, text, cell.field().read(row(cell).record()));
            learn();
        }
    }

    /** Makes the proposed value an example. */
    public void confirm(Position cell) {
        if (isEditable(cell)) {
            corrections.put(cell, cell.field().read(result(row(cell))));
            learn();
        }
    }

    public void takeBack(Position cell) {
        corrections.remove(cell);
        learn();
    }

    /** Keeps the correction, and learns nothing from it. */
    public void keepToItsRow(Position cell) {
        corrections.keepToItsRow(cell);
        learn();
    }

    /** Forgets the corrections that the steps make, for a caller that has taken the steps over. */
    public void forgetLearned() {
        List<Position> kept = unlearned().toList();
        corrections.positions().stream().filter(cell -> !kept.contains(cell)).forEach(corrections::remove);
        show(List.of(), nothing());
        learn();
    }

    /** Locks rows that have been dealt with. Their corrections go on teaching. */
    public void markSent(Collection<String> rowIds) {
        corrections.markSent(rowIds);
        changed();
    }

    /** Empty if nothing is learned. While {@link #isLearning}, they are those of the corrections before. */
    public ArrayNode steps() {
        return steps;
    }

    public List<Rule> rules() {
        return rules;
    }

    public boolean isLearning() {
        return learning;
    }

    public boolean hasCorrections() {
        return corrections.positions().stream().anyMatch(cell -> !corrections.isSent(cell.rowId()));
    }

    /** By row id, each original record with the corrections that the steps do not make. */
    public Map<String, ObjectNode> correctedAlone() {
        Map<String, ObjectNode> records = new LinkedHashMap<>();
        unlearned()
                .forEach(cell -> cell.field()
                        .write(
                                records.computeIfAbsent(
                                        cell.rowId(), _ -> row(cell).original().deepCopy()),
                                Objects.requireNonNull(corrections.value(cell))));
        return records;
    }

    /** The proposed values that a person should check, first those whose correction would teach most. */
    public List<Position> unsure() {
        return doubts.keySet().stream()
                .filter(cell -> rows.containsKey(cell.rowId()) && cell(cell).state() == State.UNSURE)
                .toList();
    }

    /** Whether the steps empty a cell that has a value. */
    public boolean emptiesValues() {
        return rules.stream()
                .map(Rule::field)
                .anyMatch(field -> rows.values().stream()
                        .anyMatch(row ->
                                !Values.isEmpty(field.read(row.record())) && Values.isEmpty(field.read(result(row)))));
    }

    /** What has been learned, or what to do next. */
    public Message status() {
        if (learning || error != null) {
            return error == null ? new Message(Tone.NEUTRAL, "Learning from your corrections…") : Message.error(error);
        }
        List<String> unexplained = unlearned()
                .filter(corrections::teaches)
                .map(cell -> cell.field().toString())
                .distinct()
                .toList();
        if (!unexplained.isEmpty()) {
            return new Message(
                    Tone.WARNING,
                    "Sluice found no rule for " + Formats.names(unexplained) + ". "
                            + (newField == null
                                    ? "Correct another row, or send just the rows that you corrected."
                                    : "Check what you typed, or type another row."));
        }
        int unsure = unsure().size();
        if (unsure > 0) {
            return new Message(
                    Tone.WARNING,
                    "Sluice is unsure of " + Formats.count(unsure, "value")
                            + ". Correct or confirm one, and it learns more.");
        }
        if (!rules.isEmpty()) {
            return new Message(Tone.INFO, "Sluice filled in the other rows. Correct any value that is not right.");
        }
        if (newField == null && wrong().isEmpty()) {
            return new Message(Tone.NEUTRAL, "No cell here is marked as wrong. To change one, click it and type.");
        }
        return new Message(
                Tone.NEUTRAL,
                newField == null
                        ? "Click a wrong cell and type what it should be. Sluice fills in the other rows."
                        : "Type what " + newField + " should be in the first rows. Sluice fills in the others.");
    }

    /** Those that are wrong in some row come first, and then those that are changed. */
    public List<FieldKey> columns() {
        return columns;
    }

    /** The ids of the rows: those to check, then those that are still wrong, and then the rest. */
    public List<String> order() {
        return Stream.of(
                        unsure().stream().map(Position::rowId),
                        wrong().stream().map(Position::rowId),
                        rows.keySet().stream())
                .flatMap(ids -> ids)
                .distinct()
                .toList();
    }

    public GridCell cell(Position at) {
        ExampleRow row = row(at);
        FieldKey field = at.field();
        JsonNode typed = corrections.value(at);
        JsonNode given = field.read(row.record());
        JsonNode proposed = field.read(result(row));
        JsonNode value = typed == null ? proposed : typed;
        JsonNode original = field.read(row.original());
        String before = CellLearner.same(original, value) ? null : Values.plainText(original);
        String text = Values.plainText(value);
        String problem = CellLearner.same(value, proposed) ? problem(row, field, proposed) : null;
        if (problem != null) {
            return new GridCell(
                    State.WRONG,
                    before,
                    text,
                    problem + (isHidden(field) ? ". It is sensitive, so it cannot be typed here." : "."));
        }
        if (typed != null) {
            String extent = learning || CellLearner.same(typed, proposed) ? "" : " It is for this row alone.";
            return new GridCell(
                    State.TYPED,
                    before,
                    text,
                    corrections.isSent(row.id()) ? "This row has been sent." : "You gave this value." + extent);
        }
        if (!CellLearner.same(given, proposed)) {
            Proposal.Reason doubt = doubts.get(at);
            return doubt == null
                    ? new GridCell(State.PROPOSED, before, text, "Learned from what you typed.")
                    : new GridCell(
                            State.UNSURE,
                            before,
                            text,
                            doubt == Proposal.Reason.EXPLANATIONS_DISAGREE
                                    ? "Check this: another rule fits your examples too, and gives another value."
                                    : "Check this: none of your examples is like it.");
        }
        if (isHidden(field)) {
            return new GridCell(
                    State.LOCKED, null, text, "A sensitive value is neither changed here nor learned from.");
        }
        return before == null
                ? new GridCell(State.PLAIN, null, text, "")
                : new GridCell(State.CHANGED, before, text, "Changed by the repair's steps.");
    }

    public void close() {
        job.cancel();
    }

    /** The cells that are still wrong, row by row. */
    List<Position> wrong() {
        return rows.values().stream()
                .flatMap(row -> checked.getOrDefault(row.id(), row).problems().keySet().stream()
                        .map(field -> new Position(row.id(), field)))
                .filter(cell -> columns.contains(cell.field()) && cell(cell).state() == State.WRONG)
                .toList();
    }

    boolean has(String rowId) {
        return rows.containsKey(rowId);
    }

    String label(String rowId) {
        return Objects.requireNonNull(rows.get(rowId)).label();
    }

    boolean isEditable(Position cell) {
        ObjectNode record = row(cell).record();
        return (newField == null || newField.equals(cell.field()))
                && !isHidden(cell.field())
                && !corrections.isSent(cell.rowId())
                && !cell.field().read(record).isContainerNode()
                && (cell.field().isIn(record)
                        || cell.field().parts().stream().allMatch(FieldKey.Part.Name.class::isInstance));
    }

    boolean isCorrected(Position cell) {
        return corrections.value(cell) != null && isEditable(cell);
    }

    boolean canKeepToItsRow(Position cell) {
        return newField == null
                && isCorrected(cell)
                && corrections.teaches(cell)
                && rules.stream().anyMatch(rule -> rule.field().equals(cell.field()));
    }

    private @Nullable String problem(ExampleRow row, FieldKey field, JsonNode value) {
        ExampleRow known = checked.getOrDefault(row.id(), row);
        return CellLearner.same(field.read(known.record()), value)
                ? known.problems().get(field)
                : null;
    }

    private Stream<Position> unlearned() {
        return corrections.positions().stream()
                .filter(cell -> !corrections.isSent(cell.rowId()))
                .filter(cell -> !CellLearner.same(
                        Objects.requireNonNull(corrections.value(cell)),
                        cell.field().read(result(row(cell)))));
    }

    private ExampleRow row(Position cell) {
        return Objects.requireNonNull(rows.get(cell.rowId()));
    }

    private JsonNode result(ExampleRow row) {
        return results.getOrDefault(row.id(), row.record());
    }

    private boolean isHidden(FieldKey field) {
        return hidden.stream().anyMatch(key -> Fields.overlap(key, field));
    }

    private void learn() {
        job.cancel();
        error = null;
        List<ExampleRow> all = List.copyOf(rows.values());
        Map<String, Map<FieldKey, JsonNode>> examples = corrections.examples();
        Set<FieldKey> unseen = Set.copyOf(hidden);
        learning = !examples.isEmpty();
        if (learning) {
            job = background.run(() -> learn(all, examples, unseen), learned -> show(all, learned), why -> {
                error = "Nothing was learned. " + why.message();
                show(all, nothing());
            });
            changed();
        } else {
            show(all, nothing());
        }
    }

    private CellLearner.Learned learn(
            List<ExampleRow> all, Map<String, Map<FieldKey, JsonNode>> examples, Set<FieldKey> unseen) {
        List<CellLearner.Row> table = new ArrayList<>();
        for (ExampleRow row : all) {
            ObjectNode record = row.record().deepCopy();
            unseen.stream().filter(key -> key.isIn(record)).forEach(key -> key.write(record, NullNode.getInstance()));
            table.add(new CellLearner.Row(
                    record,
                    newField == null ? row.problems().keySet() : Set.of(newField),
                    examples.getOrDefault(row.id(), Map.of())));
        }
        CellLearner.Learned learned = learner.learn(table);
        for (int i = 0; i < all.size(); i++) {
            ObjectNode given = all.get(i).record();
            var result = (ObjectNode) learned.results().get(i);
            unseen.stream().filter(key -> key.isIn(given)).forEach(key -> key.write(result, key.read(given)));
        }
        return learned;
    }

    private void show(List<ExampleRow> all, CellLearner.Learned learned) {
        learning = false;
        if (!steps.equals(learned.steps())) {
            checked.clear();
        }
        steps = learned.steps();
        rules = learned.rules();
        results.clear();
        doubts.clear();
        for (int i = 0; i < learned.results().size(); i++) {
            results.put(all.get(i).id(), learned.results().get(i));
        }
        rules.forEach(rule -> rule.unsure()
                .forEach((index, reason) ->
                        doubts.put(new Position(all.get(index).id(), rule.field()), reason)));
        changed();
    }

    private static CellLearner.Learned nothing() {
        return new CellLearner.Learned(Json.array(), List.of(), List.of());
    }

    private static List<FieldKey> columnsOf(List<ExampleRow> all) {
        return Stream.concat(
                        Fields.of(all.stream()
                                        .flatMap(row -> Stream.of(row.original(), row.record()))
                                        .toList())
                                .stream(),
                        all.stream().flatMap(row -> row.problems().keySet().stream()))
                .distinct()
                .toList();
    }

    private static int rank(FieldKey key, List<ExampleRow> all) {
        if (all.stream().anyMatch(row -> row.problems().containsKey(key))) {
            return 0;
        }
        return all.stream().allMatch(row -> CellLearner.same(key.read(row.original()), key.read(row.record()))) ? 2 : 1;
    }
}
