package dev.sluice.domain.model.schema;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the offset that a time's zone stands for, and never chooses between two. */
public final class TimeZones {
    /** Each entry is a zone, and then its abbreviations. The North American ones are those of RFC 822. */
    private static final List<String> ABBREVIATIONS = List.of(
            "Z Z UT UTC GMT WET",
            "+01:00 CET MEZ MET WEST WAT",
            "+02:00 CEST MESZ MEST EET SAST CAT",
            "+03:00 EEST MSK EAT IDT TRT",
            "+05:00 PKT",
            "+05:45 NPT",
            "+07:00 WIB ICT",
            "+08:00 HKT SGT AWST MYT PHT WITA",
            "+09:00 JST KST WIT",
            "+09:30 ACST",
            "+10:00 AEST",
            "+10:30 ACDT",
            "+11:00 AEDT",
            "+12:00 NZST",
            "+13:00 NZDT",
            "-02:30 NDT",
            "-03:00 BRT ART ADT",
            "-03:30 NST",
            "-04:00 EDT",
            "-05:00 EST CDT",
            "-06:00 MDT",
            "-07:00 MST PDT",
            "-08:00 PST AKDT",
            "-09:00 AKST HDT",
            "-10:00 HST",
            "America/New_York ET",
            "America/Los_Angeles PT");

    private static final Map<String, String> ZONES = zones();
    private static final Set<String> SEVERAL_MEANINGS =
            Set.of("IST", "CST", "BST", "AST", "GST", "SST", "AMT", "ECT", "ACT", "WST");

    /** An offset, perhaps with a name after it as in "+0530 IST" or "+01:00[Europe/Paris]". The offset decides. */
    private static final Pattern OFFSET = Pattern.compile(
            "(?i)(?:Z|UTC?|GMT)? ?([+-])(\\d\\d?(?=:|\\b)|\\d\\d)(?::?(\\d\\d))?(?: ?\\[[\\w/+-]+]| ?\\(.*\\)| [a-z][\\w/]+| [+-]\\d{2,4})?");

    private static final Pattern NAME = Pattern.compile(
            "(?i)[\\[(]?([a-z]{2,5}|z|[a-z]+/[\\w/+-]+)[])]?(?:(?<=z)\\[[\\w/+-]+]| \\([\\p{L} ]+\\))?");

    /** A zone does not say which instant a time is. The message completes "The value ...". */
    static final class UnclearZoneException extends DateTimeException {
        UnclearZoneException(String complaint) {
            super(complaint);
        }
    }

    private TimeZones() {}

    /** The offset that {@code zone}, the text after a time, gives it. Throws a {@link DateTimeException} if none. */
    public static ZoneOffset offset(String zone, LocalDateTime time) {
        if (zone.isEmpty() || zone.equals("Z")) {
            return ZoneOffset.UTC;
        }
        Matcher parts = OFFSET.matcher(zone);
        // With one digit and no GMT before it, as in "9:30-5:00", the text is more likely the end of a period.
        if (parts.matches() && (parts.start(1) > 0 || parts.group(2).length() == 2)) {
            int sign = parts.group(1).equals("-") ? -1 : 1;
            int minutes = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
            return ZoneOffset.ofHoursMinutes(sign * Integer.parseInt(parts.group(2)), sign * minutes);
        }
        if (!parts.usePattern(NAME).matches()) {
            throw new DateTimeException("The text after the time is no zone");
        }
        String name = parts.group(1);
        ZoneId named = name.contains("/") ? region(name) : abbreviated(name);
        if (named == null) {
            throw unknown();
        }
        return offset(named, time);
    }

    static ZoneOffset offset(ZoneId zone, LocalDateTime time) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new UnclearZoneException(
                    offsets.isEmpty()
                            ? "is a time that its zone skips when the clocks go forward"
                            : "is a time that its zone has twice when the clocks go back");
        }
        return offsets.getFirst();
    }

    /** Null if the word is no zone's abbreviation. Throws an {@link UnclearZoneException} if it is that of several. */
    static @Nullable ZoneId abbreviated(String word) {
        if (hasSeveralMeanings(word)) {
            throw new UnclearZoneException("names its time zone by an abbreviation that several zones share");
        }
        String zone = ZONES.get(word.toUpperCase(Locale.ROOT));
        return zone == null ? null : ZoneId.of(zone);
    }

    static boolean hasSeveralMeanings(String word) {
        return SEVERAL_MEANINGS.contains(word.toUpperCase(Locale.ROOT));
    }

    static UnclearZoneException unknown() {
        return new UnclearZoneException("names a time zone that is not known");
    }

    private static @Nullable ZoneId region(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static Map<String, String> zones() {
        Map<String, String> zones = new HashMap<>();
        for (String entry : ABBREVIATIONS) {
            List<String> words = List.of(entry.split(" ", -1));
            words.subList(1, words.size()).forEach(word -> zones.put(word, words.getFirst()));
        }
        return Map.copyOf(zones);
    }
}
