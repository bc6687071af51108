package dev.sluice.domain.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.read.JsonOutline.Candidate;
import dev.sluice.domain.record.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds whether a JSON file is a list, one record, a record on each line, or a list inside a wrapper. */
final class JsonLayout {
    private final Set<String> fields;
    private final JsonOutline outline = new JsonOutline();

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
        List<String> others = finder.outline.lists().stream()
                .filter(list -> wrapped != null && !list.equals(wrapped) && !list.empty())
                .limit(Limits.NAMED_AS_NOT_READ)
                .map(list -> list.path().asJson())
                .toList();
        RecordPath path = given != null ? RecordPath.parse(given) : wrapped == null ? RecordPath.TOP : wrapped.path();
        FileOptions dialect = found.asText(lines ? FileFormat.JSONL : FileFormat.JSON, found.encoding())
                .withRecords(path.asJson(), null);
        return new Table(
                new Layout(dialect, List.of(), Map.of(), others),
                () -> new JsonRows(
                        file.text(),
                        path,
                        lines && path.names().isEmpty(),
                        wrapped == null ? null : new JsonStrays(wrapped, finder.fields, !file.isSmall())));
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
            outline.add(parser, RecordPath.TOP);
            if (parser.nextToken() != null) {
                return null;
            }
        } catch (JsonProcessingException e) {
            // The sample ends here, or a record is broken. What came before decides.
        }
        List<Candidate> lists = outline.lists();
        long own = outline.matches(fields);
        long best = lists.stream().mapToLong(list -> list.matches(fields)).max().orElse(0);
        if (lists.isEmpty() || (own > 0 && own >= best)) {
            return null;
        }
        List<Candidate> likely =
                lists.stream().filter(list -> list.matches(fields) == best).toList();
        List<Candidate> usual = likely.stream().filter(Candidate::hasUsualName).toList();
        if (usual.size() == 1) {
            return usual.getFirst();
        }
        if (best == 0 && outline.hasIdentity()) {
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
}
