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

/** Which elements lie where among the tags that it is given. It stops growing at a megabyte of distinct names. */
final class XmlOutline {
    private static final Pattern ATTRIBUTE =
            Pattern.compile("\\s(?!xmlns)([^\\s=]++)\\s*+=\\s*+(?:\"[^\"]*+\"|'[^']*+')");

    private final ElementPath document = new ElementPath(RecordPath.TOP);
    private final List<ElementPath> open = new ArrayList<>(List.of(document));
    private long room = ReadLimits.SAMPLE_BYTES;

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

        /** How many of these fields it has. */
        long matches(Set<String> fields) {
            return fields.stream()
                    .filter(field -> children.containsKey(field) || attributes.contains(field))
                    .count();
        }

        Stream<ElementPath> all() {
            return Stream.concat(Stream.of(this), children.values().stream().flatMap(ElementPath::all));
        }
    }

    /** What holds the root element. */
    ElementPath document() {
        return document;
    }

    /** Whether it has stopped taking tags. */
    boolean isFull() {
        return room < 0 || open.size() > XmlDetector.DEEPEST;
    }

    void add(Tag tag) {
        if (isFull()) {
            return;
        }
        if (tag.kind() == Kind.END) {
            close(tag.name());
        } else {
            ElementPath place = visit(open.getLast(), tag);
            if (tag.kind() == Kind.START) {
                open.add(place);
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
        ElementPath place =
                parent.children.computeIfAbsent(tag.name(), name -> new ElementPath(parent.path.then(name)));
        Long lastParent = place.lastParents.put(tag.fullName(), parent.count);
        place.repeats |= lastParent != null && lastParent == parent.count;
        place.count++;
        if (lastParent == null) {
            room -= tag.fullName().length();
        }
        for (Matcher attribute = ATTRIBUTE.matcher(tag.text()); attribute.find(); ) {
            if (place.attributes.add(XmlTagScanner.localName(attribute.group(1)))) {
                room -= attribute.group(1).length();
            }
        }
        return place;
    }
}
