package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.columns.ColumnNames;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.failure.log.LoggedMessages;
import dev.sluice.runtime.work.Message;
import java.util.Comparator;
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
        boolean report = ExportCells.REPORT_COLUMNS.stream().anyMatch(row::has);
        ObjectNode record = report ? reported(row) : record(row);
        if (log.originalInput().isObject() || !record.isEmpty()) {
            return LoggedMessages.withRecord(message, record);
        }
        String text = row.path(report ? ExportCells.ROW_AS_SENT : ExportCells.ROW_TEXT)
                .asText("");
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

    /** A row of a sender's report has the file's names for its columns, and a column for each nested field. */
    private ObjectNode reported(ObjectNode row) {
        Map<String, JsonNode> cells = new LinkedHashMap<>();
        row.forEachEntry(cells::put);
        ExportCells.OWN_COLUMNS.forEach(cells::remove);
        ObjectNode record = log.originalInput() instanceof ObjectNode original ? original.deepCopy() : Json.object();
        Map<String, FieldKey> columns = ReportColumns.of(log, exported);
        Set<FieldKey> wrong = ReportColumns.wrongKeys(log);
        columns.forEach((header, key) -> {
            JsonNode cell = cells.keySet().stream()
                    .filter(column -> column.equals(header)
                            || (!columns.containsKey(column)
                                    && ColumnNames.normalized(column).equals(ColumnNames.normalized(header))))
                    // In a CSV, files that spell a column differently have one each, and only the row's own is filled.
                    .min(Comparator.comparing(
                            column -> row.path(column).asText("").isEmpty()))
                    .map(cells::remove)
                    .orElse(null);
            if (cell == null) {
                key.remove(record);
            } else if (key.isIn(record) || !cell.asText("").isEmpty()) {
                boolean blamed = wrong.stream().anyMatch(other -> other.startsWith(key));
                key.write(record, value(key, key.read(record), key.read(exported), blamed, cell));
            }
        });
        cells.forEach((column, cell) -> {
            if (!cell.asText("").isEmpty()) {
                ReportColumns.added(ExportCells.field(column), record)
                        .write(record, cell.isTextual() ? ExportCells.value(cell.textValue(), false) : cell);
            }
        });
        return record;
    }

    private JsonNode value(String name, JsonNode original, JsonNode cell) {
        return value(FieldKey.named(name), original, exported.path(name), offending.contains(name), cell);
    }

    private JsonNode value(FieldKey key, JsonNode original, JsonNode shown, boolean blamed, JsonNode cell) {
        if (cell.isContainerNode()) {
            return cell;
        }
        String text = cell.asText("");
        if (ExportCells.isUntouched(shown, text) || (!blamed && ExportCells.isReformatted(shown, text))) {
            return original;
        }
        // As text, a workbook's number would be read with the decimal mark and the percent rule of the first file.
        if (cell.isNumber() && (!cell.canConvertToExactIntegral() || hasFormat(key))) {
            return cell;
        }
        // A text value stays text, unless the record failed because it was text.
        boolean wrongKind = blamed && log.error().type().equals(Problem.Type.INCOMPARABLE_VALUES.name());
        return ExportCells.value(text, wrongKind || !(original.isTextual() || original.isNull()));
    }

    private boolean hasFormat(FieldKey key) {
        FailureLog.Context context = log.context();
        return context != null
                && context.source() != null
                && context.source().formats().containsKey(key.toString());
    }

    private static String loose(String name) {
        return SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
