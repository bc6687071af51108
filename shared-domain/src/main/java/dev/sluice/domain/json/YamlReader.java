package dev.sluice.domain.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Reads one YAML 1.2 document as JSON. It is stricter than YAML about numbers: 01234, +4930123 and 0x1F are text, because
 * they are usually codes that a number would change.
 */
final class YamlReader {
    private static final Pattern NUMBER =
            Pattern.compile("(?!\\+\\d+$)[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");
    /** Each alias counts as all the values that it stands for. */
    private static final int MAX_VALUES = 1_000_000;

    private final Iterator<Event> events;
    private final Map<Anchor, Anchored> anchors = new HashMap<>();
    private int values;

    private record Anchored(JsonNode value, int values) {}

    private YamlReader(String text) {
        events = new Parse(LoadSettings.builder().build()).parseString(text).iterator();
    }

    static JsonNode read(String text) throws MalformedJsonException {
        try {
            return new YamlReader(text).document();
        } catch (MarkedYamlEngineException e) {
            throw malformed(e.getProblem(), e.getProblemMark());
        } catch (YamlEngineException e) {
            throw malformed(String.valueOf(e.getMessage()), Optional.empty());
        }
    }

    private JsonNode document() throws MalformedJsonException {
        events.next(); // The start of the stream.
        if (events.next() instanceof StreamEndEvent) {
            throw malformed("the text is empty", Optional.empty());
        }
        JsonNode document = value(events.next(), 0);
        events.next(); // The end of the document.
        Event after = events.next();
        if (!(after instanceof StreamEndEvent)) {
            throw malformed("more text follows the first value", after.getStartMark());
        }
        return document;
    }

    private JsonNode value(Event event, int depth) throws MalformedJsonException {
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias());
            if (anchored == null) {
                throw malformed("this alias names no anchor. Quote text that starts with *", event.getStartMark());
            }
            count(anchored.values(), depth + Json.depth(anchored.value()), event);
            return anchored.value().deepCopy();
        }
        int before = values;
        count(1, depth, event);
        JsonNode value = switch (event) {
            case ScalarEvent scalar -> scalar(scalar);
            case MappingStartEvent _ -> mapping(depth);
            default -> sequence(depth);
        };
        ((NodeEvent) event).getAnchor().ifPresent(name -> anchors.put(name, new Anchored(value, values - before)));
        return value;
    }

    private void count(int more, int depth, Event event) throws MalformedJsonException {
        values += more;
        if (values > MAX_VALUES || depth > Json.MAX_DOCUMENT_DEPTH) {
            throw malformed(
                    "the document has over a million values, or over " + Json.MAX_DOCUMENT_DEPTH + " levels",
                    event.getStartMark());
        }
    }

    private ObjectNode mapping(int depth) throws MalformedJsonException {
        ObjectNode object = Json.object();
        for (Event key = events.next(); !(key instanceof CollectionEndEvent); key = events.next()) {
            if (!(key instanceof ScalarEvent name)) {
                throw malformed("a key must be text. Quote a value that starts with {", key.getStartMark());
            }
            if (object.replace(name.getValue(), value(events.next(), depth + 1)) != null) {
                throw malformed("Duplicate field '" + name.getValue() + "'", key.getStartMark());
            }
        }
        return object;
    }

    private ArrayNode sequence(int depth) throws MalformedJsonException {
        ArrayNode list = Json.array();
        for (Event item = events.next(); !(item instanceof CollectionEndEvent); item = events.next()) {
            list.add(value(item, depth + 1));
        }
        return list;
    }

    private static JsonNode scalar(ScalarEvent scalar) throws MalformedJsonException {
        String text = scalar.getValue();
        Optional<Tag> tag = scalar.getTag().map(Tag::new);
        if (tag.map(Tag.STR::equals).orElse(!scalar.isPlain())) {
            return TextNode.valueOf(text);
        }
        JsonNode value = switch (text) {
            case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            default -> NUMBER.matcher(text).matches() ? number(scalar) : TextNode.valueOf(text);
        };
        if (tag.isPresent() && (value.isTextual() || !tag.get().getValue().startsWith(Tag.PREFIX))) {
            throw malformed("this value does not fit its tag. Quote text that starts with !", scalar.getStartMark());
        }
        return value;
    }

    /** JSON has no plus sign, and wants a digit on both sides of a point. */
    private static JsonNode number(ScalarEvent scalar) throws MalformedJsonException {
        try {
            return Json.parse(scalar.getValue()
                    .replaceFirst("^\\+", "")
                    .replaceFirst("(?<!\\d)\\.", "0.")
                    .replaceFirst("\\.(?!\\d)", ".0"));
        } catch (MalformedJsonException e) {
            throw malformed(e.reason(), scalar.getStartMark());
        }
    }

    private static MalformedJsonException malformed(String reason, Optional<Mark> at) {
        return new MalformedJsonException(
                reason,
                at.map(Mark::getLine).orElse(0) + 1,
                at.map(Mark::getColumn).orElse(0) + 1);
    }
}
