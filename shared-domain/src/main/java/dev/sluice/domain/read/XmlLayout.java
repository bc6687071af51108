package dev.sluice.domain.read;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.read.XmlTags.Kind;
import dev.sluice.domain.read.XmlTags.Tag;
import dev.sluice.domain.record.Values;
import dev.sluice.domain.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds which element of an XML file is the record, and which elements inside it are lists, from the file's start. */
final class XmlLayout {
    static final int DEEPEST = 2 * Json.MAX_RECORD_DEPTH;

    private static final int CLEAR_LEAD = 3;
    private static final Set<String> USUAL_NAMES = Set.of("row", "record");
    private static final Pattern ATTRIBUTE =
            Pattern.compile("\\s(?!xmlns)([^\\s=]++)\\s*+=\\s*+(?:\"[^\"]*+\"|'[^']*+')");

    /** All the elements at one path. */
    private static final class Place {
        final RecordPath path;
        final Map<String, Place> children = new LinkedHashMap<>();
        final Set<String> attributes = new HashSet<>();
        long count;
        /** For each spelling of the name, with its prefix, the parent in which it was last seen. */
        final Map<String, Long> lastParents = new HashMap<>();

        boolean repeats;

        Place(RecordPath path) {
            this.path = path;
        }

        String name() {
            return path.names().isEmpty() ? "" : path.names().getLast();
        }

        boolean hasFields() {
            return !children.isEmpty() || !attributes.isEmpty();
        }

        Stream<Place> all() {
            return Stream.concat(Stream.of(this), children.values().stream().flatMap(Place::all));
        }
    }

    private XmlLayout() {}

    static Table find(TextFile file, FileOptions found, ReadPlan plan) throws IOException {
        Place document = survey(file);
        if (document.children.isEmpty()) {
            throw new BadFile("The XML has no elements. Check the export that made it.");
        }
        String given = plan.options().recordPath();
        Place root = document.children.values().iterator().next();
        List<Place> ranked = given == null ? rank(root, plan.schema()) : List.of();
        Place chosen = ranked.isEmpty() ? null : ranked.getFirst();
        if (chosen != null && chosen.path.names().size() > Json.MAX_RECORD_DEPTH) {
            throw tooDeep();
        }
        List<String> others = ranked.stream()
                .skip(1)
                .filter(place -> place.repeats)
                .limit(10)
                .map(place -> place.path.asXml())
                .toList();
        RecordPath path = given != null ? RecordPath.parse(given) : chosen == null ? RecordPath.TOP : chosen.path;
        List<String> lists =
                lists(document, path, Objects.requireNonNullElse(plan.options().lists(), List.of()));
        var records = new XmlRecords(lists);
        boolean fromRoot = given == null || (given.startsWith("/") && !given.startsWith("//"));
        return new Table(
                new Layout(
                        found.withRecords(
                                given != null ? given : chosen == null ? null : path.asXml(),
                                lists.isEmpty() ? null : lists),
                        List.of(),
                        Map.of(),
                        others),
                () -> new XmlRows(file.text(), path, fromRoot, records, given == null));
    }

    static BadFile tooDeep() {
        return new BadFile("The XML is nested more than " + Json.MAX_RECORD_DEPTH
                + " levels deep, which is the limit. Flatten it.");
    }

    private static Place survey(TextFile file) throws IOException {
        var document = new Place(RecordPath.TOP);
        List<Place> open = new ArrayList<>(List.of(document));
        try (Text text = file.sample()) {
            var tags = new XmlTags(text);
            for (Tag tag = tags.next(); tag != null && !tags.wasCut(); tag = tags.next()) {
                if (tag.kind() == Kind.END) {
                    close(open, tag.name());
                } else {
                    Place place = visit(open.getLast(), tag);
                    if (tag.kind() == Kind.START) {
                        open.add(place);
                    }
                }
                if (open.size() > DEEPEST) {
                    break;
                }
            }
        }
        return document;
    }

    private static void close(List<Place> open, String name) {
        for (int i = open.size() - 1; i > 0; i--) {
            if (open.get(i).name().equals(name)) {
                open.subList(i, open.size()).clear();
                return;
            }
        }
    }

    private static Place visit(Place parent, Tag tag) {
        Place place = parent.children.computeIfAbsent(tag.name(), name -> new Place(parent.path.then(name)));
        Long lastParent = place.lastParents.put(tag.fullName(), parent.count);
        place.repeats |= lastParent != null && lastParent == parent.count;
        place.count++;
        for (Matcher attribute = ATTRIBUTE.matcher(tag.text()); attribute.find(); ) {
            place.attributes.add(XmlTags.localName(attribute.group(1)));
        }
        return place;
    }

    /** The elements that could be the records, the likeliest first. */
    private static List<Place> rank(Place root, Schema schema) throws AmbiguousFile {
        Set<String> fields =
                schema.fields().stream().map(field -> field.key().firstName()).collect(Collectors.toSet());
        long best = root.all().mapToLong(place -> matches(place, fields)).max().orElse(0);
        List<Place> candidates = best > 0
                ? root.all().filter(place -> matches(place, fields) == best).toList()
                : collections(root).toList();
        if (candidates.isEmpty()) {
            Place single = single(root);
            return single.hasFields() ? List.of(single) : List.of();
        }
        List<Place> ranked = candidates.stream()
                .filter(place -> candidates.stream().noneMatch(other -> isInside(place, other)))
                .sorted(Comparator.comparingLong((Place place) -> place.count).reversed())
                .toList();
        if (ranked.size() > 1 && ranked.get(1).repeats && ranked.getFirst().count < CLEAR_LEAD * ranked.get(1).count) {
            throw new AmbiguousFile("Several elements could be the file's records: "
                    + Values.cut(
                            ranked.stream().map(place -> place.path.asXml()).collect(Collectors.joining(", ")), 200)
                    + ". Set the file option recordPath to one of them.");
        }
        return ranked;
    }

    private static boolean isInside(Place inner, Place outer) {
        List<String> names = inner.path.names();
        int depth = outer.path.names().size();
        return names.size() > depth && names.subList(0, depth).equals(outer.path.names());
    }

    private static long matches(Place place, Set<String> fields) {
        return fields.stream()
                .filter(field -> place.children.containsKey(field) || place.attributes.contains(field))
                .count();
    }

    /** The outermost elements that repeat, or whose name or whose parent's name says that they could. */
    private static Stream<Place> collections(Place parent) {
        return parent.children.values().stream().flatMap(child -> {
            boolean member = child.repeats
                    || USUAL_NAMES.contains(child.name().toLowerCase(Locale.ROOT))
                    || isPluralOf(parent.name(), child.name());
            return member
                            && (child.hasFields()
                                    || (isBareList(parent)
                                            && (child.repeats || isPluralOf(parent.name(), child.name()))))
                    ? Stream.of(child)
                    : collections(child);
        });
    }

    /** Whether it is the root, and holds nothing but text elements of one name. */
    private static boolean isBareList(Place parent) {
        return parent.children.size() == 1 && parent.path.names().size() == 1;
    }

    private static boolean isPluralOf(String plural, String single) {
        String stem = single.toLowerCase(Locale.ROOT).replaceFirst("(?<=..)(y|fe?)$", "");
        return plural.toLowerCase(Locale.ROOT)
                        .matches(".*" + Pattern.quote(stem) + "(s|es|ies|ves|ys|fs|[yf]?_?list|[yf]?set)")
                || plural.equalsIgnoreCase("ArrayOf" + single);
    }

    /** With nothing repeating, the record is what lies inside the wrappers. */
    private static Place single(Place root) {
        Place place = root;
        while (place.children.size() == 1
                && place.children.values().iterator().next().hasFields()) {
            place = place.children.values().iterator().next();
        }
        return place;
    }

    private static List<String> lists(Place document, RecordPath path, List<String> declared) {
        Set<String> lists = new LinkedHashSet<>(declared);
        String name =
                path.names().isEmpty() ? "" : XmlTags.localName(path.names().getLast());
        document.all()
                .filter(place -> !name.isEmpty() && place.name().equals(name))
                .flatMap(Place::all)
                .forEach(parent -> parent.children.values().stream()
                        .filter(child -> child.repeats)
                        .forEach(child -> lists.add(parent.name() + "/" + child.name())));
        return List.copyOf(lists);
    }
}
