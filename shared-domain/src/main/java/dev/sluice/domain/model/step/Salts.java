package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The salts of hash steps. The runtime keeps them secret, so the definitions and repairs that it stores and shows have a
 * placeholder for each, such as {@code ${SALT_5BE01C77A9D3F210}}.
 */
public final class Salts {
    static final String PARAMETER = "salt";
    private static final int DIGITS = 16;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{SALT_[0-9A-F]{" + DIGITS + "}}");

    private Salts() {}

    /** The placeholder that is named after a hexadecimal digest. */
    public static String placeholder(String digest) {
        return "${SALT_" + digest.substring(0, DIGITS).toUpperCase(Locale.ROOT) + "}";
    }

    /** A copy of any document that holds steps, with each salt replaced. The document need not be valid. */
    public static JsonNode replace(JsonNode document, UnaryOperator<String> replacement) {
        JsonNode copy = document.deepCopy();
        for (JsonNode step : copy.findParents(Steps.FUNCTION)) {
            if (MaskingSteps.HASH.isCalled(step.path(Steps.FUNCTION).asText())
                    && step.path(Steps.PARAMETERS) instanceof ObjectNode parameters
                    && parameters.path(PARAMETER) instanceof TextNode salt) {
                parameters.put(PARAMETER, replacement.apply(salt.textValue()));
            }
        }
        return copy;
    }

    public static boolean isPlaceholder(String salt) {
        return PLACEHOLDER.matcher(salt).matches();
    }
}
