package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.format.columns.ColumnNames;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.step.FieldUse;
import dev.sluice.domain.model.step.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a pipeline whose values people must not be shown, and how they are hidden in records and messages.
 *
 * @param paths the names that lead to each such field, as {@link ColumnNames#normalized} writes them. A path passes
 *     through lists, so it stands for that field in every item
 * @param declared those of the paths from which the search began
 * @param steps what the pipeline does with its fields, in order
 */
public record SensitiveFields(Set<List<String>> paths, Set<List<String>> declared, List<List<FieldUse>> steps) {
    public static final SensitiveFields NONE = new SensitiveFields(Set.of(), Set.of(), List.of());

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(.*?)}}", Pattern.DOTALL);

    /** {@code steps} are those of {@code prepare} and then the graph's, each before any that can follow it. */
    static SensitiveFields of(FileOptions file, Schema schema, Stream<Step> steps) {
        List<List<FieldUse>> uses = new ArrayList<>();
        file.getOrDefault(CommonOptions.MAP, Json.object())
                .forEachEntry((column, field) -> uses.add(renaming(key(column), key(field.asText()))));
        Set<List<String>> declared = new HashSet<>();
        for (Field field : schema.fields()) {
            field.aliases().forEach(alias -> uses.add(renaming(field.key().sibling(alias), field.key())));
            if (field.sensitive()) {
                declared.add(path(field.key()));
            }
        }
        steps.map(Step::uses).forEach(uses::add);
        return found(declared, uses);
    }

    /**
     * These fields and the {@code others}, followed through a repair too. A repair's own masks may show as much as their
     * author likes, so what they write stays sensitive.
     */
    public SensitiveFields with(List<FieldKey> others, List<Step> repair) {
        Set<List<String>> known = new HashSet<>(declared);
        others.stream()
                .map(SensitiveFields::path)
                .filter(path -> !paths.contains(path))
                .forEach(known::add);
        if (known.equals(declared) && repair.isEmpty()) {
            return this;
        }
        List<List<FieldUse>> uses = Stream.concat(
                        repair.stream()
                                .map(step -> step.uses().stream()
                                        .flatMap(use -> use instanceof FieldUse.Masks(FieldKey key)
                                                ? Stream.of(use, new FieldUse.Reads(key))
                                                : Stream.of(use))
                                        .toList()),
                        steps.stream())
                .toList();
        return found(known, uses);
    }

    public List<FieldKey> keys() {
        return paths.stream()
                .filter(path -> !path.isEmpty())
                .map(path -> new FieldKey(path.stream()
                        .<FieldKey.Part>map(FieldKey.Part.Name::new)
                        .toList()))
                .toList();
    }

    public boolean isEmpty() {
        return paths.isEmpty();
    }

    /** Whether the field is sensitive, lies in one that is, or holds one that is. */
    public boolean touches(FieldKey field) {
        List<String> path = path(field);
        return paths.stream().anyMatch(known -> overlap(known, path));
    }

    /** Whether an offending value may be shown. {@code field} is its key, or null if that is not known. */
    public boolean mayShowValueOf(@Nullable String field) {
        return isEmpty() || (field != null && !touches(key(field)));
    }

    /**
     * The record with {@link HiddenValues#MARK} in the place of each sensitive value that is not empty. What is no record,
     * such as the text of an unreadable row, is hidden whole.
     */
    public JsonNode hide(JsonNode record) {
        return hide(record, List.copyOf(paths));
    }

    public Problem hide(Problem problem) {
        if (problem.parts() != null) {
            return Problem.ofAll(problem.each().stream().map(this::hide).toList());
        }
        return isEmpty()
                ? problem
                : new Problem(
                        problem.type(),
                        problem.cause(),
                        message(problem.message(), problem.cause(), problem.field(), problem.value()),
                        problem.advice(),
                        problem.field(),
                        mayShowValueOf(problem.field()) ? problem.value() : null,
                        null);
    }

    /**
     * The message if it is known to quote nothing sensitive, and else its cause, which has no values. A parser or a target
     * may quote any part of a record in any form, so searching the message for the values would not be enough.
     */
    public String message(String message, String cause, @Nullable String field, @Nullable String value) {
        if (isEmpty()) {
            return message;
        }
        List<String> filledIn = PLACEHOLDER
                .matcher(cause)
                .results()
                .map(found -> found.group(1).strip())
                .toList();
        boolean harmless = filledIn.isEmpty()
                ? mayShowValueOf(field)
                        && message.replace(" is " + value + ", which", "").equals(cause)
                : !cause.endsWith("…") && filledIn.stream().allMatch(this::mayShowValueOf);
        return harmless ? message : cause;
    }

    static List<String> path(FieldKey key) {
        return key.parts().stream()
                .flatMap(part -> part instanceof FieldKey.Part.Name(String name) ? Stream.of(name) : Stream.empty())
                .map(ColumnNames::normalized)
                .toList();
    }

    /** Whether one of the paths is the other, or leads through it. */
    static boolean overlap(List<String> first, List<String> second) {
        int shared = Math.min(first.size(), second.size());
        return first.subList(0, shared).equals(second.subList(0, shared));
    }

    /** Text where a path expects an object is hidden too, because it may be JSON that a step has yet to parse. */
    private static JsonNode hide(JsonNode value, List<List<String>> inside) {
        if (inside.isEmpty() || Values.isEmpty(value)) {
            return value;
        }
        if (inside.contains(List.<String>of()) || !value.isContainerNode()) {
            return TextNode.valueOf(HiddenValues.MARK);
        }
        if (value.isArray()) {
            return Json.array()
                    .addAll(value.valueStream().map(item -> hide(item, inside)).toList());
        }
        ObjectNode hidden = Json.object();
        value.forEachEntry((name, field) -> {
            String normalized = ColumnNames.normalized(name);
            hidden.set(
                    name,
                    hide(
                            field,
                            inside.stream()
                                    .filter(path -> path.getFirst().equals(normalized))
                                    .map(path -> path.subList(1, path.size()))
                                    .toList()));
        });
        return hidden;
    }

    private static SensitiveFields found(Set<List<String>> declared, List<List<FieldUse>> steps) {
        return new SensitiveFields(
                SensitiveFieldFinder.find(declared, steps), Set.copyOf(declared), List.copyOf(steps));
    }

    private static List<FieldUse> renaming(FieldKey from, FieldKey to) {
        return List.of(new FieldUse.Moves(from, to, false));
    }

    private static FieldKey key(String text) {
        try {
            return FieldKey.parse(text);
        } catch (IllegalArgumentException notAPath) {
            return FieldKey.named(text);
        }
    }
}
