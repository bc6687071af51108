package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.RowFields;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields that a pipeline types and checks. Fields that it does not name pass through. Thread-safe. */
public final class Schema {
    public static final Schema NONE = new Schema(List.of());

    private static final int CACHED_TABLES = 32;

    private final List<Field> fields;
    private final Map<FieldKey, Field> byKey = new HashMap<>();

    /** Indexed by the header's hash. It needs no lock: entries are immutable, and a lost one is compiled again. */
    private final @Nullable CompiledSchema[] compiled = new CompiledSchema[CACHED_TABLES];

    /** For records that are no table's rows. It needs no lock, for the same reason. */
    private final @Nullable Resolved[] resolved = new Resolved[CACHED_TABLES];

    /** Each field's format under these column formats. */
    private record Resolved(Map<String, String> columnFormats, List<ValueFormat> formats) {}

    public Schema(List<Field> fields) {
        this.fields = List.copyOf(fields);
        fields.forEach(field -> byKey.put(field.key(), field));
    }

    public List<Field> fields() {
        return fields;
    }

    @Nullable
    Field field(FieldKey key) {
        return byKey.get(key);
    }

    public static Schema parse(Spec spec) {
        if (!spec.isPresent()) {
            return NONE;
        }
        List<Field> fields = new ArrayList<>();
        Set<FieldKey> seen = new HashSet<>();
        for (Spec item : spec.object("fields").get("fields").items()) {
            Field field = Field.parse(item);
            if (!seen.add(field.key())) {
                item.get("name").refuse("The schema names " + field.name() + " twice. Remove one.");
            }
            fields.add(field);
        }
        refuseTakenAliases(spec.get("fields").items(), fields, seen);
        return new Schema(fields);
    }

    private static void refuseTakenAliases(List<Spec> items, List<Field> fields, Set<FieldKey> taken) {
        for (int i = 0; i < fields.size(); i++) {
            for (String alias : fields.get(i).aliases()) {
                if (!taken.add(fields.get(i).key().sibling(alias))) {
                    items.get(i)
                            .get("aliases")
                            .refuse(
                                    alias
                                            + " is already a field's name or alias. A column can be only one field, so remove this alias.");
                }
            }
        }
    }

    /**
     * A typed copy of the record. Throws a {@code ProblemException} that lists every field that is wrong.
     *
     * @param columnFormats by field name, how the record's file writes that column; never changed afterwards
     */
    public ObjectNode apply(ObjectNode record, Map<String, String> columnFormats) {
        ObjectNode typed = TableHeader.copy(record);
        RowFields row = RowFields.of(typed);
        CompiledSchema table = row == null ? null : compiledFor(row.header(), columnFormats);
        List<ValueFormat> formats = row == null ? resolvedFor(columnFormats) : List.of();
        List<Problem> problems = null;
        for (int i = 0; i < fields.size(); i++) {
            try {
                if (row == null || table == null) {
                    fields.get(i).apply(typed, formats.get(i));
                } else {
                    table.apply(i, typed, row);
                }
            } catch (ProblemException e) {
                problems = problems == null ? new ArrayList<>() : problems;
                problems.add(e.problem());
            }
        }
        if (problems != null) {
            throw new ProblemException(Problem.ofAll(problems));
        }
        return typed;
    }

    private List<ValueFormat> resolvedFor(Map<String, String> columnFormats) {
        int slot = Math.floorMod(columnFormats.hashCode(), CACHED_TABLES);
        Resolved found = resolved[slot];
        if (found == null || !found.columnFormats().equals(columnFormats)) {
            found = new Resolved(
                    columnFormats,
                    fields.stream().map(field -> field.formatFor(columnFormats)).toList());
            resolved[slot] = found;
        }
        return found.formats();
    }

    private CompiledSchema compiledFor(TableHeader header, Map<String, String> columnFormats) {
        int slot = Math.floorMod(header.hashCode(), CACHED_TABLES);
        CompiledSchema found = compiled[slot];
        if (found == null || !found.isFor(header, columnFormats)) {
            found = new CompiledSchema(fields, header, columnFormats);
            compiled[slot] = found;
        }
        return found;
    }
}
