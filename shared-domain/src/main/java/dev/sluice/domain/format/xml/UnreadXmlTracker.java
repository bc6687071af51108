package dev.sluice.domain.format.xml;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.text.RecordPath;
import dev.sluice.domain.format.xml.XmlOutline.ElementPath;
import dev.sluice.domain.format.xml.XmlTagScanner.Tag;
import dev.sluice.domain.model.record.Values;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds kinds of record that the file's start did not show. They are reported at the end and never read, because a
 * row's position is part of its message id.
 */
final class UnreadXmlTracker {
    private final XmlOutline outside = new XmlOutline();
    private final ElementPath start;
    private final RecordPath records;
    private final Set<String> fields;
    private final long chosenMatches;
    private final boolean recordsAreText;

    /**
     * {@code start} is the outline of the file's start, and {@code chosen} is the record element there, if it has one.
     */
    UnreadXmlTracker(ElementPath start, @Nullable ElementPath chosen, Set<String> fields) {
        this.start = start;
        this.fields = fields;
        records = chosen == null ? RecordPath.TOP : chosen.path;
        chosenMatches = chosen == null ? 0 : chosen.matches(fields);
        recordsAreText = chosen == null || !chosen.hasFields();
    }

    /** Called for each tag outside the records. */
    void add(Tag tag) {
        outside.add(tag);
    }

    /** A full outline may have missed records, so the receipt says that it was full. */
    List<String> unreadParts() {
        return outside.isFull() ? List.of("more kinds of element than can be listed") : List.of();
    }

    /** Throws if a new kind of record was found. */
    void throwIfRecordsUnread() throws BadFileException {
        Set<RecordPath> known = possibleRecords(start).collect(Collectors.toSet());
        List<String> late = possibleRecords(outside.document())
                .filter(path -> !known.contains(path))
                .map(RecordPath::asXml)
                .toList();
        if (!late.isEmpty()) {
            String chosen = records.equals(RecordPath.TOP)
                    ? ""
                    : " All at " + records.asXml() + " were read; if only those count, set recordPath to that.";
            throw new BadFileException("Past its first megabyte the file holds records at "
                    + Values.truncate(String.join(" and ", late), 200) + ", which were not read."
                    + " To load them, send the file again with that as the file option recordPath." + chosen);
        }
    }

    /** The outermost elements, beside the records, that could be records themselves. */
    private Stream<RecordPath> possibleRecords(ElementPath parent) {
        return parent.children.values().stream()
                .filter(child -> !child.path.equals(records))
                .flatMap(child -> !records.isInside(child.path) && isLikeARecord(child)
                        ? Stream.of(child.path)
                        : possibleRecords(child));
    }

    private boolean isLikeARecord(ElementPath element) {
        return chosenMatches > 0
                ? element.matches(fields) >= chosenMatches
                : element.repeats && (recordsAreText || element.hasFields());
    }
}
