package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.step.Salts;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fills {@code ${NAME}} in a bundle's connectors and salts, so that secrets can stay out of the file. */
public final class BundleVariables {

    public static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");

    private BundleVariables() {}

    /** A placeholder whose variable is not set stays: the runtime then keeps its stored secret, or refuses it. */
    public static JsonNode fill(JsonNode bundle, Map<String, String> environment) {
        JsonNode filled = Salts.replace(bundle, salt -> fill(salt, environment));
        filled.path("connectors").forEach(connector -> replace(connector, environment));
        return filled;
    }

    /** For a preview. A salt whose variable is not set becomes a placeholder, with which a hash gives a stand-in. */
    public static JsonNode fillForPreview(JsonNode bundle, Map<String, String> environment) {
        return Salts.replace(
                fill(bundle, environment),
                salt -> VARIABLE.matcher(salt).find() ? Salts.placeholder(Digests.sha256(salt)) : salt);
    }

    private static String fill(String text, Map<String, String> environment) {
        return VARIABLE.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(environment.getOrDefault(match.group(1), match.group())));
    }

    private static JsonNode replace(JsonNode value, Map<String, String> environment) {
        switch (value) {
            case ObjectNode object ->
                object.properties().forEach(field -> field.setValue(replace(field.getValue(), environment)));
            case ArrayNode array ->
                IntStream.range(0, array.size()).forEach(i -> array.set(i, replace(array.get(i), environment)));
            case TextNode text -> {
                return TextNode.valueOf(fill(text.textValue(), environment));
            }
            default -> {}
        }
        return value;
    }
}
