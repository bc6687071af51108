package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Fields;
import dev.sluice.domain.repair.learn.task.Line;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Explains a field as a small table from another's values, or its own. That is a rule only where those values repeat. */
final class ValueMaps {
    private static final int MAX_ENTRIES = 50;
    private static final int MAX_FIELDS = 30;

    private ValueMaps() {}

    static List<Explanation> explanations(FieldTask task) {
        return task.fields().stream()
                .limit(MAX_FIELDS)
                .flatMap(field -> map(task, field).stream())
                .toList();
    }

    /** A map takes in all the examples among the lines, as it is as long as they are. Other values are left alone. */
    private static Optional<Explanation> map(FieldTask task, FieldKey field) {
        Map<JsonNode, Integer> counts = new HashMap<>();
        Map<JsonNode, JsonNode> entries = new LinkedHashMap<>();
        task.budget().spend(task.lines().size());
        for (Line line : task.lines()) {
            JsonNode from = field.read(line.before());
            counts.merge(from, 1, Integer::sum);
            JsonNode to = Fields.value(task.key(), line.after());
            if (line.isExample() && !Values.equal(Fields.value(task.key(), line.before()), to)) {
                entries.put(from, to);
            }
        }
        boolean contradicted = task.lines().stream().filter(Line::isExample).anyMatch(line -> {
            JsonNode to = entries.get(field.read(line.before()));
            return to != null && !Values.equal(to, Fields.value(task.key(), line.after()));
        });
        long repeating = entries.keySet().stream()
                .filter(from -> counts.getOrDefault(from, 0) > 1)
                .count();
        boolean own = field.equals(task.key());
        if (contradicted
                || entries.size() > MAX_ENTRIES
                || repeating * 2
                        <= entries.size() - (counts.size() * 2 <= task.lines().size() ? 1 : 0)
                || (!own && entries.size() < 2 && task.key().isIn(task.rows().getFirst()))
                || entries.keySet().stream()
                        .anyMatch(from -> from.isContainerNode() || !Check.canHold(from.asText()))) {
            return Optional.empty();
        }
        List<Explanation.Branch> branches = new ArrayList<>();
        double cost = (own ? 1.5 : 2) + 2.0 * counts.size() / task.lines().size();
        for (Map.Entry<JsonNode, JsonNode> entry : entries.entrySet()) {
            JsonNode from = entry.getKey();
            Check check = Check.of(field, from.isNull() ? Operator.NOT_EXISTS : Operator.ET, from, 0);
            branches.add(new Explanation.Branch(check, new Program.Constant(entry.getValue()), 1));
            String to = Values.truncate(Program.text(entry.getValue()), FieldTask.MAX_VALUE_LENGTH);
            cost += 0.5
                    + Arrays.stream(ConcatenationSearch.literalCosts(to, Shapes.lower(from.asText())))
                            .sum();
        }
        branches.add(new Explanation.Branch(null, new Program.Keep(), 0));
        return Optional.of(new Explanation(branches, cost));
    }
}
