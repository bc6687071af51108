package dev.sluice.runtime.catalog.connector;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.BundleVariables;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.ConnectorType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;

/**
 * An export has {@code ${NAME}} where a connector has a secret. Applied to the project that it came from, such a bundle
 * keeps the stored secrets; anywhere else, the variables must be set.
 */
public final class SecretPlaceholders {
    private SecretPlaceholders() {}

    public static JsonNode hide(String connector, JsonNode definition) {
        JsonNode hidden = definition.deepCopy();
        secrets(definition).forEach(at -> put(hidden, at, placeholder(connector, at)));
        return hidden;
    }

    /** A copy of the bundle with the stored secrets back in. Throws a {@code FlawedException} for any other variable. */
    public static JsonNode restore(JsonNode document, Map<String, JsonNode> stored) {
        JsonNode bundle = document.deepCopy();
        stored.forEach((connector, known) -> {
            JsonNode given = bundle.path("connectors").path(connector);
            for (JsonPointer at : secrets(known)) {
                if (given.at(at).asText().equals(placeholder(connector, at))) {
                    put(given, at, known.at(at).asText());
                }
            }
        });
        Spec.read(bundle, "A bundle", spec -> refuseVariables(spec.get("connectors")));
        return bundle;
    }

    private static Spec refuseVariables(Spec spec) {
        if (spec.node().isObject()) {
            spec.entries().values().forEach(SecretPlaceholders::refuseVariables);
        } else {
            Matcher variable = BundleVariables.VARIABLE.matcher(spec.node().asText());
            if (variable.find()) {
                spec.refuse("The environment variable " + variable.group(1) + " is not set. Set it, and apply again.");
            }
        }
        return spec;
    }

    private static List<JsonPointer> secrets(JsonNode definition) {
        return Json.MAPPER.convertValue(definition.path("type"), ConnectorType.class).secrets(definition).stream()
                .map(JsonPointer::compile)
                .toList();
    }

    private static String placeholder(String connector, JsonPointer at) {
        String name = (connector + "_" + at.last().getMatchingProperty())
                .toUpperCase(Locale.ROOT)
                .replaceAll("[^A-Z0-9]", "_");
        return "${" + (Character.isDigit(name.charAt(0)) ? "_" : "") + name + "}";
    }

    private static void put(JsonNode definition, JsonPointer at, String value) {
        ((ObjectNode) definition.at(at.head())).put(at.last().getMatchingProperty(), value);
    }
}
