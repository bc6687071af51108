package dev.sluice.runtime.cli.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fills {@code ${NAME}} in a bundle's connectors, so that secrets can stay out of the file. */
final class BundleVariables {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");

    private BundleVariables() {}

    /** A placeholder whose variable is not set stays: the runtime then keeps its stored secret, or refuses it. */
    static JsonNode fill(JsonNode bundle, Map<String, String> environment) {
        JsonNode filled = bundle.deepCopy();
        filled.path("connectors").forEach(connector -> replace(connector, environment));
        return filled;
    }

    private static JsonNode replace(JsonNode value, Map<String, String> environment) {
        switch (value) {
            case ObjectNode object ->
                object.properties().forEach(field -> field.setValue(replace(field.getValue(), environment)));
            case ArrayNode array ->
                IntStream.range(0, array.size()).forEach(i -> array.set(i, replace(array.get(i), environment)));
            case TextNode text -> {
                return TextNode.valueOf(PLACEHOLDER
                        .matcher(text.textValue())
                        .replaceAll(match ->
                                Matcher.quoteReplacement(environment.getOrDefault(match.group(1), match.group()))));
            }
            default -> {}
        }
        return value;
    }
}
