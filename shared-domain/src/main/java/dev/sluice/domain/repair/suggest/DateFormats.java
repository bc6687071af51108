package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads dates and timestamps that are written in another format than their column's. */
final class DateFormats {
    private static final List<String> FORMATS = List.of(
            "dmy",
            "mdy",
            "ymd",
            "ddMMyyyy",
            "MMddyyyy",
            "yyyyMMddHHmmss",
            "yyyyMMdd'T'HHmmss[X]",
            "yyyy-MM-dd HH.mm[.ss]",
            "dd/MMM/yyyy:HH:mm:ss Z",
            "yyyy:MM:dd HH:mm:ss",
            "epochSeconds",
            "epochMillis",
            "serials=1900");

    private static final Map<String, String> TITLES = Map.of(
            "dmy", "with the day first",
            "mdy", "with the month first",
            "ymd", "with the year first",
            "epochSeconds", "as seconds since 1970",
            "epochMillis", "as milliseconds since 1970",
            "serials=1900", "as a spreadsheet's count of days");

    /** The counts of these lengths are the years from 2001 to 2286, and for a spreadsheet from 1927 to 2173. */
    private static final Map<String, Integer> COUNT_DIGITS =
            Map.of("epochSeconds", 10, "epochMillis", 13, "serials=1900", 5);

    private static final Pattern DAY_AND_MONTH = Pattern.compile("^\\d{1,2}([-/. ])\\d{1,2}[-/. ]\\d{4}(?:\\D.*)?$");
    private static final Pattern FULL_YEAR = Pattern.compile("\\d{4}");
    private static final java.util.regex.Pattern TOKEN =
            java.util.regex.Pattern.compile("(\\d+)|(\\p{L}{3,})|(\\s+)|.");
    private static final String ABOVE_12 = "(?:1[3-9]|2\\d|3[01])";
    private static final String UP_TO_12 = "(?:0?[1-9]|1[0-2])";
    private static final String SHORT_NUMBER = "\\d{1,2}";
    private static final int MOST_SHAPES = 12;

    private final FieldEvidence evidence;
    private final Map<String, ValueFormat> formats = new LinkedHashMap<>();

    private DateFormats(FieldEvidence evidence) {
        this.evidence = evidence;
        FORMATS.forEach(
                code -> formats.put(code, Spec.read(TextNode.valueOf(code), "A format", evidence.type()::parseFormat)));
    }

    static List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open) {
        if (!evidence.type().isTemporal()) {
            return List.of();
        }
        var dates = new DateFormats(evidence);
        Map<String, List<String>> seen =
                byShape(Stream.concat(evidence.validTexts().stream(), texts(evidence.wrong())));
        Set<String> validShapes = byShape(evidence.validTexts().stream()).keySet();
        return byShape(texts(open)).keySet().stream()
                .filter(shape -> seen.getOrDefault(shape, List.of()).stream()
                        .limit(50)
                        .anyMatch(text -> !dates.readings(text).isEmpty()))
                .limit(MOST_SHAPES)
                .flatMap(shape ->
                        dates
                                .forShape(shape, seen.getOrDefault(shape, List.of()), validShapes.contains(shape))
                                .stream())
                .toList();
    }

    /** {@code texts} are all that have the shape, and {@code shared} says that some of them are valid. */
    private List<Candidate> forShape(String shape, List<String> texts, boolean shared) {
        List<Map<String, String>> readings = texts.stream()
                .map(this::readings)
                .filter(found -> !found.isEmpty())
                .toList();
        if (DAY_AND_MONTH.matches(texts.getFirst())) {
            return dayAndMonth(shape, readings, shared);
        }
        Map<List<String>, String> distinct = new LinkedHashMap<>();
        formats.keySet().stream()
                .filter(code -> readings.stream().anyMatch(found -> found.containsKey(code)))
                .sorted(Comparator.comparingLong(code -> -readings.stream()
                        .filter(found -> found.containsKey(code))
                        .count()))
                .forEach(code -> distinct.putIfAbsent(
                        readings.stream()
                                .map(found -> found.getOrDefault(code, ""))
                                .toList(),
                        code));
        List<Candidate> candidates = new ArrayList<>();
        distinct.forEach((results, code) -> {
            boolean ordered = code.length() == 3 && distinct.size() == 1;
            Candidate candidate = reading(
                    shape,
                    code,
                    "Read dates such as " + example(texts.getFirst())
                            + (ordered ? "" : " " + TITLES.getOrDefault(code, "as " + code)));
            if (distinct.size() > 1) {
                candidate = candidate
                        .guessing("They can be read in more than one way.")
                        .oneOf(shape);
            } else if (COUNT_DIGITS.containsKey(code) && !(code.startsWith("epoch") && liesAmongValid(results))) {
                candidate = candidate.guessing("The number may count something else.");
            }
            candidates.add(
                    FULL_YEAR.matcher(texts.getFirst()).find()
                            ? candidate
                            : candidate.guessing("The century is taken to be that of 1950 to 2049."));
        });
        return candidates;
    }

    /**
     * A day above 12 shows the order. The other dates of the shape follow it only if a fair share show it, none shows the
     * other order, and none is valid as it is.
     */
    private List<Candidate> dayAndMonth(String shape, List<Map<String, String>> readings, boolean shared) {
        Map<String, Long> showing = readings.stream()
                .filter(found -> found.size() == 1)
                .collect(Collectors.groupingBy(
                        found -> found.keySet().iterator().next(), TreeMap::new, Collectors.counting()));
        String lead = "Read dates such as "
                + example(shape.contains("\\.") ? "1.1.2000" : shape.contains("/") ? "1/1/2000" : "1-1-2000") + " ";
        String order = showing.size() == 1 ? showing.keySet().iterator().next() : null;
        if (order != null && !shared && 5 * showing.getOrDefault(order, 0L) >= readings.size()) {
            return List.of(reading(shape, order, lead + TITLES.get(order)));
        }
        List<Candidate> candidates = new ArrayList<>();
        candidates.add(
                reading(starting(shape, ABOVE_12, UP_TO_12), "dmy", lead + "with the day first, where it is above 12"));
        candidates.add(reading(
                starting(shape, UP_TO_12, ABOVE_12), "mdy", lead + "with the month first, where the day is above 12"));
        for (String code : "mdy".equals(order) ? List.of("mdy", "dmy") : List.of("dmy", "mdy")) {
            candidates.add(reading(starting(shape, UP_TO_12, UP_TO_12), code, lead + TITLES.get(code))
                    .guessing("Either of the first two numbers could be the month.")
                    .oneOf(shape));
        }
        return candidates;
    }

    private Candidate reading(String shape, String code, String title) {
        return Candidate.safe(
                title,
                List.of(StepJson.stepFor(
                        StepJson.whole(shape),
                        "cast",
                        evidence.key(),
                        "type",
                        evidence.type().code(),
                        "format",
                        code)));
    }

    /** By format, what it makes of the text. */
    private Map<String, String> readings(String text) {
        Map<String, String> readings = new LinkedHashMap<>();
        Field plain = Field.of(evidence.key(), evidence.type());
        formats.forEach((code, format) -> {
            Integer digits = COUNT_DIGITS.get(code);
            if (digits == null
                    ? code.length() == 3 || readings.isEmpty() || code.startsWith("MM")
                    : text.matches("\\d{" + digits + "}")) {
                plain.read(TextNode.valueOf(text), format).ifPresent(typed -> readings.put(code, typed.asText()));
            }
        });
        return readings;
    }

    private boolean liesAmongValid(List<String> results) {
        var years = evidence.valid().stream()
                .map(value -> value.typed().asText())
                .filter(text -> text.matches("\\d{4}-.*"))
                .mapToInt(DateFormats::year)
                .summaryStatistics();
        return years.getCount() > 0
                && results.stream()
                        .mapToInt(DateFormats::year)
                        .allMatch(year -> year >= years.getMin() - 1 && year <= years.getMax() + 1);
    }

    private static int year(String iso) {
        return Integer.parseInt(iso.substring(0, 4));
    }

    private static String starting(String shape, String first, String second) {
        String rest = shape.substring(SHORT_NUMBER.length());
        int at = rest.indexOf(SHORT_NUMBER);
        return first + rest.substring(0, at) + second + rest.substring(at + SHORT_NUMBER.length());
    }

    /** The text's layout, which tells nothing of its value. */
    private static String example(String text) {
        return TOKEN.matcher(text)
                .replaceAll(token -> token.group(1) != null
                        ? "#".repeat(Math.max(2, token.group().length()))
                        : token.group(2) != null ? "Name" : "$0");
    }

    private static Stream<String> texts(List<WrongValue> values) {
        return values.stream()
                .map(value -> value.value().isIntegralNumber() ? value.value().asText() : value.text());
    }

    /** By a pattern in which numbers of up to two digits are alike, and so are words. */
    private static Map<String, List<String>> byShape(Stream<String> texts) {
        return texts.map(String::strip)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.groupingBy(
                        text -> TOKEN.matcher(text)
                                .results()
                                .map(token -> {
                                    if (token.group(1) != null) {
                                        return token.group().length() <= 2
                                                ? SHORT_NUMBER
                                                : "\\d{" + token.group().length() + "}";
                                    }
                                    return token.group(2) != null
                                            ? "\\pL{3,}"
                                            : token.group(3) != null ? "\\s+" : Pattern.quote(token.group());
                                })
                                .collect(Collectors.joining()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }
}
