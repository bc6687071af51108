package dev.sluice.domain.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;

/** The one JSON configuration. Numbers keep every digit, and nesting is bounded. */
public final class Json {
    /** The deepest record that Sluice takes. MongoDB stores 100 levels, and envelopes need a few. */
    public static final int MAX_RECORD_DEPTH = 64;

    static final int MAX_DOCUMENT_DEPTH = 200;

    /** Thread-safe, and never reconfigured. Unknown properties are ignored, so older readers open newer data. */
    public static final ObjectMapper MAPPER = exact(JsonMapper.builder(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DOCUMENT_DEPTH)
                    .build())
            .build()));

    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");

    /** Lays JSON out as editors do: one value a line, and no space before a colon. Jackson copies it for each use. */
    private static final DefaultPrettyPrinter PRETTY = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(INDENT)
            .withArrayIndenter(INDENT);

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    /** Reads exactly one JSON value. */
    public static JsonNode parse(String text) throws MalformedJsonException {
        return single(() -> MAPPER.createParser(text));
    }

    /** Reads exactly one JSON value. */
    public static JsonNode parse(byte[] bytes) throws MalformedJsonException {
        return single(() -> MAPPER.createParser(bytes));
    }

    /** Reads a document that a person wrote, as JSON if it starts like JSON and else as YAML. A repeated key is refused. */
    public static JsonNode parseDocument(String document) throws MalformedJsonException {
        String text = document.startsWith("\uFEFF") ? document.substring(1) : document;
        String start = text.stripLeading();
        return start.startsWith("{") || start.startsWith("[")
                ? single(() -> MAPPER.createParser(text).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION))
                : YamlReader.read(text);
    }

    /** Whether the text is JSON that a record's field can hold whole: it has no name twice, and is not too deep. */
    public static boolean fitsInRecord(String text) {
        try {
            return depth(single(() -> MAPPER.createParser(text).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)))
                    < MAX_RECORD_DEPTH;
        } catch (MalformedJsonException e) {
            return false;
        }
    }

    /** Reads JSON that Sluice wrote itself, so a fault in it is a defect and not bad input. */
    public static <T> T read(String text, Class<T> type) {
        return Uncheck.get(() -> MAPPER.readValue(text, type));
    }

    /** Reads JSON that Sluice wrote itself, so a fault in it is a defect and not bad input. */
    public static <T> T read(byte[] bytes, Class<T> type) {
        return Uncheck.get(() -> MAPPER.readValue(bytes, type));
    }

    public static JsonNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    public static String text(Object value) {
        return Uncheck.get(() -> MAPPER.writeValueAsString(value));
    }

    public static byte[] bytes(Object value) {
        return Uncheck.get(() -> MAPPER.writeValueAsBytes(value));
    }

    /** With each object's keys sorted, so that two values that differ only in that order give the same text. */
    public static String sortedText(JsonNode value) {
        return Uncheck.get(() ->
                MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED).writeValueAsString(value));
    }

    /** Indented by two spaces, for people. */
    public static String pretty(Object value) {
        return Uncheck.get(() -> MAPPER.writer(PRETTY).writeValueAsString(value));
    }

    /** How many objects and arrays lie inside one another. A plain value has depth 0. */
    public static int depth(JsonNode value) {
        if (!value.isContainerNode()) {
            return 0;
        }
        int deepest = 0;
        for (JsonNode child : value) {
            deepest = Math.max(deepest, depth(child));
        }
        return deepest + 1;
    }

    /** The parser's message without its references to Java classes and features. */
    public static String reason(JsonProcessingException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "the text ends in the middle of a value";
        }
        if (e instanceof StreamConstraintsException) {
            return message.replaceFirst(", from `.*`", "");
        }
        return message.replaceAll(" \\(code \\d+[^)]*\\)", "")
                .replaceFirst("(?s)\\s*(: enable `|\\(not recognized as one since|\\(for \\w+ starting at).*", "");
    }

    private static JsonNode single(IOSupplier<JsonParser> source) throws MalformedJsonException {
        try (JsonParser parser = source.get()) {
            JsonNode value = MAPPER.readTree(parser);
            if (value == null || value.isMissingNode()) {
                throw new MalformedJsonException("the text is empty", 1, 1);
            }
            if (parser.nextToken() != null) {
                JsonLocation at = parser.currentTokenLocation();
                throw new MalformedJsonException("more text follows the first value", at.getLineNr(), at.getColumnNr());
            }
            return value;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation() == null ? JsonLocation.NA : e.getLocation();
            throw new MalformedJsonException(reason(e), Math.max(1, at.getLineNr()), Math.max(1, at.getColumnNr()));
        } catch (NumberFormatException e) {
            throw new MalformedJsonException("a number is too large to read", 1, 1);
        } catch (IOException e) {
            throw new MalformedJsonException("the bytes are not UTF-8 text", 1, 1);
        }
    }

    private static ObjectMapper exact(JsonMapper.Builder builder) {
        return builder.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .addModule(new JavaTimeModule())
                .build();
    }
}
