package dev.sluice.domain.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds whether a JSON file is a list, one record, a record on each line, or a list inside a wrapper. */
final class JsonLayout {
    private static final int DEEPEST_WRAPPER = 4;
    private static final Set<String> USUAL_NAMES =
            Set.of("data", "records", "rows", "results", "result", "entries", "value", "features", "hits", "docs");
    private static final Pattern IDENTITY = Pattern.compile(
            "(?i:_?id|uuid|name)|(?!(?i:request|batch|export|trace|job|run|next|last))\\w+(_id|Id|ID|_no|_number|Number)");

    private static final Pattern PAGING = Pattern.compile("(?i)(total|record|row)?_?count|page|pagination|has_?more");

    private final Set<String> fields;
    private final List<Candidate> lists = new ArrayList<>();
    private final Set<String> topNames = new HashSet<>();

    /** A list of objects, and the names in its first. */
    private record Candidate(RecordPath path, Set<String> names) {
        boolean hasUsualName() {
            return USUAL_NAMES.contains(path.names().getLast().toLowerCase(Locale.ROOT));
        }
    }

    private JsonLayout(ReadPlan plan) {
        fields = plan.schema().fields().stream()
                .map(field -> field.key().firstName())
                .collect(Collectors.toSet());
    }

    static Table find(TextFile file, FileOptions found, ReadPlan plan) throws IOException {
        String sample = file.sampleText().trim();
        String given = plan.options().recordPath();
        boolean lines =
                plan.options().format() == FileFormat.JSONL || isLines(sample, found.format() == FileFormat.JSONL);
        var finder = new JsonLayout(plan);
        Candidate wrapped = given == null && !lines && sample.startsWith("{") ? finder.wrapped(sample) : null;
        List<String> others = finder.lists.stream()
                .filter(list -> wrapped != null
                        && !list.equals(wrapped)
                        && !list.names().isEmpty())
                .limit(10)
                .map(list -> list.path().asJson())
                .toList();
        RecordPath path = given != null ? RecordPath.parse(given) : wrapped == null ? RecordPath.TOP : wrapped.path();
        boolean guessed = wrapped != null
                && !wrapped.hasUsualName()
                && !file.isSmall()
                && plan.schema().fields().isEmpty();
        FileOptions dialect = found.asText(lines ? FileFormat.JSONL : FileFormat.JSON, found.encoding())
                .withRecords(path.asJson(), null);
        return new Table(
                new Layout(dialect, List.of(), Map.of(), others),
                () -> new JsonRows(file.text(), path, lines && path.names().isEmpty(), guessed));
    }

    /** Whether most lines are whole objects, and the first does not open something that holds the others. */
    private static boolean isLines(String sample, boolean namedSo) {
        List<String> lines = sample.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .limit(Limits.SAMPLE_ROWS)
                .toList();
        String first = lines.getFirst();
        if (lines.size() == 1 || (first.startsWith("[") && !first.endsWith("]"))) {
            return namedSo && first.startsWith("{");
        }
        long whole = lines.stream()
                .filter(line -> line.startsWith("{") && line.endsWith("}"))
                .count();
        return whole * 2 >= lines.size()
                && (namedSo || !(first.equals("{") || first.endsWith("[") || first.endsWith(",")));
    }

    /** The list that holds the records, if the file's one object is a wrapper. */
    private @Nullable Candidate wrapped(String sample) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(sample)) {
            parser.nextToken();
            survey(parser, RecordPath.TOP);
            if (parser.nextToken() != null) {
                return null;
            }
        } catch (JsonProcessingException e) {
            // The sample ends here, or a record is broken. What came before decides.
        }
        long own = topNames.stream().filter(fields::contains).count();
        long best = lists.stream().mapToLong(this::matches).max().orElse(0);
        if (lists.isEmpty() || (own > 0 && own >= best)) {
            return null;
        }
        List<Candidate> likely =
                lists.stream().filter(list -> matches(list) == best).toList();
        List<Candidate> usual = likely.stream().filter(Candidate::hasUsualName).toList();
        if (usual.size() == 1) {
            return usual.getFirst();
        }
        if (best == 0 && hasIdentity()) {
            return null;
        }
        if (likely.size() > 1) {
            throw new AmbiguousFile("The file holds several lists that could be its records: "
                    + Values.cut(
                            likely.stream().map(list -> list.path().asJson()).collect(Collectors.joining(", ")), 200)
                    + ". Set the file option recordPath to one of them, or to $ if the file is one record.");
        }
        return likely.getFirst();
    }

    /** Whether the top object is a thing in its own right, and not a page of things. */
    private boolean hasIdentity() {
        return topNames.stream().anyMatch(IDENTITY.asMatchPredicate())
                && topNames.stream().noneMatch(PAGING.asMatchPredicate());
    }

    private long matches(Candidate list) {
        return list.names().stream().filter(fields::contains).count();
    }

    private void survey(JsonParser parser, RecordPath at) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            RecordPath path = at.then(parser.currentName());
            if (at.names().isEmpty()) {
                topNames.add(parser.currentName());
            }
            JsonToken value = parser.nextToken();
            if (value == JsonToken.START_OBJECT && path.names().size() < DEEPEST_WRAPPER) {
                survey(parser, path);
            } else if (value == JsonToken.START_ARRAY) {
                surveyList(parser, path);
            } else {
                parser.skipChildren();
            }
        }
    }

    private void surveyList(JsonParser parser, RecordPath path) throws IOException {
        var list = new Candidate(path, new HashSet<>());
        JsonToken item = parser.nextToken();
        boolean emptyWrapper = item == JsonToken.END_ARRAY && list.hasUsualName() && !hasIdentity();
        if (item == JsonToken.START_OBJECT || emptyWrapper) {
            lists.add(list);
        }
        if (item == JsonToken.START_OBJECT) {
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                list.names().add(parser.currentName());
                parser.nextToken();
                parser.skipChildren();
            }
            item = parser.nextToken();
        }
        while (item != JsonToken.END_ARRAY && item != null) {
            parser.skipChildren();
            item = parser.nextToken();
        }
    }
}
