package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.spec.Spec;
import java.util.Map;

/** One check of a filter, which the engine's own code evaluates. */
record Check(FieldKey key, Operator operator, JsonNode value, double cost, Condition condition) {
    private static final Map<Operator, Operator> OPPOSITES = Map.of(
            Operator.ET, Operator.NE,
            Operator.GT, Operator.LTE,
            Operator.GTE, Operator.LT,
            Operator.CONTAINS, Operator.NOT_CONTAINS,
            Operator.MATCHES, Operator.NOT_MATCHES,
            Operator.EXISTS, Operator.NOT_EXISTS);

    static Check of(FieldKey key, Operator operator, JsonNode value, double cost) {
        return new Check(
                key, operator, value, cost, Spec.read(filter(key, operator, value), "A check", Condition::parse));
    }

    /** False for text that a filter would read as the name of a field. */
    static boolean canHold(String value) {
        return !value.startsWith("$.") && !value.startsWith("$[") && !value.startsWith(Operand.META);
    }

    boolean passes(JsonNode record) {
        try {
            return condition.test(record, StepRunner.context());
        } catch (ProblemException incomparable) {
            return false;
        }
    }

    boolean isOfOneValue() {
        return operator == Operator.ET || operator == Operator.NOT_EXISTS;
    }

    Check negated() {
        Operator opposite = OPPOSITES.entrySet().stream()
                .filter(pair -> pair.getKey() == operator || pair.getValue() == operator)
                .map(pair -> pair.getKey() == operator ? pair.getValue() : pair.getKey())
                .findFirst()
                .orElseThrow();
        return of(key, opposite, value, cost);
    }

    ObjectNode filter() {
        return filter(key, operator, value);
    }

    private static ObjectNode filter(FieldKey key, Operator operator, JsonNode value) {
        ObjectNode check = Json.object().put("key", key.toString()).put("operator", operator.code());
        return Json.object().set("check", operator.takesValue() ? check.set("value", value) : check);
    }
}
