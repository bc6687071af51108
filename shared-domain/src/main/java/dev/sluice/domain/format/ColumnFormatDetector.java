package dev.sluice.domain.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.csv.CsvFormat;
import dev.sluice.domain.format.io.AmbiguousFileException;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.DetectedFile;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.spi.RowCursor;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.DecimalMark;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.ValueFormatDetector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides how each typed column writes its numbers or dates. It reads ahead until every column's format is known. */
final class ColumnFormatDetector {
    private ColumnFormatDetector() {}

    static Map<String, String> formats(DetectedFile file, ReadPlan plan) throws IOException {
        Map<String, String> formats = new LinkedHashMap<>();
        List<ValueFormatDetector> columns = new ArrayList<>();
        List<String> header = file.header();
        for (Field field : plan.schema().fields()) {
            String name = field.key().firstName();
            if (ValueFormatDetector.isNeeded(field)
                    && (header.isEmpty()
                            || header.contains(name)
                            || plan.supplied().contains(name))) {
                String given = given(field, plan.options());
                if (given == null) {
                    columns.add(new ValueFormatDetector(field, CsvFormat.usesSemicolons(file.dialect())));
                } else {
                    formats.put(field.name(), given);
                }
            }
        }
        if (!columns.isEmpty()) {
            scanRows(file, plan, columns);
            decide(columns, formats);
        }
        return Collections.unmodifiableMap(formats);
    }

    private static @Nullable String given(Field field, FileOptions options) {
        if (field.type().isTemporal()) {
            return options.get(CommonOptions.DATE_ORDER);
        }
        String mark = options.get(CommonOptions.DECIMAL_MARK);
        return mark == null ? null : (mark.equals(",") ? DecimalMark.COMMA : DecimalMark.POINT).code();
    }

    private static void scanRows(DetectedFile file, ReadPlan plan, List<ValueFormatDetector> columns)
            throws IOException {
        List<ValueFormatDetector> undecided = new ArrayList<>(columns);
        try (RowCursor cursor = file.rows().get()) {
            for (int count = 1; !undecided.isEmpty() && count <= ReadLimits.ROWS_FOR_AMBIGUOUS_COLUMN; count++) {
                FileRow row = cursor.next();
                if (row == null) {
                    return;
                }
                if (row instanceof FileRow.Parsed parsed && prepared(parsed.record(), plan)) {
                    undecided.forEach(column -> column.add(parsed.record()));
                }
                if (count % ReadLimits.SAMPLE_ROWS == 0) {
                    boolean waitForEvidence = count < ReadLimits.ROWS_FOR_COLUMN_WITHOUT_EVIDENCE;
                    undecided.removeIf(column -> column.isConclusive() || (!waitForEvidence && !column.isAmbiguous()));
                }
            }
        } catch (BadFileException e) {
            // The rows before the damage decide. The main pass over the rows meets the damage again, and reports it.
        }
    }

    private static boolean prepared(ObjectNode record, ReadPlan plan) {
        try {
            plan.prepare().accept(record);
            return true;
        } catch (ProblemException e) {
            return false;
        }
    }

    private static void decide(List<ValueFormatDetector> columns, Map<String, String> formats)
            throws AmbiguousFileException {
        Set<DecimalMark> proven = columns.stream()
                .flatMap(column -> Arrays.stream(DecimalMark.values())
                        .filter(mark -> mark.code().equals(column.provenFormat())))
                .collect(Collectors.toSet());
        DecimalMark markOfOtherColumns = proven.size() == 1 ? proven.iterator().next() : null;
        List<String> ambiguities = new ArrayList<>();
        for (ValueFormatDetector column : columns) {
            switch (column.decide(markOfOtherColumns)) {
                case ValueFormatDetector.Decision.Format(String code) ->
                    formats.put(column.field().name(), code);
                case ValueFormatDetector.Decision.Plain _ -> {}
                case ValueFormatDetector.Decision.Ambiguous _ -> ambiguities.add(ambiguityMessage(column));
            }
        }
        if (!ambiguities.isEmpty()) {
            throw new AmbiguousFileException(String.join(" ", ambiguities));
        }
    }

    private static String ambiguityMessage(ValueFormatDetector column) {
        String start = "The column " + column.field().name() + " is ambiguous: its values, such as \""
                + column.example() + "\", do not settle ";
        return column.field().type().isTemporal()
                ? start
                        + "the order of day and month. Set the file option dateOrder to dmy, mdy or ymd, or give the field a format in the schema, such as dd/MM/yyyy."
                : start
                        + "whether the comma or the point marks decimals. Set the file option decimalMark to \".\" or \",\", or give the field a format in the schema: 1,234.5 or 1.234,5.";
    }
}
