package dev.sluice.domain.format.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.RowText;
import dev.sluice.domain.json.Json;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * Turns one XML element into a record. Attributes and children become fields, without their namespace prefixes unless
 * two would then collide. An element that holds text stays text: its attributes go beside it, as {@code price@currency}.
 */
final class XmlRecordParser {
    private static final String TEXT = "#text";
    private static final XMLInputFactory FACTORY = factory();

    private final Set<String> lists;

    private record Element(
            String name, Map<String, String> attributes, List<Element> children, StringBuilder text, boolean nil) {
        String localName() {
            return XmlTagScanner.localName(name);
        }
    }

    XmlRecordParser(List<String> lists) {
        this.lists = Set.copyOf(lists);
    }

    FileRow parse(RowText row) {
        FileRow unreadable = row.check();
        if (unreadable != null) {
            return unreadable;
        }
        try {
            XMLStreamReader reader = FACTORY.createXMLStreamReader(new StringReader(row.text()));
            reader.nextTag();
            Element root = element(reader);
            while (reader.hasNext()) {
                reader.next();
            }
            reader.close();
            ObjectNode record = fields(root, root.localName());
            if (record.isEmpty()) {
                record.put(root.localName(), "");
            }
            return Json.depth(record) > Json.MAX_RECORD_DEPTH ? row.tooDeep() : new FileRow.Parsed(row.line(), record);
        } catch (XMLStreamException e) {
            String reason = String.valueOf(e.getMessage())
                    .lines()
                    .findFirst()
                    .orElse("")
                    .replaceAll(" \\(code \\d+[^)]*\\)", "");
            if (reason.contains("Depth limit")) {
                return row.tooDeep();
            }
            if (reason.contains("Element Count limit")) {
                return row.tooManyValues();
            }
            return reason.contains("Undeclared general entity")
                    ? row.unreadable(
                            "The record uses an XML entity, which Sluice does not expand",
                            reason.replaceFirst("^[^\"]*", ""),
                            "Write out the text that the entity stands for.")
                    : row.unreadable(
                            "The record is not well-formed XML",
                            reason,
                            "Correct the record's text. In a value, & is written &amp; and < is written &lt;.");
        }
    }

    private static Element element(XMLStreamReader reader) throws XMLStreamException {
        Map<String, String> attributes = new LinkedHashMap<>();
        boolean nil = false;
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String name = reader.getAttributeLocalName(i);
            if (name.endsWith(":nil")) {
                nil = reader.getAttributeValue(i).equals("true")
                        || reader.getAttributeValue(i).equals("1");
            } else if (!name.equals("xmlns") && !name.startsWith("xmlns:") && !name.endsWith("chemaLocation")) {
                attributes.put(name, reader.getAttributeValue(i));
            }
        }
        var element = new Element(reader.getLocalName(), attributes, new ArrayList<>(), new StringBuilder(), nil);
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                element.children().add(element(reader));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                element.text().append(reader.getText());
            }
        }
        return element;
    }

    private ObjectNode fields(Element element, String textName) {
        Map<String, List<Element>> children = element.children().stream()
                .collect(Collectors.groupingBy(Element::name, LinkedHashMap::new, Collectors.toList()));
        Map<String, String> childNames = shortNames(children.keySet());
        Set<String> taken = Set.copyOf(childNames.values());
        ObjectNode object = Json.object();
        shortNames(element.attributes().keySet())
                .forEach((full, name) -> object.put(
                        taken.contains(name) ? "@" + name : name,
                        element.attributes().get(full)));
        childNames.forEach((full, name) -> add(object, element, name, Objects.requireNonNull(children.get(full))));
        String text = text(element);
        if (!text.isBlank()) {
            object.put(
                    object.has(textName) || !children.isEmpty() ? TEXT : textName,
                    children.isEmpty() ? text : text.strip());
        }
        return object;
    }

    private void add(ObjectNode object, Element parent, String name, List<Element> sameName) {
        Element first = sameName.getFirst();
        if (sameName.size() > 1
                || lists.contains(first.localName())
                || lists.contains(parent.localName() + "/" + first.localName())) {
            var list = object.putArray(name);
            sameName.forEach(item -> list.add(
                    item.children().isEmpty() && item.attributes().isEmpty() ? scalar(item) : fields(item, TEXT)));
        } else if (!first.children().isEmpty()
                || (!first.attributes().isEmpty() && !first.nil() && text(first).isBlank())) {
            object.set(name, fields(first, TEXT));
        } else {
            object.set(name, scalar(first));
            shortNames(first.attributes().keySet())
                    .forEach((full, attribute) -> object.put(
                            name + "@" + attribute, first.attributes().get(full)));
        }
    }

    private static JsonNode scalar(Element element) {
        return element.nil() ? NullNode.getInstance() : TextNode.valueOf(text(element));
    }

    /** Text that stands on a line of its own has been indented by whatever wrote it. */
    private static String text(Element element) {
        String text = element.text().toString();
        boolean indented = (text.startsWith("\n ") || text.startsWith("\n\t"))
                && text.lastIndexOf('\n') >= text.stripTrailing().length();
        return indented ? text.strip() : text;
    }

    private static Map<String, String> shortNames(Set<String> names) {
        Map<String, Integer> uses = new HashMap<>();
        names.forEach(name -> uses.merge(XmlTagScanner.localName(name), 1, Integer::sum));
        Map<String, String> shortNames = new LinkedHashMap<>();
        names.forEach(name -> shortNames.put(
                name, uses.getOrDefault(XmlTagScanner.localName(name), 1) > 1 ? name : XmlTagScanner.localName(name)));
        return shortNames;
    }

    private static XMLInputFactory factory() {
        var factory = new WstxInputFactory();
        // A record is parsed apart from its file, and so apart from the declarations of its prefixes.
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Json.MAX_RECORD_DEPTH + 1);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_COUNT, ReadLimits.RECORD_VALUES);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, ReadLimits.COLUMNS);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, ReadLimits.RECORD_CHARS);
        return factory;
    }
}
