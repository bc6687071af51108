package dev.sluice.domain.format.xml;

import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.text.RecordPath;
import dev.sluice.domain.format.xml.XmlTagScanner.Kind;
import dev.sluice.domain.format.xml.XmlTagScanner.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tree of element names among the tags that it is given. It stops growing at a megabyte of distinct names. */
final class XmlOutline {
    private static final Pattern ATTRIBUTE =
            Pattern.compile("\\s(?!xmlns)([^\\s=]++)\\s*+=\\s*+(?:\"[^\"]*+\"|'[^']*+')");

    private final ElementPath document = new ElementPath(RecordPath.TOP);
    private final List<ElementPath> open = new ArrayList<>(List.of(document));
    private long remainingChars = ReadLimits.SAMPLE_BYTES;

    /** All the elements at one path. */
    static final class ElementPath {
        final RecordPath path;
        final Map<String, ElementPath> children = new LinkedHashMap<>();
        private final Set<String> attributes = new HashSet<>();
        long count;
        /** For each spelling of the name, with its prefix, the parent in which it was last seen. */
        private final Map<String, Long> lastParents = new HashMap<>();

        boolean repeats;

        private ElementPath(RecordPath path) {
            this.path = path;
        }

        String name() {
            return path.names().isEmpty() ? "" : path.names().getLast();
        }

        boolean hasFields() {
            return !children.isEmpty() || !attributes.isEmpty();
        }

        /** How many of these fields are children or attributes of the element. */
        long matches(Set<String> fields) {
            return fields.stream()
                    .filter(field -> children.containsKey(field) || attributes.contains(field))
                    .count();
        }

        Stream<ElementPath> all() {
            return Stream.concat(Stream.of(this), children.values().stream().flatMap(ElementPath::all));
        }
    }

    /** The parent of the root element. */
    ElementPath document() {
        return document;
    }

    /** Whether the outline has reached a limit, and ignores further tags. */
    boolean isFull() {
        return remainingChars < 0 || open.size() > XmlDetector.MAX_DEPTH;
    }

    void add(Tag tag) {
        if (isFull()) {
            return;
        }
        if (tag.kind() == Kind.END) {
            close(tag.name());
        } else {
            ElementPath element = visit(open.getLast(), tag);
            if (tag.kind() == Kind.START) {
                open.add(element);
            }
        }
    }

    private void close(String name) {
        for (int i = open.size() - 1; i > 0; i--) {
            if (open.get(i).name().equals(name)) {
                open.subList(i, open.size()).clear();
                return;
            }
        }
    }

    private ElementPath visit(ElementPath parent, Tag tag) {
        ElementPath element =
                parent.children.computeIfAbsent(tag.name(), name -> new ElementPath(parent.path.then(name)));
        Long lastParent = element.lastParents.put(tag.fullName(), parent.count);
        element.repeats |= lastParent != null && lastParent == parent.count;
        element.count++;
        if (lastParent == null) {
            remainingChars -= tag.fullName().length();
        }
        for (Matcher attribute = ATTRIBUTE.matcher(tag.text()); attribute.find(); ) {
            if (element.attributes.add(XmlTagScanner.localName(attribute.group(1)))) {
                remainingChars -= attribute.group(1).length();
            }
        }
        return element;
    }
}
