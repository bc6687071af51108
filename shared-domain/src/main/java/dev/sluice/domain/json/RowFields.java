package dev.sluice.domain.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one row, which behave as a {@link LinkedHashMap} does. A removed field leaves a gap among the values, and
 * one that is added, or added again, follows them in a map of its own.
 */
final class RowFields extends AbstractMap<String, JsonNode> {
    private final TableHeader header;
    private final @Nullable JsonNode[] values;
    private @Nullable Map<String, JsonNode> added;

    RowFields(TableHeader header, @Nullable JsonNode[] values) {
        this.header = header;
        this.values = values;
    }

    @Override
    public int size() {
        int size = added == null ? 0 : added.size();
        for (JsonNode value : values) {
            size += value == null ? 0 : 1;
        }
        return size;
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return get(name) != null;
    }

    @Override
    public @Nullable JsonNode get(@Nullable Object name) {
        int place = placeOf(name);
        return place != TableHeader.ABSENT ? values[place] : added == null ? null : added.get(name);
    }

    @Override
    public @Nullable JsonNode put(String name, JsonNode value) {
        int place = placeOf(name);
        if (place != TableHeader.ABSENT) {
            return exchange(place, value);
        }
        if (added == null) {
            added = new LinkedHashMap<>(4);
        }
        return added.put(name, value);
    }

    @Override
    public @Nullable JsonNode remove(@Nullable Object name) {
        int place = placeOf(name);
        return place != TableHeader.ABSENT ? exchange(place, null) : added == null ? null : added.remove(name);
    }

    @Override
    public Set<Entry<String, JsonNode>> entrySet() {
        return new Entries();
    }

    private int placeOf(@Nullable Object name) {
        int place = header.position(name);
        return place == TableHeader.ABSENT || values[place] == null ? TableHeader.ABSENT : place;
    }

    private @Nullable JsonNode exchange(int place, @Nullable JsonNode value) {
        JsonNode old = values[place];
        values[place] = value;
        return old;
    }

    /** An {@code ObjectNode} shows no more of its map than this. */
    final class Entries extends AbstractSet<Entry<String, JsonNode>> {
        @Override
        public int size() {
            return RowFields.this.size();
        }

        @Override
        public Iterator<Entry<String, JsonNode>> iterator() {
            return new Walk();
        }

        RowFields deepCopy() {
            var copy = new RowFields(header, values.clone());
            for (int place = 0; place < values.length; place++) {
                JsonNode value = values[place];
                copy.values[place] = value == null ? null : value.deepCopy();
            }
            if (added != null) {
                added.forEach((name, value) -> copy.put(name, value.deepCopy()));
            }
            return copy;
        }
    }

    private final class Walk implements Iterator<Entry<String, JsonNode>> {
        private int next;
        private int last = TableHeader.ABSENT;
        private @Nullable Iterator<Entry<String, JsonNode>> rest;

        @Override
        public boolean hasNext() {
            while (next < values.length && values[next] == null) {
                next++;
            }
            return next < values.length || (rest == null ? added != null && !added.isEmpty() : rest.hasNext());
        }

        @Override
        public Entry<String, JsonNode> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            if (next < values.length) {
                last = next++;
                return new Cell(last, Objects.requireNonNull(values[last]));
            }
            if (rest == null) {
                rest = Objects.requireNonNull(added).entrySet().iterator();
            }
            return rest.next();
        }

        @Override
        public void remove() {
            if (rest != null) {
                rest.remove();
            } else if (last == TableHeader.ABSENT || exchange(last, null) == null) {
                throw new IllegalStateException("There is no field to remove.");
            }
        }
    }

    private final class Cell extends SimpleEntry<String, JsonNode> {
        private final int place;

        Cell(int place, JsonNode value) {
            super(header.name(place), value);
            this.place = place;
        }

        @Override
        public JsonNode setValue(JsonNode value) {
            values[place] = value;
            return super.setValue(value);
        }
    }
}
