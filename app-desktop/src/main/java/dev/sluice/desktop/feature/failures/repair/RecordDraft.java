package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.form.IncompleteFormException;
import dev.sluice.desktop.ui.form.RecordKeys;
import dev.sluice.desktop.ui.form.TypedText;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One record while the user edits its fields. Untouched fields stay exactly as they arrived. */
final class RecordDraft {
    private final ObjectNode original;
    private final Map<FieldKey, TypedText> fields = new LinkedHashMap<>();
    private final Set<FieldKey> touched = new LinkedHashSet<>();
    private final Set<FieldKey> removed = new HashSet<>();

    RecordDraft(ObjectNode original) {
        this.original = original;
        RecordKeys.of(original).forEach(key -> fields.put(key, TypedText.of(key.read(original))));
    }

    List<FieldKey> keys() {
        return fields.keySet().stream().filter(key -> !removed.contains(key)).toList();
    }

    TypedText get(FieldKey key) {
        return fields.getOrDefault(key, TypedText.BLANK);
    }

    /** Adds a field to the form. It is added to the record only once it is filled in. */
    void addField(FieldKey key) {
        if (removed.remove(key) || !key.isIn(original)) {
            fields.putIfAbsent(key, TypedText.BLANK);
        }
    }

    void set(FieldKey key, TypedText value) {
        fields.put(key, value);
        touched.add(key);
    }

    void remove(FieldKey key) {
        removed.add(key);
    }

    ObjectNode record() throws IncompleteFormException {
        ObjectNode record = original.deepCopy();
        for (FieldKey key : touched) {
            if (!removed.contains(key)) {
                try {
                    key.write(record, get(key).value(key.toString()));
                } catch (ProblemException noSuchItem) {
                    throw new IncompleteFormException(noSuchItem.problem().message() + ".");
                }
            }
        }
        // From the last to the first, since removing an item of a list moves those after it.
        List.copyOf(fields.keySet()).reversed().stream()
                .filter(removed::contains)
                .forEach(key -> key.remove(record));
        return record;
    }
}
