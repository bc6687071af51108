package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Valid pipelines of every shape, with awkward names, odd orders and digits that a careless editor would lose. */
public final class RandomPipelines {

    private static final List<String> NAMES =
            List.of("a", "b/c", "~0", "東京", "two words", "7", "\"q\"", "$x", "schema");
    private static final List<String> KEYS = List.of("close", "$.user.name", "$['a.b']", "$.items[0]");
    private static final List<String> VALUES = List.of(
            "1.10",
            "12345678901234567890.120",
            "\"007\"",
            "null",
            "true",
            "\"a\\tb\\n\"",
            "{\"z\": 1, \"a\": [2.0]}",
            "\"\"");

    private final Random random;

    private RandomPipelines(long seed) {
        random = new Random(seed);
    }

    public static ObjectNode of(long seed, int nodes) {
        return new RandomPipelines(seed).pipeline(nodes);
    }

    private ObjectNode pipeline(int count) {
        List<String> ids = IntStream.range(0, count)
                .mapToObj(number -> pick(NAMES) + number)
                .toList();
        ObjectNode pipeline = Json.object().put("pipelineCode", "p").put("startNodeId", ids.getFirst());
        ObjectNode nodes = Json.object();
        for (int i = 0; i < count; i++) {
            nodes.set(ids.get(i), node(ids.subList(i + 1, count)));
        }
        pipeline.set("nodes", shuffled(nodes));
        pipeline.set(
                "file",
                parse("{\"delimiter\": \"tab\", \"headerRow\": 3, \"lists\": [\"a, b\"], \"encoding\": \"utf8\"}"));
        pipeline.putArray("prepare").add(step()).add(step());
        pipeline.set(
                "schema",
                parse(
                        "{\"fields\": [{\"name\": \"close\", \"type\": \"decimal\", \"min\": 0.10, \"oneOf\": [1.50, 2], \"aliases\": [\"Kurs\"], \"sensitive\": true, \"required\": false}]}"));
        pipeline.set("targets", parse("""
                {"db": {"collection": "c", "connector": "local-mongodb", "keyFields": ["$.id"], "includeMetadata": false},
                 "files": {"connector": "local-objects", "prefix": "out", "format": "csv"}}
                """));
        return shuffled(pipeline);
    }

    private ObjectNode node(List<String> later) {
        ObjectNode node = Json.object();
        if (random.nextInt(4) == 0) {
            node.put("name", pick(NAMES)).put("input_type", "json");
        }
        int kind = later.isEmpty() ? 0 : random.nextInt(5);
        if (kind == 0) {
            node.put("type", "end").put("target_id", pick(List.of("db", "files")));
        } else if (kind < 3) {
            ObjectNode filters = node.put("type", "condition-branching").putObject("filters");
            for (int i = random.nextInt(3); i >= 0; i--) {
                ObjectNode branch = filters.putObject(pick(NAMES)).set("next", some(later));
                if (random.nextInt(4) == 0) {
                    branch.put("otherwise", true);
                } else if (random.nextInt(4) > 0) {
                    branch.set("filter", filter(2));
                }
            }
        } else {
            node.put("type", "transformation")
                    .<ObjectNode>set("next", some(later))
                    .setAll(step());
        }
        return shuffled(node);
    }

    private ObjectNode step() {
        StepKind kind = pick(Steps.NODE_KINDS.stream()
                .filter(each -> !each.name().equals("lookup"))
                .toList());
        ObjectNode parameters = Json.object();
        kind.parameters().stream()
                .filter(parameter -> parameter.required() || parameter.name().equals("part"))
                .forEach(parameter -> parameters.set(
                        parameter.name(),
                        switch (parameter.input()) {
                            case KEY -> Json.tree(pick(KEYS));
                            case KEYS -> Json.tree(KEYS.subList(0, 2));
                            case NUMBER -> Json.tree(2);
                            case VALUE -> parse(pick(VALUES));
                            case CHOICE -> Json.tree(parameter.choices().getFirst());
                            case TEXT, TABLE, COLUMN, EXPRESSION, TEMPLATE ->
                                Json.tree(
                                        !parameter.name().equals("format")
                                                ? "1"
                                                : kind.name().endsWith("time") ? "yyyy" : "0.0");
                        }));
        if (random.nextInt(3) == 0) {
            parameters.set(Steps.WHEN, filter(1));
        }
        return Json.object()
                .put(Steps.FUNCTION, random.nextBoolean() ? kind.name() : kind.function())
                .set(Steps.PARAMETERS, shuffled(parameters));
    }

    private ObjectNode filter(int depth) {
        ObjectNode filter = Json.object();
        for (String word : List.of("or", "and")) {
            if (depth > 0 && random.nextInt(3) == 0) {
                ArrayNode parts = filter.putArray(word);
                IntStream.range(0, random.nextInt(3)).forEach(_ -> parts.add(filter(depth - 1)));
            }
        }
        if (filter.isEmpty() || random.nextInt(4) == 0) {
            Operator operator = pick(List.of(Operator.values()));
            String value = switch (operator) {
                case IN -> "[" + pick(VALUES) + "]";
                case MATCHES, NOT_MATCHES -> "\"^a\"";
                default -> pick(VALUES);
            };
            filter.putObject("check")
                    .put("operator", operator.code())
                    .put("key", pick(KEYS))
                    .set("value", parse(value));
        }
        return filter;
    }

    private JsonNode some(List<String> ids) {
        return Json.tree(Stream.generate(() -> pick(ids))
                .limit(random.nextInt(3))
                .distinct()
                .toList());
    }

    private ObjectNode shuffled(ObjectNode object) {
        List<Map.Entry<String, JsonNode>> properties = new ArrayList<>(object.properties());
        Collections.shuffle(properties, random);
        ObjectNode shuffled = Json.object();
        properties.forEach(property -> shuffled.set(property.getKey(), property.getValue()));
        return shuffled;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static JsonNode parse(String text) {
        return Json.read(text, JsonNode.class);
    }
}
