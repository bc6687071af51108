package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.repair.learn.task.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns steps from the corrected cells of a table. Each column is learned by itself if it can be, so a row need not be corrected whole.
 * A column's steps are for the rows in which it is wrong. A valid cell teaches only beside a wrong one that is corrected
 * too, as when a value is moved, and then its steps are for the rows in which that one is wrong. Thread-safe.
 */
public final class CellLearner {
    private static final int MOST_REMEMBERED = 32;

    private final boolean limited;

    /** Correcting one column should not cost a search for each of the others. */
    private final Map<List<Line>, Proposal> remembered = new ConcurrentHashMap<>();

    /** The record must hold no hidden value. */
    public record Row(ObjectNode record, Set<FieldKey> wrong, Map<FieldKey, JsonNode> corrections) {}

    /**
     * What was learned for one column.
     *
     * @param steps without the condition that limits them
     * @param wrongField the field whose being wrong calls for the steps
     * @param condition null if the steps are for every record
     * @param unsure by the row's index, first the rows whose correction would teach most
     */
    public record Rule(
            FieldKey field,
            ArrayNode steps,
            FieldKey wrongField,
            @Nullable ObjectNode condition,
            Map<Integer, Proposal.Reason> unsure) {}

    /**
     * What was learned for the table.
     *
     * @param steps those of all the rules, as one repair
     * @param results for each row, what the steps make of it. Where they fail, the row as it is
     */
    public record Learned(ArrayNode steps, List<Rule> rules, List<JsonNode> results) {}

    /** {@code limited} steps get a condition, so that they change only values like the wrong ones, also in later records. */
    public CellLearner(boolean limited) {
        this.limited = limited;
    }

    /** Whether two values read the same in a cell. A change of type is no change of value. */
    public static boolean same(JsonNode one, JsonNode other) {
        return Values.equal(one, other) || Values.plainText(one).equals(Values.plainText(other));
    }

    public Learned learn(List<Row> rows) {
        List<Rule> rules = new ArrayList<>();
        rows.stream()
                .flatMap(row -> row.corrections().keySet().stream())
                .distinct()
                .flatMap(field -> rule(field, rows).stream())
                .forEach(rule -> add(rule, rules, rows));
        ArrayNode steps = join(rules);
        List<JsonNode> results = run(steps, rows);
        return new Learned(
                steps,
                rules,
                indexes(rows)
                        .<JsonNode>map(i ->
                                results.get(i).isNull() ? rows.get(i).record().deepCopy() : results.get(i))
                        .toList());
    }

    private Optional<Rule> rule(FieldKey field, List<Row> rows) {
        List<Row> corrected = rows.stream()
                .filter(row -> row.corrections().containsKey(field))
                .toList();
        return Stream.concat(Stream.of(field), corrected.stream().flatMap(row -> row.corrections().keySet().stream()))
                .filter(key -> corrected.stream()
                        .anyMatch(row ->
                                row.wrong().contains(key) && row.corrections().containsKey(key)))
                .findFirst()
                .flatMap(wrongField -> rule(List.of(field), wrongField, rows, Set.of()));
    }

    /**
     * The rule of the first field, whose steps mend the others too. If they would change a valid cell, learns once more with the
     * valid rows as examples of what to leave alone.
     */
    private Optional<Rule> rule(List<FieldKey> fields, FieldKey wrongField, List<Row> rows, Set<Integer> leftAlone) {
        FieldKey field = fields.getFirst();
        List<Integer> taken = indexes(rows)
                .filter(i -> rows.get(i).wrong().contains(wrongField) || leftAlone.contains(i))
                .toList();
        List<Line> lines = taken.stream()
                .map(i -> line(fields, rows.get(i), leftAlone.contains(i)))
                .toList();
        Proposal proposal = propose(lines);
        List<JsonNode> wrongValues = new ArrayList<>();
        for (int line = 0; line < taken.size(); line++) {
            Row row = rows.get(taken.get(line));
            JsonNode result = proposal.results().get(line);
            if (!result.isNull() && !same(field.read(row.record()), field.read(result))) {
                wrongValues.add(
                        row.corrections().containsKey(field) ? 0 : wrongValues.size(), wrongField.read(row.record()));
            }
        }
        if (wrongValues.isEmpty()) {
            return Optional.empty();
        }
        Map<Integer, Proposal.Reason> unsure = new LinkedHashMap<>();
        proposal.unsure().forEach(line -> unsure.put(taken.get(line.index()), line.reason()));
        var rule = new Rule(
                field,
                proposal.steps(),
                wrongField,
                limited ? LikeValues.condition(wrongField, wrongValues) : null,
                unsure);

        List<JsonNode> results = run(join(List.of(rule)), rows);
        List<Integer> valid = indexes(rows)
                .filter(i -> !rows.get(i).wrong().contains(wrongField))
                .toList();
        if (valid.stream()
                .allMatch(i -> !results.get(i).isNull()
                        && fields.stream()
                                .allMatch(key -> same(key.read(rows.get(i).record()), key.read(results.get(i)))))) {
            return Optional.of(rule);
        }
        return leftAlone.isEmpty() ? rule(fields, wrongField, rows, Set.copyOf(valid)) : Optional.empty();
    }

    private static Line line(List<FieldKey> fields, Row row, boolean leftAlone) {
        if (leftAlone || !row.corrections().keySet().containsAll(fields)) {
            return new Line(row.record(), leftAlone ? row.record() : null);
        }
        ObjectNode after = row.record().deepCopy();
        fields.forEach(field ->
                field.write(after, Objects.requireNonNull(row.corrections().get(field))));
        return new Line(row.record(), after);
    }

    private Proposal propose(List<Line> lines) {
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        Proposal known = remembered.get(lines);
        Proposal proposal = known == null ? Learner.learn(lines) : known;
        remembered.put(lines, proposal);
        return proposal;
    }

    /** Two columns that are made from each other, as in a swap, share their steps. One of them alone would lose a value. */
    private void add(Rule rule, List<Rule> rules, List<Row> rows) {
        if (insert(rule, rules, rows)) {
            return;
        }
        Optional<Rule> opposite = rules.stream()
                .filter(other -> !insert(rule, new ArrayList<>(List.of(other)), rows))
                .findFirst();
        opposite.ifPresent(rules::remove);
        opposite.flatMap(other -> rule(List.of(other.field(), rule.field()), other.wrongField(), rows, Set.of()))
                .filter(both -> insert(both, rules, rows))
                .ifPresent(both -> rules.add(
                        rules.indexOf(both) + 1,
                        new Rule(rule.field(), both.steps(), both.wrongField(), both.condition(), both.unsure())));
    }

    /** Puts the rule at a place where no rule reads what another has changed. Returns whether there is one. */
    private static boolean insert(Rule rule, List<Rule> rules, List<Row> rows) {
        Map<FieldKey, List<JsonNode>> alone = new HashMap<>();
        Stream.concat(rules.stream(), Stream.of(rule))
                .forEach(each -> alone.put(each.field(), run(join(List.of(each)), rows)));
        for (int place = rules.size(); place >= 0; place--) {
            rules.add(place, rule);
            List<JsonNode> together = run(join(rules), rows);
            if (alone.entrySet().stream()
                    .allMatch(column -> indexes(rows)
                            .allMatch(i -> same(
                                    column.getKey().read(column.getValue().get(i)),
                                    column.getKey().read(together.get(i)))))) {
                return true;
            }
            rules.remove(place);
        }
        return false;
    }

    /** A condition may no longer pass once a step has run. So it is tested first, and noted in a field that goes at the end. */
    private static ArrayNode join(List<Rule> rules) {
        ArrayNode first = Json.array();
        ArrayNode steps = Json.array();
        ArrayNode last = Json.array();
        Set<ArrayNode> joined = new HashSet<>();
        for (Rule rule : rules) {
            if (!joined.add(rule.steps())) {
                continue;
            }
            ObjectNode when = rule.condition();
            if (when != null && (rule.steps().size() > 1 || !rule.field().equals(rule.wrongField()))) {
                String note =
                        FieldKey.named("mend " + rule.field() + " (repair)").toString();
                addStep(first, "add_key", note).put("value", true).set(Steps.WHEN, when);
                addStep(last, "remove_key", note);
                when = Json.object();
                when.putObject("check").put("key", note).put("operator", "exists");
            }
            for (JsonNode step : rule.steps()) {
                steps.add(when == null ? step : limit(step.deepCopy(), when));
            }
        }
        return first.addAll(steps).addAll(last);
    }

    private static ObjectNode addStep(ArrayNode steps, String function, String key) {
        return steps.addObject()
                .put(Steps.FUNCTION, function)
                .putObject(Steps.PARAMETERS)
                .put("key", key);
    }

    private static ObjectNode limit(ObjectNode step, ObjectNode when) {
        var parameters = (ObjectNode) Objects.requireNonNull(step.get(Steps.PARAMETERS));
        JsonNode own = parameters.get(Steps.WHEN);
        parameters.set(
                Steps.WHEN,
                own == null
                        ? when
                        : Json.object().set("and", Json.array().add(when).add(own)));
        return step;
    }

    private static List<JsonNode> run(ArrayNode steps, List<Row> rows) {
        var runner = new StepRunner(steps);
        return rows.stream().map(row -> runner.run(row.record())).toList();
    }

    private static Stream<Integer> indexes(List<Row> rows) {
        return IntStream.range(0, rows.size()).boxed();
    }
}
