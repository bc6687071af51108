package dev.sluice.domain.model.reference;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One version of a reference table: rows that are found by the text of one column. Immutable. */
public final class ReferenceTable {
    public static final int MAX_ROWS = 250_000;

    /** Of the rows as JSON. */
    public static final int MAX_BYTES = 12_000_000;

    public static final List<String> MEMBERS = List.of("key", "columns", "rows");

    private static final int CONFLICTS_SHOWN = 5;

    private final String key;
    private final List<String> columns;
    private final TableHeader header;
    private final Map<String, JsonNode> rows;

    private ReferenceTable(String key, List<String> columns, Map<String, JsonNode> rows) {
        this.key = key;
        this.columns = List.copyOf(columns);
        this.header = new TableHeader(columns);
        this.rows = rows;
    }

    /** Reads what {@link #toJson} writes. Throws an {@code InvalidSpecException}. */
    public static ReferenceTable parse(JsonNode content) {
        return Spec.read(content, "A table", spec -> read(spec.object(MEMBERS)));
    }

    /** Reads the {@link #MEMBERS} of an object that may hold other things too. */
    public static ReferenceTable read(Spec spec) {
        List<String> columns =
                spec.get("columns").items().stream().map(Spec::text).toList();
        if (Set.copyOf(columns).size() < columns.size()) {
            spec.get("columns").refuse("Two columns have one name. Rename one.");
        }
        String key = spec.get("key").choice("column", columns).orElse("");
        Spec rows = spec.get("rows");
        if (!rows.node().isArray()) {
            rows.refuse("rows must be a list, with a list of values for each row.");
        }
        try {
            var builder = new Builder(key, columns);
            int number = 0;
            for (JsonNode row : rows.node()) {
                number++;
                if (!(row instanceof ArrayNode cells) || cells.size() != columns.size()) {
                    throw new IllegalArgumentException(
                            "Row " + number + " must be a list with one value for each column.");
                }
                builder.add(cells, "row " + number);
            }
            return builder.build();
        } catch (IllegalArgumentException e) {
            (key.isEmpty() ? spec.get("key") : rows).refuse(String.valueOf(e.getMessage()));
            return new ReferenceTable(key, List.of(), Map.of());
        }
    }

    /** The name of the column that holds the keys. */
    public String key() {
        return key;
    }

    public List<String> columns() {
        return columns;
    }

    public int size() {
        return rows.size();
    }

    public boolean hasColumn(String column) {
        return header.position(column) != TableHeader.ABSENT;
    }

    /** The column's value in the row with this {@link KeyText}, or null if there is no such row. */
    public @Nullable JsonNode find(String keyText, String column) {
        JsonNode row = rows.get(keyText);
        return row == null ? null : row.get(header.position(column)).deepCopy();
    }

    /** It shares the rows, so never change them. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("key", key);
        columns.forEach(json.putArray("columns")::add);
        json.putArray("rows").addAll(rows.values());
        return json;
    }

    /** Takes rows in order. What cannot be in a table is an {@link IllegalArgumentException}, with a message for people. */
    public static final class Builder {
        private final String key;
        private final List<String> columns;
        private final Set<String> known;
        private final int keyPosition;
        private final Map<String, JsonNode> rows = new LinkedHashMap<>();
        private final Map<String, String> places = new HashMap<>();
        private final List<String> conflicts = new ArrayList<>();
        private int conflictCount;
        private int added;
        private long bytes;

        public Builder(String key, List<String> columns) {
            this.key = key;
            this.known = new LinkedHashSet<>(columns);
            this.columns = new ArrayList<>(known);
            this.keyPosition = this.columns.indexOf(key);
            if (keyPosition < 0) {
                throw new IllegalArgumentException("There is no column \"" + key + "\" for the keys. Use one of: "
                        + Values.truncate(String.join(", ", columns), 300) + ".");
            }
        }

        /** A field that no row had before becomes a column. {@code place} is such as "line 7". */
        public void add(ObjectNode record, String place) {
            ArrayNode cells = Json.array();
            columns.forEach(column -> cells.add(record.get(column)));
            for (Map.Entry<String, JsonNode> field : record.properties()) {
                if (known.add(field.getKey())) {
                    columns.add(field.getKey());
                    rows.values().forEach(earlier -> ((ArrayNode) earlier).addNull());
                    bytes += (long) rows.size() * "null,".length();
                    cells.add(field.getValue());
                }
            }
            add(cells, place);
        }

        private void add(ArrayNode cells, String place) {
            bytes += Json.bytes(cells).length + 1;
            if (++added > MAX_ROWS || bytes > MAX_BYTES) {
                throw new IllegalArgumentException(String.format(
                        Locale.ROOT,
                        "A table can hold %,d rows and %d MB, and this one passes that at %s. Leave out the rows and columns that no step needs.",
                        MAX_ROWS,
                        MAX_BYTES / 1_000_000,
                        place));
            }
            String text = KeyText.of(cells.get(keyPosition));
            if (text.isEmpty()) {
                if (cells.valueStream().allMatch(Values::isEmpty)) {
                    return;
                }
                throw new IllegalArgumentException(
                        "The key " + key + " is empty in " + place + ". Fill it in, or remove the row.");
            }
            JsonNode first = rows.putIfAbsent(text, cells);
            if (first == null) {
                places.put(text, place);
            } else if (differ(first, cells) && ++conflictCount <= CONFLICTS_SHOWN) {
                conflicts.add(Values.abbreviate(TextNode.valueOf(text)) + " in " + places.get(text) + " and " + place);
            }
        }

        private boolean differ(JsonNode first, JsonNode second) {
            return IntStream.range(0, columns.size())
                    .anyMatch(i -> i != keyPosition && !Values.equal(first.get(i), second.get(i)));
        }

        public ReferenceTable build() {
            if (conflictCount > 0) {
                throw new IllegalArgumentException("The column " + key + " has a key twice, with different values: "
                        + String.join("; ", conflicts)
                        + (conflictCount > conflicts.size()
                                ? "; and " + (conflictCount - conflicts.size()) + " more"
                                : "")
                        + ". Keep one row for each key, or choose another column as the key.");
            }
            if (rows.isEmpty()) {
                throw new IllegalArgumentException("The table has no rows. Give it at least one.");
            }
            return new ReferenceTable(key, columns, rows);
        }
    }
}
