package dev.sluice.domain.model.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.LowerCaseCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One value in a JSON or YAML document, with its path. A missing or wrong value is recorded as a {@link Flaw} and read
 * as a harmless default, so one pass finds every flaw; {@link #read} then throws. Each path gets at most one flaw.
 */
public final class Spec {
    private final JsonNode container;
    private final JsonNode node;
    private final String path;
    private final String name;
    private final Map<String, Flaw> flaws;

    private Spec(JsonNode container, JsonNode value, String path, String name, Map<String, Flaw> flaws) {
        this.container = container;
        this.node = value;
        this.path = path;
        this.name = name;
        this.flaws = flaws;
    }

    /** Runs {@code reader} over a document called {@code name}; throws {@link InvalidSpecException} if it noted a flaw. */
    public static <T> T read(JsonNode document, String name, Function<Spec, T> reader) {
        Map<String, Flaw> flaws = new LinkedHashMap<>();
        T value = reader.apply(new Spec(NullNode.getInstance(), document, "", name, flaws));
        if (!flaws.isEmpty()) {
            throw new InvalidSpecException(List.copyOf(flaws.values()));
        }
        return value;
    }

    public JsonNode node() {
        return node;
    }

    /** A JSON Pointer to this value. */
    public String path() {
        return path;
    }

    /** False for a missing value and for null. */
    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    public Optional<Spec> optional() {
        return isPresent() ? Optional.of(this) : Optional.empty();
    }

    public Spec get(String key) {
        return new Spec(
                node, node.path(key), path + "/" + key.replace("~", "~0").replace("/", "~1"), key, flaws);
    }

    /** A part of this value's text. Its flaws are reported at this value's path. */
    public Spec part(String text) {
        return new Spec(node, TextNode.valueOf(text), path, name, flaws);
    }

    /** This object with one more entry. */
    public Spec with(String key, JsonNode value) {
        return new Spec(container, node.<ObjectNode>deepCopy().set(key, value), path, name, flaws);
    }

    public void refuse(String message) {
        // A missing value is reported at its parent's path, unless the parent already has a flaw.
        String parent = path.substring(0, Math.max(0, path.lastIndexOf('/')));
        if (!node.isMissingNode()) {
            flaws.putIfAbsent(path, new Flaw(path, message));
        } else if (!flaws.containsKey(parent)) {
            flaws.putIfAbsent(path, new Flaw(parent, message));
        }
    }

    /** Any value, null included. Only a missing one is a flaw. */
    public JsonNode value() {
        expect(!node.isMissingNode(), "a value");
        return node;
    }

    /** Text that is not empty. */
    public String text() {
        return expect(node.isTextual() && !node.textValue().isEmpty(), "text") ? node.textValue() : "";
    }

    public Optional<String> optionalText() {
        return optional().map(Spec::text);
    }

    /** Also takes yes, no, on and off, and writes true or false in their place, so that what is stored has one form. */
    public boolean flag(boolean fallback) {
        if (node.asText().matches("(?i)yes|no|on|off") && container instanceof ObjectNode object) {
            boolean value = node.asText().matches("(?i)yes|on");
            object.put(name, value);
            return value;
        }
        return (isPresent() && expect(node.isBoolean(), "true or false")) ? node.booleanValue() : fallback;
    }

    public int wholeNumber(int min, int max) {
        boolean fits =
                node.isIntegralNumber() && node.canConvertToInt() && node.intValue() >= min && node.intValue() <= max;
        return expect(fits, "a whole number from " + min + " to " + max) ? node.intValue() : min;
    }

    /** The text, if it is one of {@code choices}. */
    public Optional<String> choice(String what, Collection<String> choices) {
        String text = text();
        if (choices.contains(text)) {
            return Optional.of(text);
        }
        refuse("There is no " + what + " \"" + text + "\". "
                + (choices.isEmpty() ? "None is defined." : "Use one of: " + String.join(", ", choices) + "."));
        return Optional.empty();
    }

    /** The enum constant whose code the text is. */
    public <E extends LowerCaseCode> Optional<E> choice(String what, Class<E> type) {
        return choice(what, LowerCaseCode.codes(type)).flatMap(code -> LowerCaseCode.find(type, code));
    }

    /** The items of a list; none if it is absent. */
    public List<Spec> items() {
        List<Spec> items = new ArrayList<>();
        if (isPresent() && expect(node.isArray(), "a list")) {
            for (int i = 0; i < node.size(); i++) {
                items.add(new Spec(node, node.get(i), path + "/" + i, "Item " + (i + 1) + " of " + name, flaws));
            }
        }
        return items;
    }

    /** The entries of an object in their written order; none if it is absent. */
    public Map<String, Spec> entries() {
        Map<String, Spec> entries = new LinkedHashMap<>();
        if (isPresent() && expect(node.isObject(), "an object")) {
            node.fieldNames().forEachRemaining(key -> entries.put(key, get(key)));
        }
        return entries;
    }

    /** Expects an object with no keys but these: a misspelt key must not pass for an absent one. */
    public Spec object(Collection<String> known) {
        if (expect(node.isObject(), "an object")) {
            entries().forEach((key, value) -> {
                if (!known.contains(key)) {
                    value.refuse("\"" + key + "\" is not known here. Use one of: " + String.join(", ", known) + ".");
                }
            });
        }
        return this;
    }

    public Spec object(String... known) {
        return object(List.of(known));
    }

    private boolean expect(boolean met, String what) {
        if (!met) {
            refuse(node.isMissingNode() ? name + " is missing." : name + " must be " + what + ".");
        }
        return met;
    }
}
