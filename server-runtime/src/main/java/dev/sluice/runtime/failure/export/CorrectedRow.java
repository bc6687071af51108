package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.failure.log.LoggedMessages;
import dev.sluice.runtime.work.Message;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads a row of an exported CSV against the log that it came from. A CSV cannot hold types, nulls or nesting, so a
 * cell that nobody changed stands for the original value itself, and only changed cells are taken from the file.
 */
final class CorrectedRow {
    private static final Pattern SPACING = Pattern.compile("[\\s_-]");

    private final FailureLog log;
    private final JsonNode exported;
    private final Set<String> offending;

    /** {@code log} has all its values, and {@code exported} is its original input as an export shows it. */
    CorrectedRow(FailureLog log, JsonNode exported) {
        this.log = log;
        this.exported = exported;
        this.offending = log.wrongFields().keySet().stream()
                .flatMap(key -> topLevelName(key).stream())
                .collect(Collectors.toSet());
    }

    private static Optional<String> topLevelName(String key) {
        try {
            return FieldKey.parse(key).topLevelName();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    Message apply(ObjectNode row) {
        Message message = LoggedMessages.of(log);
        ObjectNode record = record(row);
        if (log.originalInput().isObject() || !record.isEmpty()) {
            return LoggedMessages.withRecord(message, record);
        }
        String text = row.path(ExportCells.ROW_TEXT).asText("");
        return text.isEmpty() || ExportCells.isUntouched(exported, text)
                ? message
                : LoggedMessages.withText(message, ExportCells.text(text));
    }

    private ObjectNode record(ObjectNode row) {
        Map<String, JsonNode> cells = new LinkedHashMap<>();
        row.properties().forEach(cell -> cells.put(cell.getKey(), cell.getValue()));
        ExportCells.OWN_COLUMNS.forEach(cells::remove);
        Set<String> exact = log.originalInput()
                .propertyStream()
                .map(field -> ExportCells.header(field.getKey()))
                .collect(Collectors.toSet());
        ObjectNode record = Json.object();
        for (Map.Entry<String, JsonNode> field : log.originalInput().properties()) {
            String header = ExportCells.header(field.getKey());
            JsonNode cell = cells.remove(header);
            if (cell != null) {
                record.set(field.getKey(), value(field.getKey(), field.getValue(), cell));
                continue;
            }
            // A person or a reader may have spelled the header as the schema does. With no column at all, the field was
            // deleted.
            Optional<String> respelled = cells.keySet().stream()
                    .filter(column -> !exact.contains(column) && loose(column).equals(loose(header)))
                    .findFirst();
            respelled.ifPresent(column -> record.set(
                    ExportCells.field(column),
                    value(field.getKey(), field.getValue(), Objects.requireNonNull(cells.remove(column)))));
        }
        cells.forEach((column, cell) -> {
            if (!cell.asText("").isEmpty() || cell.isContainerNode()) {
                record.set(
                        ExportCells.field(column),
                        cell.isTextual() ? ExportCells.value(cell.textValue(), false) : cell);
            }
        });
        return record;
    }

    private JsonNode value(String name, JsonNode original, JsonNode cell) {
        if (cell.isContainerNode()) {
            return cell;
        }
        String text = cell.asText("");
        boolean blamed = offending.contains(name);
        JsonNode shown = exported.path(name);
        if (ExportCells.isUntouched(shown, text) || (!blamed && ExportCells.isReformatted(shown, text))) {
            return original;
        }
        // A text value stays text, unless the record failed because it was text.
        boolean wrongKind = blamed && log.error().type().equals(Problem.Type.INCOMPARABLE_VALUES.name());
        return ExportCells.value(text, wrongKind || !(original.isTextual() || original.isNull()));
    }

    private static String loose(String name) {
        return SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
