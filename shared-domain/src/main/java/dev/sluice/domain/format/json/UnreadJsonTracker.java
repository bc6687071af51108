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
 * Finds the lists that detection could not see, because they lie past the first megabyte or after a broken record. They
 * are reported and never read, because a row's position is part of its message id.
 */
final class UnreadJsonTracker {
    private static final int SHOWN_CHARS = 200;

    private final ObjectList chosen;
    private final Set<String> fields;
    private final Set<String> unreadParts = new LinkedHashSet<>();
    private final Set<String> likelyRecords = new LinkedHashSet<>();
    private final boolean chosenWithoutEvidence;
    private boolean stopAtNextRow;
    private long chosenMatches;
    private boolean sawRecord;
    private long firstNonWrapperLine;

    /** {@code sampled} says that detection saw only the start of the file. */
    UnreadJsonTracker(ObjectList chosen, Set<String> fields, boolean sampled) {
        this.chosen = chosen;
        this.fields = fields;
        chosenWithoutEvidence = sampled && fields.isEmpty() && !chosen.hasUsualName();
        chosenMatches = chosen.matches(fields);
    }

    /** Called for each row. Detection may have seen only a part of the first, so its fields are counted again. */
    void addRow(FileRow row) throws BadFileException {
        if (stopAtNextRow) {
            throw new BadFileException(likelyRecordsMessage() + " Reading stopped at line " + row.line()
                    + "; to read all at " + chosen.path().asJson() + ", set recordPath to that.");
        }
        if (!sawRecord && row instanceof FileRow.Parsed parsed) {
            sawRecord = true;
            chosenMatches = Math.max(
                    chosenMatches, fields.stream().filter(parsed.record()::has).count());
        }
    }

    /** Called for each member of a wrapper that is not on the record path. */
    void addMember(RecordPath path, String value) throws IOException {
        if (!value.startsWith("[") && !value.startsWith("{")) {
            return;
        }
        // If neither the schema nor its name pointed to the chosen list, no rows are read after a second list. Runs
        // that are already stored rely on getting the same rows.
        stopAtNextRow |= chosenWithoutEvidence
                && value.startsWith("[")
                && value.substring(1).stripLeading().startsWith("{");
        var outline = new JsonOutline();
        try (JsonParser parser = Json.MAPPER.createParser(value)) {
            outline.add(parser, path);
        } catch (JsonProcessingException e) {
            // An object that is broken or too long may hide more lists.
            if (value.startsWith("{")) {
                addPath(unreadParts, path);
            }
        }
        for (ObjectList list : outline.lists()) {
            if (!list.empty()) {
                addPath(unreadParts, list.path());
                if (isAsLikely(list)) {
                    addPath(likelyRecords, list.path());
                }
            }
        }
    }

    /** Called for each top-level object that has nothing at the record path. */
    void addNonWrapper(long line) {
        firstNonWrapperLine = firstNonWrapperLine == 0 ? line : firstNonWrapperLine;
    }

    List<String> unreadParts() {
        return List.copyOf(unreadParts);
    }

    /** Throws if something unread is as likely to be records as what was read. */
    void throwIfRecordsUnread() throws BadFileException {
        String records = chosen.path().asJson();
        String rest = " All at " + records + " were read; if only those count, set recordPath to that.";
        if (!likelyRecords.isEmpty()) {
            throw new BadFileException(likelyRecordsMessage() + rest);
        }
        if (firstNonWrapperLine > 0) {
            throw new BadFileException("Objects that have nothing at " + records
                    + " were not read; the first is on line "
                    + firstNonWrapperLine + ". To load each object as a record, send the file again with $ as the file"
                    + " option recordPath." + rest);
        }
    }

    private String likelyRecordsMessage() {
        return "The file also holds records at " + Values.truncate(String.join(" and ", likelyRecords), SHOWN_CHARS)
                + ", which were not read. To load them, send the file again with that as the file option recordPath.";
    }

    /** Whether {@link JsonDetector} would have chosen this list, or held the run, if it had seen it. */
    private boolean isAsLikely(ObjectList list) {
        long matches = list.matches(fields);
        return matches > chosenMatches || (matches == chosenMatches && (list.hasUsualName() || !chosen.hasUsualName()));
    }

    private static void addPath(Set<String> paths, RecordPath path) {
        if (paths.size() < ReadLimits.NAMED_AS_NOT_READ) {
            paths.add(Values.truncate(path.asJson(), SHOWN_CHARS));
        }
    }
}
