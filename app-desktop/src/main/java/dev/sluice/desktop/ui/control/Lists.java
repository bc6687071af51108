package dev.sluice.desktop.ui.control;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.collections.ObservableList;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.TableView;

/** Brings a list up to date by difference, so that selection, focus and scroll position survive a refresh. */
public final class Lists {
    private Lists() {}

    /** Items with the same key are the same row; keys are unique. A row that is equal to its old self is not touched. */
    public static <T> void update(ObservableList<T> shown, List<T> wanted, Function<T, Object> key) {
        // A long list changes at its ends, and only what lies between its unchanged ends is worth hashing.
        int shorter = Math.min(shown.size(), wanted.size());
        int head = 0;
        while (head < shorter && Objects.equals(shown.get(head), wanted.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && Objects.equals(shown.get(shown.size() - 1 - tail), wanted.get(wanted.size() - 1 - tail))) {
            tail++;
        }
        int end = wanted.size() - tail;
        Set<Object> present = keys(shown.subList(head, shown.size() - tail), key);
        Set<Object> gone = new HashSet<>(present);
        gone.removeAll(keys(wanted.subList(head, end), key));
        if (!gone.isEmpty()) {
            shown.removeIf(item -> gone.contains(key.apply(item)));
        }
        int at = head;
        while (at < end) {
            int newUntil = at;
            while (newUntil < end && !present.contains(key.apply(wanted.get(newUntil)))) {
                newUntil++;
            }
            if (newUntil > at) {
                shown.addAll(at, wanted.subList(at, newUntil));
                at = newUntil;
            } else {
                place(shown, at, wanted.get(at), key);
                at++;
            }
        }
    }

    /** Afterwards the selected rows are those that were selected and are still there, even if they moved. */
    public static <T> void update(TableView<T> table, List<T> wanted, Function<T, Object> key) {
        update(table.getItems(), table.getSelectionModel(), wanted, key);
    }

    /** Afterwards the selected rows are those that were selected and are still there, even if they moved. */
    public static <T> void update(ListView<T> list, List<T> wanted, Function<T, Object> key) {
        update(list.getItems(), list.getSelectionModel(), wanted, key);
    }

    private static <T> void update(
            ObservableList<T> shown, MultipleSelectionModel<T> selection, List<T> wanted, Function<T, Object> key) {
        Set<Object> chosen = selectedKeys(selection, key);
        update(shown, wanted, key);
        if (!selectedKeys(selection, key).equals(chosen)) {
            selection.clearSelection();
            IntStream.range(0, shown.size())
                    .filter(row -> chosen.contains(key.apply(shown.get(row))))
                    .forEach(selection::select);
        }
    }

    private static <T> Set<Object> selectedKeys(MultipleSelectionModel<T> selection, Function<T, Object> key) {
        return keys(selection.getSelectedItems(), key);
    }

    private static <T> Set<Object> keys(List<T> items, Function<T, Object> key) {
        return items.stream().filter(Objects::nonNull).map(key).collect(Collectors.toSet());
    }

    private static <T> void place(ObservableList<T> shown, int at, T item, Function<T, Object> key) {
        Object wanted = key.apply(item);
        int from = at;
        while (from < shown.size() && !key.apply(shown.get(from)).equals(wanted)) {
            from++;
        }
        if (from != at || from == shown.size()) {
            shown.remove(from, Math.min(from + 1, shown.size()));
            shown.add(at, item);
        } else if (!shown.get(at).equals(item)) {
            shown.set(at, item);
        }
    }
}
