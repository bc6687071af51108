package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import dev.sluice.domain.model.value.ValueOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Sets a field to text with places for fields. In its place, a value can pass through steps, whose parameters are given in
 * order or by name: <code>{{name | take_characters 1 1 | change_case "upper"}}. {{city}}</code>
 */
public record Join(FieldKey key, List<Place> places) implements Step {
    private static final int MAX_TEMPLATE = 10_000;
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern HEAD =
            Pattern.compile("\\s*+(" + QUOTED + "|(?:\\['(?:[^'\\\\]++|\\\\.)*+']|[^|}])++)\\s*");
    private static final Pattern CALL = Pattern.compile("\\|\\s*(\\w+)\\s*");
    private static final Pattern ARGUMENT = Pattern.compile("(?:(\\w+)=)?(" + QUOTED + "|[^\\s|}\"]+)\\s*");

    /** The steps that a value can pass through in its place. */
    public static final List<StepKind> CALLABLE =
            Stream.concat(Stream.of(SplitInto.KIND), ValueSteps.KINDS.stream()).toList();

    static final StepKind KIND = new StepKind(
            "join",
            "Join fields and text",
            List.of(Parameter.KEY, new Parameter("template", "Text and fields", Input.TEMPLATE, true)),
            spec -> new Join(FieldKey.parse(spec.get("key")), parse(spec.get("template"))));

    /**
     * Literal text or a field, with the steps that its value passes through under the name {@code name}.
     *
     * @param written the same steps as a pipeline writes them, without their key
     */
    public record Place(Operand value, FieldKey name, List<Step> steps, List<JsonNode> written) {}

    /** Reads a template. Throws an {@code InvalidSpecException}. */
    public static List<Place> placesOf(String template) {
        return Spec.read(TextNode.valueOf(template), "The template", Join::parse);
    }

    /** The text as a template writes it. */
    public static String literal(String text) {
        return text.contains("{{") || text.endsWith("{") ? "{{" + Json.text(text) + "}}" : text;
    }

    /** The place for a field whose value passes through the operations. */
    public static String place(FieldKey field, List<ValueOperation> operations) {
        String name = field.toString();
        var text = new StringBuilder("{{");
        if (name.matches("[^|}\"\\s]([^|}]*[^|}\\s])?") && !name.contains("['")) {
            text.append(name);
        } else {
            text.append('$');
            field.parts()
                    .forEach(part -> text.append(
                            switch (part) {
                                case FieldKey.Part.Index(int index) -> "[" + index + "]";
                                case FieldKey.Part.Name(String own) ->
                                    "['" + own.replace("\\", "\\\\").replace("'", "\\'") + "']";
                            }));
        }
        for (ValueOperation operation : operations) {
            text.append(" | ").append(operation.step());
            ObjectNode given = operation.parameters();
            int position = 0;
            boolean inOrder = true;
            for (String parameter : parameterNames(callable(operation.step()).orElseThrow())) {
                inOrder &= given.has(parameter) && position++ < 2;
                if (given.has(parameter)) {
                    text.append(inOrder ? " " : " " + parameter + "=").append(Json.text(given.get(parameter)));
                }
            }
        }
        return text.append("}}").toString();
    }

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        var text = new StringBuilder();
        for (Place place : places) {
            ObjectNode alone = Json.object();
            FieldKey name = place.name();
            name.write(alone, place.value().read(record, context.metadata()));
            place.steps().forEach(step -> step.apply(alone, context));
            text.append(Values.plainText(name.read(alone)));
            if (text.length() > ValueOperation.MAX_LENGTH) {
                throw new ProblemException(Problem.of(
                                Problem.Type.INVALID_VALUE,
                                key + " would grow past a million characters",
                                "Join fewer or shorter fields.")
                        .withField(key.toString()));
            }
        }
        key.write(record, TextNode.valueOf(text.toString()));
    }

    @Override
    public List<FieldUse> uses() {
        return FieldUse.reading(Operand.fields(places.stream().map(Place::value).toList()), new FieldUse.Sets(key));
    }

    private static List<Place> parse(Spec spec) {
        String text = spec.text();
        if (text.length() > MAX_TEMPLATE) {
            spec.refuse("A template may have " + MAX_TEMPLATE + " characters. Use two steps.");
            return List.of();
        }
        List<Place> places = new ArrayList<>();
        int at = 0;
        for (int open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", at)) {
            places.add(constant(TextNode.valueOf(text.substring(at, open))));
            at = parsePlace(spec, open + 2, places);
            if (!text.startsWith("}}", at)) {
                spec.refuse("Each {{ needs a field, any steps, and then }}, as in {{name | change_case \"upper\"}}.");
                return List.of();
            }
            at += 2;
        }
        places.add(constant(TextNode.valueOf(text.substring(at))));
        return List.copyOf(places);
    }

    /** Returns where the place ends, or -1 if it names nothing. */
    private static int parsePlace(Spec spec, int start, List<Place> places) {
        String text = spec.text();
        Matcher match = HEAD.matcher(text).region(start, text.length());
        if (!match.lookingAt()) {
            return -1;
        }
        String head = match.group(1).strip();
        int at = match.end();
        if (head.startsWith("\"")) {
            places.add(constant(value(head)));
            return at;
        }
        Operand source = Operand.key(spec.part(head));
        FieldKey name = source instanceof Operand.Field(FieldKey field)
                        && field.parts().stream().noneMatch(FieldKey.Part.Index.class::isInstance)
                ? field
                : FieldKey.named(head);
        List<Step> steps = new ArrayList<>();
        List<JsonNode> written = new ArrayList<>();
        while (match.usePattern(CALL).region(at, text.length()).lookingAt()) {
            Optional<StepKind> kind = spec.part(match.group(1))
                    .choice(
                            "step for a template",
                            CALLABLE.stream().map(StepKind::name).toList())
                    .flatMap(Join::callable);
            if (kind.isEmpty()) {
                return -1;
            }
            List<String> names = parameterNames(kind.get());
            ObjectNode parameters = Json.object();
            for (at = match.end();
                    match.usePattern(ARGUMENT).region(at, text.length()).lookingAt();
                    at = match.end()) {
                String inOrder = parameters.size() < names.size() ? names.get(parameters.size()) : match.group(2);
                parameters.set(Objects.requireNonNullElse(match.group(1), inOrder), value(match.group(2)));
            }
            written.add(
                    Json.object().put(Steps.FUNCTION, kind.get().name()).set(Steps.PARAMETERS, parameters.deepCopy()));
            try {
                Spec.read(parameters, "Parameters", given -> given.object(names));
                steps.add(Spec.read(
                        parameters.put("key", name.toString()),
                        "Parameters",
                        kind.get().reader()));
            } catch (InvalidSpecException flawed) {
                spec.refuse("In " + kind.get().name() + ": "
                        + flawed.flaws().getFirst().message());
            }
        }
        places.add(new Place(source, name, List.copyOf(steps), List.copyOf(written)));
        return at;
    }

    private static Place constant(JsonNode text) {
        return new Place(new Operand.Literal(text), FieldKey.named("text"), List.of(), List.of());
    }

    /** A word that is not JSON stands for itself. */
    private static JsonNode value(String written) {
        try {
            return Json.parse(written);
        } catch (MalformedJsonException e) {
            return TextNode.valueOf(written);
        }
    }

    private static Optional<StepKind> callable(String name) {
        return CALLABLE.stream().filter(kind -> kind.name().equals(name)).findFirst();
    }

    private static List<String> parameterNames(StepKind kind) {
        return kind.parameters().stream()
                .filter(parameter -> parameter.input() != Input.KEY && parameter.input() != Input.KEYS)
                .map(Parameter::name)
                .toList();
    }
}
