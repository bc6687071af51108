package dev.sluice.domain.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.json.JsonOutline.ObjectList;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.text.RecordPath;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Watches one pass for what detection could not see, because it lies past the first megabyte or a broken record. That
 * is named and never read, because a row's place in the order is part of its message id.
 */
final class UnreadJsonTracker {
    private static final int SHOWN_CHARS = 200;

    private final ObjectList chosen;
    private final Set<String> fields;
    private final Set<String> unreadParts = new LinkedHashSet<>();
    private final Set<String> rivals = new LinkedHashSet<>();
    private final boolean bareGuess;
    private boolean pastLastRow;
    private long fit;
    private boolean sawRecord;
    private long firstLoneLine;

    /** {@code sampled} says that detection saw only the start of the file. */
    UnreadJsonTracker(ObjectList chosen, Set<String> fields, boolean sampled) {
        this.chosen = chosen;
        this.fields = fields;
        bareGuess = sampled && fields.isEmpty() && !chosen.hasUsualName();
        fit = chosen.matches(fields);
    }

    /** Takes each row, since detection may have seen only a part of the first. */
    void addRow(FileRow row) throws BadFileException {
        if (pastLastRow) {
            throw new BadFileException(rivalsFound() + " Reading stopped at line " + row.line() + "; to read all at "
                    + chosen.path().asJson() + ", set recordPath to that.");
        }
        if (!sawRecord && row instanceof FileRow.Parsed parsed) {
            sawRecord = true;
            fit = Math.max(fit, fields.stream().filter(parsed.record()::has).count());
        }
    }

    /** Takes each member of a wrapper that does not lead to the records. */
    void addMember(RecordPath path, String value) throws IOException {
        if (!value.startsWith("[") && !value.startsWith("{")) {
            return;
        }
        // A list that nothing spoke for ends at a second one. Stored runs of such a file count on those rows.
        pastLastRow |= bareGuess
                && value.startsWith("[")
                && value.substring(1).stripLeading().startsWith("{");
        var outline = new JsonOutline();
        try (JsonParser parser = Json.MAPPER.createParser(value)) {
            outline.add(parser, path);
        } catch (JsonProcessingException e) {
            // An object that is broken or too long may hide more lists.
            if (value.startsWith("{")) {
                note(unreadParts, path);
            }
        }
        for (ObjectList list : outline.lists()) {
            if (!list.empty()) {
                note(unreadParts, list.path());
                if (isRival(list)) {
                    note(rivals, list.path());
                }
            }
        }
    }

    /** Takes each top object that has nothing at the record path, and so is no wrapper. */
    void addLoneObject(long line) {
        firstLoneLine = firstLoneLine == 0 ? line : firstLoneLine;
    }

    List<String> unreadParts() {
        return List.copyOf(unreadParts);
    }

    /** Throws if what was left out is as likely to be records as what was read. */
    void throwIfRecordsUnread() throws BadFileException {
        String records = chosen.path().asJson();
        String rest = " All at " + records + " were read; if only those count, set recordPath to that.";
        if (!rivals.isEmpty()) {
            throw new BadFileException(rivalsFound() + rest);
        }
        if (firstLoneLine > 0) {
            throw new BadFileException("Objects that have nothing at " + records
                    + " were not read; the first is on line "
                    + firstLoneLine + ". To load each object as a record, send the file again with $ as the file"
                    + " option recordPath." + rest);
        }
    }

    private String rivalsFound() {
        return "The file also holds records at " + Values.truncate(String.join(" and ", rivals), SHOWN_CHARS)
                + ", which were not read. To load them, send the file again with that as the file option recordPath.";
    }

    /** Whether {@link JsonDetector}, had it seen this list, would have chosen it or have been in doubt. */
    private boolean isRival(ObjectList list) {
        long matches = list.matches(fields);
        return matches > fit || (matches == fit && (list.hasUsualName() || !chosen.hasUsualName()));
    }

    private static void note(Set<String> paths, RecordPath path) {
        if (paths.size() < ReadLimits.NAMED_AS_NOT_READ) {
            paths.add(Values.truncate(path.asJson(), SHOWN_CHARS));
        }
    }
}
