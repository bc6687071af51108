package dev.sluice.domain.format.spreadsheet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Row;

/**
 * Converts a sheet's cells to values. Excel stores dates as numbers, so only a cell's display format identifies a date.
 */
final class CellValues {
    private static final JsonNode BLANK = TextNode.valueOf("");
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final double YEAR_10000 = 2_958_466;
    private static final int EXACT_DIGITS = 15;
    private static final Pattern ESCAPE = Pattern.compile("_x(00[01]\\p{XDigit}|005[Ff])_");
    private static final Pattern ISO_DATE_TIME = Pattern.compile(
            "(?=T?\\d)(\\d{4}-\\d\\d-\\d\\d)?(?:T?(\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)\\d*+)?Z?");

    private enum DisplayType {
        NUMBER,
        PADDED,
        DATE,
        TIME,
        DURATION
    }

    private final boolean from1904;
    private final Map<String, DisplayType> byFormat = new HashMap<>();

    private final boolean uncalculated;

    /** {@code uncalculated} says that a program wrote the workbook and left its formulas for Excel to work out. */
    CellValues(boolean from1904, boolean uncalculated) {
        this.uncalculated = uncalculated;
        this.from1904 = from1904;
    }

    /** The row's values, up to the last that is not blank. */
    List<JsonNode> of(Row row) {
        List<JsonNode> values = new ArrayList<>(row.getCellCount());
        for (int i = 0; i < row.getCellCount(); i++) {
            values.add(row.getOptionalCell(i).map(this::of).orElse(BLANK));
        }
        while (!values.isEmpty() && Values.isEmpty(values.getLast())) {
            values.removeLast();
        }
        return values;
    }

    private JsonNode of(Cell cell) {
        return switch (cell.getValue()) {
            case BigDecimal number -> number(number, cell);
            case Boolean flag -> BooleanNode.valueOf(flag);
            case String text -> TextNode.valueOf(unescaped(text));
            case null, default -> ofCellWithoutValue(cell);
        };
    }

    /** Excel writes a carriage return as _x000D_. */
    private static String unescaped(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    /** An error such as #N/A, or a formula that was saved without its result, gives its text and not an empty value. */
    private JsonNode ofCellWithoutValue(Cell cell) {
        String raw = cell.getRawValue();
        if (raw != null && !raw.isEmpty()) {
            return TextNode.valueOf(isoText(raw, cell));
        }
        return cell.getFormula() != null && (raw == null || uncalculated)
                ? TextNode.valueOf("=" + cell.getFormula())
                : BLANK;
    }

    /** Rounds an ISO 8601 date, time or duration to milliseconds, as numeric dates are. Other text stays as it is. */
    private String isoText(String text, Cell cell) {
        Matcher parts = ISO_DATE_TIME.matcher(text);
        try {
            if (text.startsWith("P")) {
                long millis = rounded(Duration.parse(text.replaceFirst("(\\.\\d{9})\\d+", "$1")));
                return millis < 0 ? text : temporalText(millis, DisplayType.DURATION);
            }
            if (!parts.matches()) {
                return text;
            }
            LocalDate day = LocalDate.parse(Objects.requireNonNullElse(parts.group(1), "1899-12-31"));
            long millis = rounded(Duration.between(
                    LocalTime.MIDNIGHT, LocalTime.parse(Objects.requireNonNullElse(parts.group(2), "00:00"))));
            // Some programs put a time of day on the day from which Excel counts.
            return parts.group(1) == null || (day.getYear() == 1899 && displayType(cell) == DisplayType.TIME)
                    ? temporalText(millis % MILLIS_PER_DAY, DisplayType.TIME)
                    : dateTimeText(day, millis);
        } catch (DateTimeException | ArithmeticException e) {
            return text;
        }
    }

    private static long rounded(Duration time) {
        return time.plusNanos(500_000).toMillis();
    }

    private JsonNode number(BigDecimal stored, Cell cell) {
        double serial = stored.doubleValue();
        if (!Double.isFinite(serial) || Math.abs((long) stored.scale()) > 400) {
            return DecimalNode.valueOf(stored);
        }
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        DisplayType type = displayType(cell);
        if (type != DisplayType.NUMBER && type != DisplayType.PADDED && serial >= 0 && serial < YEAR_10000) {
            return TextNode.valueOf(temporalText(Math.round(serial * MILLIS_PER_DAY), type));
        }
        // Excel writes 2.3 as 2.2999999999999998.
        BigDecimal number = (stored.precision() > EXACT_DIGITS && stored.scale() > 0
                        ? BigDecimal.valueOf(serial)
                        : stored)
                .stripTrailingZeros();
        if (number.scale() > 0 || Math.abs(serial) >= 1e18) {
            return DecimalNode.valueOf(number);
        }
        long whole = number.longValueExact();
        String digits = Long.toString(whole);
        return type == DisplayType.PADDED && whole >= 0
                ? TextNode.valueOf("0".repeat(Math.max(0, format.length() - digits.length())) + digits)
                : LongNode.valueOf(whole);
    }

    private String temporalText(long millis, DisplayType type) {
        if (type == DisplayType.DURATION) {
            long seconds = Math.round(millis / 1000.0);
            return String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
        }
        if (type == DisplayType.TIME && millis < MILLIS_PER_DAY) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(millis, ChronoUnit.MILLIS));
        }
        // Excel counts a 29 February 1900, which did not exist.
        LocalDate zero =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, millis < 61 * MILLIS_PER_DAY ? 31 : 30);
        return dateTimeText(zero, millis);
    }

    private static String dateTimeText(LocalDate day, long millis) {
        LocalDateTime time = day.atStartOfDay().plus(millis, ChronoUnit.MILLIS);
        return millis % MILLIS_PER_DAY == 0
                ? time.toLocalDate().toString()
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }

    /** Formats with these numbers are built in, and a workbook need not spell them out. */
    private DisplayType displayType(Cell cell) {
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        if ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58)) {
            return DisplayType.DATE;
        }
        if ((id >= 18 && id <= 21) || (id >= 32 && id <= 35) || id == 45 || id == 47) {
            return DisplayType.TIME;
        }
        return id == 46 ? DisplayType.DURATION : byFormat.computeIfAbsent(format, CellValues::displayType);
    }

    private static DisplayType displayType(String format) {
        String codes = format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].", "");
        if (codes.matches(".*\\[(h+|m+|s+)].*")) {
            return DisplayType.DURATION;
        }
        codes = codes.replaceAll("\\[[^\\]]*]|general|standard|am/pm", "");
        if (codes.matches(".*[yd].*") || (codes.contains("m") && !codes.matches(".*[hs0#].*"))) {
            return DisplayType.DATE;
        }
        return codes.matches(".*[hs].*")
                ? DisplayType.TIME
                : format.matches("00+") ? DisplayType.PADDED : DisplayType.NUMBER;
    }
}
