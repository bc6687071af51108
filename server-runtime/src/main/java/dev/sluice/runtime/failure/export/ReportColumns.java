package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns under which a sender's report shows one failed record. Writing a report and reading it back both use them. */
final class ReportColumns {
    private ReportColumns() {}

    /**
     * By header, the field of each column, in the file's order. A wrong field that the record lacks has a column too, so
     * that it can be filled in.
     *
     * @param shown the log's original input with its sensitive values hidden
     */
    static Map<String, FieldKey> of(FailureLog log, JsonNode shown) {
        FailureLog.Source source = log.context() == null ? null : log.context().source();
        Set<FieldKey> keys = new LinkedHashSet<>();
        Map<String, String> sentAs = new HashMap<>();
        if (source != null) {
            source.header().stream()
                    .filter(name -> !name.isEmpty() && !isNested(shown.path(name)))
                    .forEach(name -> keys.add(FieldKey.named(name)));
            source.dialect()
                    .getOrDefault(CommonOptions.MAP, Json.object())
                    .forEachEntry((column, field) -> sentAs.putIfAbsent(field.asText(), column));
        }
        shown.forEachEntry((name, value) -> addLeaves(FieldKey.named(name), value, keys));
        if (shown.isObject()) {
            wrongKeys(log).stream()
                    .filter(key -> key.parts().stream().noneMatch(FieldKey.Part.Index.class::isInstance))
                    .filter(key -> keys.stream().noneMatch(known -> known.startsWith(key) || key.startsWith(known)))
                    .toList()
                    .forEach(keys::add);
        }
        Map<String, FieldKey> columns = new LinkedHashMap<>();
        for (FieldKey key : keys) {
            String name = withoutRoot(
                    sentAs.getOrDefault(
                            key.toString(),
                            key.topLevelName()
                                    .map(own -> sentAs.getOrDefault(own, own))
                                    .orElse(key.toString())),
                    key);
            String header = ExportCells.header(name);
            for (int number = 2; columns.containsKey(header); number++) {
                header = ExportCells.header(name + " (" + number + ")");
            }
            columns.put(header, key);
        }
        return columns;
    }

    static Set<FieldKey> wrongKeys(FailureLog log) {
        return log.wrongFields().keySet().stream()
                .flatMap(field -> key(field).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static Optional<FieldKey> key(@Nullable String field) {
        try {
            return Optional.ofNullable(field).map(FieldKey::parse);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The field for a filled column that the record did not have. It is nested if its name leads into one of its objects. */
    static FieldKey added(String column, JsonNode record) {
        return key("$." + column)
                .filter(key -> key.topLevelName().isEmpty()
                        && record.path(key.firstName()).isObject())
                .orElse(FieldKey.named(column));
    }

    private static String withoutRoot(String name, FieldKey key) {
        return key.topLevelName().isEmpty() && name.startsWith("$.") ? name.substring(2) : name;
    }

    private static boolean isNested(JsonNode value) {
        return value.isObject() && !value.isEmpty();
    }

    private static void addLeaves(FieldKey key, JsonNode value, Set<FieldKey> keys) {
        if (!isNested(value)) {
            keys.add(key);
            return;
        }
        value.forEachEntry((name, inner) -> addLeaves(
                new FieldKey(Stream.concat(key.parts().stream(), FieldKey.named(name).parts().stream())
                        .toList()),
                inner,
                keys));
    }
}
