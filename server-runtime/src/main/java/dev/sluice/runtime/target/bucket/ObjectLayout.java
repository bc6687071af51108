package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.runtime.target.table.TableCells;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The columns of a target's CSV or Parquet objects, while a batch is checked against them. A column never changes its
 * type or its place, and a new one goes last. Records are taken one by one, so it does not matter where a batch ends.
 */
final class ObjectLayout {
    private static final int MAX_COLUMNS = 16_384;
    // The layout must fit into one MongoDB document.
    private static final int MAX_NAME_CHARACTERS = 4_000_000;

    private final boolean typed;
    private final Map<String, ObjectColumn> columns = new LinkedHashMap<>();
    private final Map<String, Field> declared;
    private boolean hasDeclared;

    /**
     * @param typed true for Parquet, and false for CSV, whose columns are all text
     * @param declared by name, the fields whose types the pipeline declares. Each has a column, even if no record has it
     */
    ObjectLayout(boolean typed, List<ObjectColumn> stored, Map<String, Field> declared) {
        this.typed = typed;
        this.declared = declared;
        stored.forEach(column -> columns.put(column.name(), column));
    }

    List<ObjectColumn> columns() {
        return List.copyOf(columns.values());
    }

    /** Adds the record's new columns. Throws a {@code ProblemException}, and adds none, if the record does not fit. */
    void admit(ObjectNode record) {
        TableCells.requireUnicode(record);
        Map<String, ObjectColumn> added = new LinkedHashMap<>();
        if (typed) {
            addDeclared(added);
        }
        record.forEachEntry((name, value) -> {
            ObjectColumn column = columns.getOrDefault(name, added.get(name));
            // A null does not tell a column's type.
            if (column == null && !(typed && value.isNull())) {
                column = typed ? ObjectColumn.startingWith(name, value) : ObjectColumn.text(name);
                added.put(name, column);
            }
            if (column != null) {
                column.require(value);
            }
        });
        addDeclared(added);
        if (record.isEmpty() || (columns.isEmpty() && added.isEmpty())) {
            throw new ProblemException(
                    refused("the record has no fields to make a row of", "Fill it in, or filter such records out."));
        }
        if (!added.isEmpty()) {
            requireRoom(added.keySet());
            columns.putAll(added);
        }
        hasDeclared = true;
    }

    private void addDeclared(Map<String, ObjectColumn> added) {
        if (!hasDeclared) {
            declared.forEach((name, field) -> {
                if (!columns.containsKey(name)) {
                    added.putIfAbsent(name, typed ? ObjectColumn.declared(name, field) : ObjectColumn.text(name));
                }
            });
        }
    }

    private void requireRoom(Set<String> added) {
        long characters = Stream.concat(columns.keySet().stream(), added.stream())
                .mapToLong(String::length)
                .sum();
        if (columns.size() + added.size() > MAX_COLUMNS || characters > MAX_NAME_CHARACTERS) {
            throw new ProblemException(refused(
                    "the record has new fields, and the target's objects have no room for more columns",
                    "Drop those fields with keep_keys, or use the format jsonl."));
        }
    }
}
