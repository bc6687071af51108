package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.step.Join;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.model.value.ValueOperation;
import dev.sluice.domain.repair.learn.piece.Term;
import dev.sluice.domain.repair.learn.task.Fields;
import dev.sluice.domain.repair.learn.task.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes explanations as steps, in an order in which each still reads the fields as they were. */
final class StepWriter {
    private final ArrayNode steps = Json.array();
    private final List<Line> examples;

    private StepWriter(List<Line> examples) {
        this.examples = examples;
    }

    /** {@code renames} maps new names to old ones. */
    static ArrayNode write(
            Map<FieldKey, Explanation> explanations, Map<FieldKey, FieldKey> renames, List<Line> examples) {
        var writer = new StepWriter(examples);
        Map<FieldKey, Explanation> waiting = new LinkedHashMap<>(explanations);
        Map<FieldKey, FieldKey> moves = new LinkedHashMap<>(renames);
        while (!waiting.isEmpty()) {
            Optional<FieldKey> unread = waiting.keySet().stream()
                    .filter(key -> waiting.entrySet().stream()
                            .filter(other -> !other.getKey().equals(key))
                            .flatMap(other -> other.getValue().fields().stream())
                            .noneMatch(field -> Fields.overlap(field, key)))
                    .filter(key -> renames.values().stream().noneMatch(old -> Fields.overlap(old, key)))
                    .findFirst();
            FieldKey key = unread.orElse(waiting.keySet().iterator().next());
            Explanation explanation = Objects.requireNonNull(waiting.remove(key));
            if (unread.isEmpty() && isRemoval(explanation)) {
                moves.put(key, key);
                continue;
            }
            FieldKey to = unread.isPresent() && !writer.readsWhatItWrote(key, explanation)
                    ? key
                    : FieldKey.named(key + " (new)");
            writer.write(key, to, explanation);
            if (!to.equals(key)) {
                moves.put(key, to);
            }
        }
        moves.forEach((to, from) -> writer.add(
                to.equals(from) ? "remove_key" : "rename_key",
                to.equals(from) ? on(from) : on(from).put("to", to.toString()),
                null));
        return writer.steps;
    }

    private static boolean isRemoval(Explanation explanation) {
        return explanation.branches().getFirst().check() == null
                && explanation.branches().getFirst().program().equals(new Program.Constant(MissingNode.getInstance()));
    }

    /** Whether a later step of the explanation would see the field after an earlier one has changed it. */
    private boolean readsWhatItWrote(FieldKey key, Explanation explanation) {
        if (explanation.branches().size() == 1
                || explanation.fields().stream().noneMatch(field -> Fields.overlap(field, key))) {
            return false;
        }
        if (isMap(explanation)) {
            Set<String> old = explanation.branches().stream()
                    .map(Explanation.Branch::check)
                    .filter(Objects::nonNull)
                    .map(check -> check.value().asText())
                    .collect(Collectors.toSet());
            return explanation.branches().stream()
                    .anyMatch(branch -> branch.program() instanceof Program.Constant(JsonNode value)
                            && old.contains(value.isMissingNode() ? "null" : value.asText()));
        }
        var trial = new StepWriter(examples);
        trial.write(key, key, explanation);
        return trial.steps.size() > 1;
    }

    /** Whether each branch but the last sets a constant for one value of the same field. */
    private static boolean isMap(Explanation explanation) {
        return explanation.fields().size() == 1
                && explanation.branches().stream()
                        .allMatch(branch -> branch.check() == null
                                ? branch.program() instanceof Program.Keep
                                : branch.program() instanceof Program.Constant
                                        && branch.check().isOfOneValue());
    }

    private void write(FieldKey key, FieldKey to, Explanation explanation) {
        List<JsonNode> earlierFail = new ArrayList<>();
        for (Explanation.Branch branch : explanation.branches()) {
            List<JsonNode> filters = new ArrayList<>(earlierFail);
            Check check = branch.check();
            if (check != null) {
                filters.add(check.filter());
                if (!isMap(explanation)) {
                    earlierFail.add(check.negated().filter());
                }
            }
            JsonNode when = filters.isEmpty()
                    ? null
                    : filters.size() == 1
                            ? filters.getFirst()
                            : Json.object().set("and", Json.array().addAll(filters));
            switch (branch.program()) {
                case Program.Keep _ -> {}
                case Program.Constant(JsonNode value) when value.isMissingNode() -> add("remove_key", on(key), when);
                case Program.Constant(JsonNode value)
                when filters.size() == 1
                        && check != null
                        && check.operator() == Operator.ET
                        && check.key().equals(to) ->
                    add(
                            "replace_value",
                            on(to).<ObjectNode>set("from", check.value()).set("to", value),
                            null);
                case Program.Constant(JsonNode value) -> add("add_key", on(to).set("value", value), when);
                case Program.Concatenation program -> write(to, program, when);
                case Program.Interval interval -> {
                    write(to, interval.ends(), when);
                    interval.operations()
                            .forEach(operation -> add(operation.step(), on(to).setAll(operation.parameters()), when));
                    if (interval.type() == FieldType.STRING) {
                        add(
                                "join",
                                on(to).put(
                                                "template",
                                                Join.literal(interval.before())
                                                        + Join.place(to, List.of())
                                                        + Join.literal(interval.after())),
                                when);
                    }
                }
                case Program.Formula formula -> {
                    add("compute", on(to).put("expression", formula.expression()), when);
                    formula.ending()
                            .forEach(operation -> add(operation.step(), on(to).setAll(operation.parameters()), when));
                    if (formula.type() == FieldType.STRING && formula.ending().isEmpty()) {
                        add("cast", on(to).put("type", FieldType.STRING.code()), when);
                    }
                }
            }
        }
    }

    private void write(FieldKey to, Program.Concatenation program, @Nullable JsonNode when) {
        Term term = program.terms().getFirst();
        List<ValueOperation> operations = term.operations();
        boolean inPlace = term.field().equals(to);
        // A step leaves its target alone if its field is missing, where a join would write empty text.
        boolean alwaysWrites = examples.stream()
                .allMatch(example -> !to.isIn(example.before())
                        && (!term.field().read(example.before()).isNull()
                                || !to.isIn(Objects.requireNonNull(example.after()))));
        boolean asSteps = program.isOneTerm()
                && (inPlace || (alwaysWrites && !operations.isEmpty()))
                && (when == null || operations.size() <= 1);
        FieldType result = FieldType.STRING;
        if (asSteps) {
            FieldKey from = term.field();
            for (ValueOperation operation : operations) {
                ObjectNode parameters = on(from).setAll(operation.parameters());
                add(operation.step(), from.equals(to) ? parameters : parameters.put("to", to.toString()), when);
                result = operation.givesNumber() ? FieldType.DECIMAL : FieldType.STRING;
                from = to;
            }
        } else {
            var template = new StringBuilder(Join.literal(program.literals().getFirst()));
            for (int i = 0; i < program.terms().size(); i++) {
                Term each = program.terms().get(i);
                template.append(Join.place(each.field(), each.operations()))
                        .append(Join.literal(program.literals().get(i + 1)));
            }
            add("join", on(to).put("template", template.toString()), when);
        }
        if (result != program.type() || (asSteps && operations.isEmpty())) {
            add("cast", on(to).put("type", program.type().code()), when);
        }
    }

    /** A step that does to another field what the one before it does joins that one. */
    private void add(String function, ObjectNode parameters, @Nullable JsonNode when) {
        if (when != null) {
            parameters.set(Steps.WHEN, when);
        }
        JsonNode last = steps.path(steps.size() - 1);
        if (when == null
                && last.path(Steps.FUNCTION).asText().equals(function)
                && last.get(Steps.PARAMETERS) instanceof ObjectNode before
                && !List.of("join", "compute").contains(function)
                && (!parameters.has("to") || function.equals("replace_value"))
                && withoutKeys(before).equals(withoutKeys(parameters))
                && !keys(before).contains(parameters.get("key"))) {
            ObjectNode merged = Json.object();
            merged.putArray("keys").addAll(keys(before)).add(parameters.get("key"));
            ((ObjectNode) last).set(Steps.PARAMETERS, merged.setAll(withoutKeys(parameters)));
        } else {
            steps.addObject().put(Steps.FUNCTION, function).set(Steps.PARAMETERS, parameters);
        }
    }

    private static List<JsonNode> keys(ObjectNode parameters) {
        return parameters.has("key")
                ? List.of(parameters.get("key"))
                : parameters.path("keys").valueStream().toList();
    }

    private static ObjectNode withoutKeys(ObjectNode parameters) {
        return parameters.deepCopy().remove(List.of("key", "keys"));
    }

    private static ObjectNode on(FieldKey key) {
        return Json.object().put("key", key.toString());
    }
}
