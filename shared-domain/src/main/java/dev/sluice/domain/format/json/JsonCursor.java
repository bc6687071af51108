package dev.sluice.domain.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.TruncatedFileException;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.RowCursor;
import dev.sluice.domain.format.spi.UnreadableRows;
import dev.sluice.domain.format.text.RecordPath;
import dev.sluice.domain.format.text.TextReader;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a JSON file: each value at the record path, or each item if that value is a list. */
final class JsonCursor implements RowCursor {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Json.MAX_RECORD_DEPTH)
                    .maxTokenCount(2L * ReadLimits.RECORD_VALUES)
                    .build())
            .build();
    private static final ObjectReader READER =
            Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);
    private static final String CORRECT = "Correct the record's text.";

    private final TextReader text;
    private final JsonValueSplitter values;
    private final List<String> path;
    private final boolean lines;
    private final @Nullable UnreadJsonTracker strays;
    private int entered;
    private boolean inList;
    private boolean found;
    /** Where the current top object began, until its records are reached; then 0. */
    private long barrenLine;

    /** {@code strays} is for a path that was detected from the file's start, and may be one of several. */
    JsonCursor(TextReader text, RecordPath path, boolean lines, @Nullable UnreadJsonTracker strays) {
        this.text = text;
        this.values = new JsonValueSplitter(text);
        this.path = path.names();
        this.lines = lines;
        this.strays = strays;
    }

    static FileRow parse(long line, String text) {
        FileRow fault = UnreadableRows.check(line, text);
        if (fault != null) {
            return fault;
        }
        try (JsonParser parser = FACTORY.createParser(text)) {
            JsonNode value = READER.readTree(parser);
            if (value == null || value.isMissingNode() || parser.nextToken() != null) {
                return UnreadableRows.of(
                        line, text, "The record is not valid JSON", "the text is not exactly one value", CORRECT);
            }
            return value instanceof ObjectNode record
                    ? new FileRow.Parsed(line, record)
                    : UnreadableRows.of(
                            line,
                            text,
                            "The record is not a JSON object",
                            "it is " + Values.kind(value),
                            "Write it as {\"name\": value}.");
        } catch (StreamConstraintsException e) {
            String reason = Json.reason(e);
            return reason.contains("nesting")
                    ? UnreadableRows.tooDeep(line, text)
                    : reason.contains("Token count")
                            ? UnreadableRows.tooManyValues(line, text)
                            : UnreadableRows.of(
                                    line,
                                    text,
                                    "A name or number in the record is past the limit",
                                    reason,
                                    "Shorten it.");
        } catch (MismatchedInputException e) {
            return UnreadableRows.of(
                    line,
                    text,
                    "The record has the same name twice",
                    Json.reason(e).replaceFirst(" for `.*", ""),
                    "Remove or rename one of the two.");
        } catch (JsonProcessingException e) {
            return UnreadableRows.of(line, text, "The record is not valid JSON", Json.reason(e), CORRECT);
        } catch (IOException | NumberFormatException e) {
            return UnreadableRows.of(line, text, "A number in the record is too large to read", "", CORRECT);
        }
    }

    @Override
    public @Nullable FileRow next() throws IOException {
        for (int c = values.skipSeparators(); c != TextReader.END; c = values.skipSeparators()) {
            if (inList && c == ']') {
                text.read();
                inList = false;
            } else if (inList) {
                return record();
            } else if (path.isEmpty() ? reachedRecords(c) : navigate(c)) {
                return record();
            }
        }
        text.throwIfDamaged();
        if (inList || entered > 0 || values.wasTruncated()) {
            throw new TruncatedFileException("JSON");
        }
        if (!found && !path.isEmpty()) {
            throw new BadFileException("The file has nothing at " + new RecordPath(path).asJson()
                    + ". Correct the file option recordPath, or leave it out.");
        }
        if (strays != null) {
            strays.throwIfRecordsUnread();
        }
        return null;
    }

    @Override
    public List<String> unreadParts() {
        return strays == null ? List.of() : strays.unreadParts();
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    /** Enters a list, or says that a lone record is next. */
    private boolean reachedRecords(int c) throws IOException {
        found = true;
        barrenLine = 0;
        if (c != '[' || (lines && path.isEmpty())) {
            return true;
        }
        text.read();
        inList = true;
        return false;
    }

    /** Takes one step among the wrapping objects. True if a record, or text that should not be lost, is next. */
    private boolean navigate(int c) throws IOException {
        if (c == '{' && entered == 0) {
            barrenLine = text.line();
            text.read();
            entered++;
            return false;
        }
        if (c == '}' && entered > 0) {
            text.read();
            entered--;
            if (entered == 0 && barrenLine > 0 && strays != null) {
                strays.addLoneObject(barrenLine);
            }
            return false;
        }
        if (c != '"' || entered == 0) {
            return true;
        }
        String name = values.name();
        int start = values.skipSeparators();
        if (!name.equals(path.get(entered - 1)) || (entered < path.size() && start != '{')) {
            passOver(name);
            return false;
        }
        if (entered == path.size()) {
            return start != TextReader.END && reachedRecords(start);
        }
        text.read();
        entered++;
        return false;
    }

    private void passOver(String name) throws IOException {
        String value = values.next(false);
        if (strays != null) {
            strays.addMember(new RecordPath(path.subList(0, entered - 1)).then(name), value);
        }
    }

    private FileRow record() throws IOException {
        long line = text.line();
        String record = values.next(lines);
        FileRow row = values.wasTruncated() ? UnreadableRows.truncated(line, record) : parse(line, record);
        if (strays != null) {
            strays.addRow(row);
        }
        return row;
    }
}
