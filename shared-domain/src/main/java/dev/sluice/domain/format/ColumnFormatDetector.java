package dev.sluice.domain.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.csv.CsvFormat;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.DetectedFile;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.QuestionException;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.spi.RowCursor;
import dev.sluice.domain.format.spreadsheet.WorkbookFormat;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.DecimalMark;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FormatCode;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.domain.model.schema.ValueFormatDetector;
import dev.sluice.domain.model.schema.ValueFormatDetector.Basis;
import dev.sluice.domain.model.schema.ValueFormatDetector.Decision;
import dev.sluice.domain.model.schema.ValueFormatDetector.FileTraits;
import dev.sluice.domain.model.schema.ValueFormatDetector.Hints;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides how each typed column writes its numbers or dates. It reads ahead until every column's format is known. */
final class ColumnFormatDetector {
    /** Cells such as 15.03.2026, 15. März 2026 and 12,50. */
    private static final Pattern CONTINENTAL = Pattern.compile(
            "(?:(?:0?[1-9]|[12]\\d|3[01])\\. ?(?:(?:0?[1-9]|1[0-2])\\. ?|\\p{L}{3,9}\\.? )(?:19|20)\\d\\d"
                    + "|(?:0[1-9]|[12]\\d|3[01])\\.(?:0[1-9]|1[0-2])\\.\\d\\d)(?:,? \\d\\d?:.{2,20})?"
                    + "|-?\\d{1,9}(?:\\.\\d{3}){0,4},\\d\\d(?: ?€)?");

    private final ReadPlan plan;
    private final List<ValueFormatDetector> numbers;
    private final List<ValueFormatDetector> dates;
    private final List<ValueFormatDetector> columns;
    private boolean continental;

    private ColumnFormatDetector(ReadPlan plan, List<ValueFormatDetector> columns) {
        this.plan = plan;
        this.columns = columns;
        this.numbers = columns.stream()
                .filter(column -> column.field().type().isNumber())
                .toList();
        this.dates = columns.stream()
                .filter(column -> column.field().type().isTemporal())
                .toList();
    }

    /** By field, the code of its column's format. Two-digit years are judged from when the file {@code arrived}. */
    static Map<String, String> formats(DetectedFile file, ReadPlan plan, Instant arrived) throws IOException {
        List<String> header = file.header();
        JsonNode date1904 = file.dialect().values().get(WorkbookFormat.DATE_1904);
        var traits = new FileTraits(
                CsvFormat.usesSemicolons(file.dialect()),
                !header.isEmpty(),
                date1904 != null && date1904.asBoolean(),
                arrived.atOffset(ZoneOffset.UTC).getYear());
        List<ValueFormatDetector> columns = Stream.concat(plan.schema().fields().stream(), plan.implied().stream())
                .filter(ValueFormatDetector::isNeeded)
                .filter(field -> header.isEmpty()
                        || header.stream().anyMatch(field.key().firstName()::equalsIgnoreCase)
                        || plan.supplied().contains(field.key().firstName()))
                .map(field -> ValueFormatDetector.of(field, traits))
                .toList();
        Map<String, String> exact = exactMarks(plan.options());
        if (columns.isEmpty() && plan.expected().columns().isEmpty()) {
            return exact;
        }
        var detector = new ColumnFormatDetector(plan, columns);
        detector.scanRows(file);
        try {
            Map<String, String> formats = detector.decide();
            formats.putAll(exact);
            if (detector.isCommaLikely(traits)) {
                formats.put(DecimalMark.COMMA_LIKELY, "");
            }
            return Collections.unmodifiableMap(formats);
        } catch (QuestionException e) {
            throw new QuestionException(ValueQuestions.withoutSensitiveValues(e.question(), plan.expected()));
        }
    }

    private static Map<String, String> exactMarks(FileOptions options) {
        Map<String, String> marks = new HashMap<>();
        if (options.getOrDefault(CommonOptions.EXACT_VALUES, false)) {
            marks.put(ValueFormat.Exact.MARK, "");
        }
        JsonNode fields = options.getOrDefault(CommonOptions.MAP, Json.object());
        for (String column : options.getOrDefault(CommonOptions.JSON_COLUMNS, new String[0])) {
            marks.put(ValueFormat.Exact.jsonMark(fields.path(column).asText(column)), "");
        }
        return Map.copyOf(marks);
    }

    private void scanRows(DetectedFile file) throws IOException {
        List<ValueFormatDetector> undecided = new ArrayList<>(columns);
        try (RowCursor cursor = file.rows().get()) {
            for (int count = 1;
                    count <= (undecided.isEmpty() ? ReadLimits.SAMPLE_ROWS : ReadLimits.ROWS_FOR_AMBIGUOUS_COLUMN);
                    count++) {
                FileRow row = cursor.next();
                if (row == null) {
                    return;
                }
                if (row instanceof FileRow.Parsed parsed) {
                    if (count <= ReadLimits.SAMPLE_ROWS && !continental) {
                        continental = parsed.record().valueStream().anyMatch(ColumnFormatDetector::isContinental);
                    }
                    if (!undecided.isEmpty() && prepared(parsed.record())) {
                        undecided.forEach(column -> column.add(parsed.record()));
                    }
                }
                if (count % ReadLimits.SAMPLE_ROWS == 0) {
                    boolean waitForEvidence = count < ReadLimits.ROWS_FOR_COLUMN_WITHOUT_EVIDENCE;
                    undecided.removeIf(column -> !needsMoreRows(column, waitForEvidence));
                }
            }
        } catch (BadFileException e) {
            // The rows before the damage decide. The main pass over the rows meets the damage again, and reports it.
        }
    }

    private static boolean isContinental(JsonNode cell) {
        return cell.isTextual() && CONTINENTAL.matcher(cell.textValue().strip()).matches();
    }

    private boolean needsMoreRows(ValueFormatDetector column, boolean waitForEvidence) {
        if (waitForEvidence && column.wantsMoreRows()) {
            return true;
        }
        // Beside others of its kind, a column may keep a format that it proves although an option is given.
        boolean given = option(column.field(), plan.options()) != null
                && (column.field().type().isNumber() ? numbers : dates).size() == 1;
        return !given && !column.isDeclared() && !column.isConclusive() && (waitForEvidence || column.isAmbiguous());
    }

    private boolean prepared(ObjectNode record) {
        try {
            plan.prepare().accept(record);
            return true;
        } catch (ProblemException e) {
            return false;
        }
    }

    private Map<String, String> decide() throws QuestionException {
        Map<ValueFormatDetector, Decision> decisions = new LinkedHashMap<>();
        decisions.putAll(decide(dates));
        decisions.putAll(decide(numbers));
        Map<String, String> formats = new LinkedHashMap<>();
        for (Map.Entry<ValueFormatDetector, Decision> entry : decisions.entrySet()) {
            ValueFormatDetector column = entry.getKey();
            Decision decision = entry.getValue();
            String answer = answerFor(column.field());
            if (answer == null && !column.unsettled(decision).isEmpty()) {
                throw new QuestionException(
                        column.field().type().isNumber()
                                ? ValueQuestions.percent(decisions)
                                : ValueQuestions.century(column, decision));
            }
            String code = column.format(decision, answer).toString();
            if (!code.isEmpty()) {
                formats.put(column.field().name(), code);
            }
        }
        return formats;
    }

    private boolean isCommaLikely(FileTraits traits) {
        String given = plan.answer(CommonOptions.DECIMAL_MARK);
        List<String> proven = provenFormats(numbers);
        if (given != null) {
            return given.equals(",");
        }
        return proven.isEmpty() ? traits.semicolons() || continental : proven.contains(DecimalMark.COMMA.code());
    }

    private static List<String> provenFormats(List<ValueFormatDetector> columns) {
        return columns.stream()
                .flatMap(column -> Stream.ofNullable(column.provenFormat()))
                .distinct()
                .toList();
    }

    /** Decides all number columns, or all date columns. One option serves them all. */
    private Map<ValueFormatDetector, Decision> decide(List<ValueFormatDetector> kind) throws QuestionException {
        List<ValueFormatDetector> undeclared =
                kind.stream().filter(column -> !column.isDeclared()).toList();
        List<String> proven = provenFormats(undeclared);
        String otherColumns = proven.size() == 1 ? proven.getFirst() : null;
        boolean optionIsNeeded = undeclared.stream()
                .anyMatch(column ->
                        column.decide(hints(column, null, otherColumns)).isOpen());
        Map<ValueFormatDetector, Decision> decisions = new LinkedHashMap<>();
        for (ValueFormatDetector column : kind) {
            String given = column.isDeclared() ? null : option(column.field(), plan.options());
            String remembered =
                    given == null ? option(column.field(), plan.history().answers()) : null;
            Decision own = column.decide(hints(column, remembered, otherColumns));
            // An option that answers for an open column must not turn round one that is settled.
            boolean keep = isSettled(column, own) && (optionIsNeeded || Objects.equals(given, own.code()));
            decisions.put(column, given == null || keep ? own : Decision.assumed(given));
        }
        if (decisions.values().stream().anyMatch(Decision::isOpen)) {
            Map<ValueFormatDetector, Decision> affected = new LinkedHashMap<>(decisions);
            affected.entrySet()
                    .removeIf(entry -> entry.getKey().isDeclared() || isSettled(entry.getKey(), entry.getValue()));
            throw new QuestionException(
                    kind.getFirst().field().type().isNumber()
                            ? ValueQuestions.decimalMark(affected)
                            : ValueQuestions.dateOrder(affected));
        }
        return decisions;
    }

    /** A number column that is only assumed follows the file's decimal mark. Dates with dots keep their day first. */
    private static boolean isSettled(ValueFormatDetector column, Decision decision) {
        return decision.basis() == Basis.ESTABLISHED || (column.field().type().isTemporal() && decision.code() != null);
    }

    private Hints hints(ValueFormatDetector column, @Nullable String answer, @Nullable String otherColumns) {
        String last = plan.history().lastFile().formats().get(column.field().name());
        return new Hints(last == null ? null : FormatCode.parse(last).established(), answer, otherColumns, continental);
    }

    /** What a person has said of the field's percentages or two-digit years. */
    private @Nullable String answerFor(Field field) {
        if (field.type().isNumber()) {
            return plan.answer(CommonOptions.PERCENT);
        }
        ObjectNode centuries = plan.answer(CommonOptions.CENTURY);
        return centuries == null ? null : centuries.path(field.name()).textValue();
    }

    private static @Nullable String option(Field field, FileOptions options) {
        if (field.type().isTemporal()) {
            return options.get(CommonOptions.DATE_ORDER);
        }
        String mark = options.get(CommonOptions.DECIMAL_MARK);
        return mark == null ? null : (mark.equals(",") ? DecimalMark.COMMA : DecimalMark.POINT).code();
    }
}
