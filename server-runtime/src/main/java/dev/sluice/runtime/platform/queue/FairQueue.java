package dev.sluice.runtime.platform.queue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** A queue whose groups take turns. Each group keeps its own order. For one thread. */
final class FairQueue<T> {
    private final SequencedMap<String, Deque<T>> groups = new LinkedHashMap<>();
    private int size;

    void add(String group, T item) {
        groups.computeIfAbsent(group, _ -> new ArrayDeque<>()).add(item);
        size++;
    }

    int size() {
        return size;
    }

    /** Takes one item of each group in turn, until it has {@code max} or none is left. */
    List<T> take(int max) {
        List<T> taken = new ArrayList<>();
        for (; taken.size() < max && size > 0; size--) {
            Map.Entry<String, Deque<T>> next = groups.pollFirstEntry();
            taken.add(next.getValue().remove());
            if (!next.getValue().isEmpty()) {
                groups.put(next.getKey(), next.getValue());
            }
        }
        return taken;
    }
}
