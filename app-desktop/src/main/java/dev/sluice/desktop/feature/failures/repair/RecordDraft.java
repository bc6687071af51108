package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.form.Fields;
import dev.sluice.desktop.ui.form.TypedText;
import dev.sluice.desktop.ui.form.Unfinished;
import dev.sluice.domain.record.Key;
import dev.sluice.domain.record.ProblemException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One record while a person edits its fields. What they do not touch stays exactly as it arrived. */
final class RecordDraft {
    private final ObjectNode original;
    private final Map<Key, TypedText> fields = new LinkedHashMap<>();
    private final Set<Key> touched = new LinkedHashSet<>();
    private final Set<Key> removed = new HashSet<>();

    RecordDraft(ObjectNode original) {
        this.original = original;
        Fields.of(original).forEach(key -> fields.put(key, TypedText.of(key.read(original))));
    }

    List<Key> keys() {
        return fields.keySet().stream().filter(key -> !removed.contains(key)).toList();
    }

    TypedText get(Key key) {
        return fields.getOrDefault(key, TypedText.BLANK);
    }

    /** Gives a field a place in the form. It joins the record only once it is filled in. */
    void offer(Key key) {
        if (removed.remove(key) || !key.isIn(original)) {
            fields.putIfAbsent(key, TypedText.BLANK);
        }
    }

    void set(Key key, TypedText value) {
        fields.put(key, value);
        touched.add(key);
    }

    void remove(Key key) {
        removed.add(key);
    }

    ObjectNode record() throws Unfinished {
        ObjectNode record = original.deepCopy();
        for (Key key : touched) {
            if (!removed.contains(key)) {
                try {
                    key.write(record, get(key).value(key.toString()));
                } catch (ProblemException noSuchItem) {
                    throw new Unfinished(noSuchItem.problem().message() + ".");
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
