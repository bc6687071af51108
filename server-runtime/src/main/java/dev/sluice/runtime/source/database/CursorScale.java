package dev.sluice.runtime.source.database;

import dev.sluice.runtime.source.database.sql.SourceColumn;
import dev.sluice.runtime.source.database.sql.ValueKind;
import dev.sluice.runtime.source.spi.PullException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a cursor column's values on one line of numbers: a count as it is, and a time as seconds since 1970. */
public enum CursorScale {
    COUNT,
    INSTANT,
    /** The clock's reading, counted as if it were UTC. */
    LOCAL_TIMESTAMP,
    DATE;

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?");
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ](\\d\\d):(\\d\\d)(?::(\\d\\d)(\\.\\d{1,9})?)?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final BigDecimal DAY = BigDecimal.valueOf(Duration.ofDays(1).toSeconds());
    private static final BigDecimal YEAR_1 =
            BigDecimal.valueOf(Instant.parse("0001-01-01T00:00:00Z").getEpochSecond());

    static CursorScale of(SourceColumn column) throws PullException {
        return switch (column.type().equals("money") ? ValueKind.TEXT : column.kind()) {
            case NUMBER -> COUNT;
            case INSTANT -> INSTANT;
            case LOCAL_TIMESTAMP -> LOCAL_TIMESTAMP;
            case DATE -> DATE;
            default ->
                throw new PullException("The cursor " + column.name() + " has the type " + column.type()
                        + ". Choose a whole number, a decimal, a date or a timestamp, or make one in a query.");
        };
    }

    /** Whether some cursor column could have this value. */
    public static boolean isValue(String text) {
        return COUNT.position(text) != null || INSTANT.position(text) != null;
    }

    /** Null for what has no place on the line: null, infinity, NaN, a zero date, or text that is no such value. */
    @Nullable
    BigDecimal position(@Nullable String value) {
        Matcher parts = (this == COUNT ? NUMBER : TIME).matcher(Objects.requireNonNullElse(value, ""));
        if (!parts.matches()) {
            return null;
        }
        if (this == COUNT) {
            return new BigDecimal(parts.group());
        }
        try {
            int[] fields = IntStream.rangeClosed(1, 6)
                    .map(group -> parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group)))
                    .toArray();
            BigDecimal seconds = BigDecimal.valueOf(
                    LocalDateTime.of(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])
                            .toEpochSecond(
                                    this == INSTANT && parts.group(8) != null
                                            ? ZoneOffset.of(parts.group(8))
                                            : ZoneOffset.UTC));
            return parts.group(7) == null ? seconds : seconds.add(new BigDecimal(parts.group(7)));
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** The nearest position at or below this one that a database can be asked for. */
    BigDecimal floor(BigDecimal position) {
        return switch (this) {
            case COUNT -> position;
            case DATE -> position.max(YEAR_1).divide(DAY, 0, RoundingMode.FLOOR).multiply(DAY);
            case INSTANT, LOCAL_TIMESTAMP -> position.max(YEAR_1).setScale(6, RoundingMode.FLOOR);
        };
    }

    /** For people. {@link #position} reads it. */
    String text(BigDecimal position) {
        return switch (this) {
            case COUNT -> position.toPlainString();
            case DATE -> time(position).toLocalDate().toString();
            case LOCAL_TIMESTAMP -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time(position));
            case INSTANT -> LOCAL_TIMESTAMP.text(position) + "Z";
        };
    }

    /** For a session in UTC. It is made from a number, so it holds nobody's text. */
    String literal(BigDecimal position) {
        return this == COUNT
                ? text(position)
                : "'" + text(position).replace('T', ' ').replace("Z", "") + "'";
    }

    private static LocalDateTime time(BigDecimal position) {
        BigDecimal seconds = position.setScale(0, RoundingMode.FLOOR);
        return LocalDateTime.ofEpochSecond(
                seconds.longValue(),
                position.subtract(seconds).movePointRight(9).intValue(),
                ZoneOffset.UTC);
    }
}
