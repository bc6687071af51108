package dev.sluice.desktop.ui.tree;

import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.SearchField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A tree with a filter above it. It updates by difference, so what is open, selected and scrolled to stays so. */
public final class TreePane<T> extends VBox {
    private static final int LINES_ABOVE = 8;

    private final SearchField filter = new SearchField();
    private final TreeItem<TreeEntry<T>> root = new TreeItem<>();
    private final TreeView<TreeEntry<T>> tree = new TreeView<>(root);
    private final Label noMatch = Labels.of("Nothing matches.", "muted", "no-match");
    private final Map<String, TreeItem<TreeEntry<T>>> items = new HashMap<>();
    private List<TreeEntry<T>> entries = List.of();
    private Consumer<T> onChoose = _ -> {};
    private Consumer<T> onOpen = _ -> {};
    private @Nullable String selected;
    private boolean updating;
    private boolean revealing;

    public TreePane() {
        getStyleClass().add("tree-pane");
        filter.setPromptText("Filter pipelines");
        filter.query().addListener((_, _, _) -> {
            rebuild();
            // Expand everything, so that no match is hidden inside a collapsed row.
            keepingSelection(() -> items.values().stream()
                    .filter(item -> !item.getValue().lazy())
                    .forEach(item -> item.setExpanded(true)));
        });
        tree.setAccessibleText("Organisations, projects and pipelines");
        tree.setShowRoot(false);
        tree.setCellFactory(_ -> new TreeEntryCell<>());
        tree.getSelectionModel().selectedItemProperty().addListener((_, _, item) -> chosen(item));
        tree.focusedProperty().addListener((_, _, _) -> putCursorOnSelection());
        tree.addEventFilter(KeyEvent.KEY_PRESSED, _ -> putCursorOnSelection());
        setVgrow(tree, Priority.ALWAYS);
        Layouts.show(noMatch, false);
        getChildren().addAll(filter, noMatch, tree);
    }

    /** Sets the labels of a tree that holds something other than pipelines. */
    public void setSubject(String filterPrompt, String accessibleName) {
        filter.setPromptText(filterPrompt);
        tree.setAccessibleText(accessibleName);
    }

    public void setEntries(List<TreeEntry<T>> next) {
        entries = next;
        rebuild();
    }

    /** The listener is called when the user selects a row, and not after {@link #select} or a refresh. */
    public void setOnChoose(Consumer<T> listener) {
        onChoose = listener;
    }

    /** The listener is called when a lazy row is expanded and needs its children. */
    public void setOnOpen(Consumer<T> listener) {
        onOpen = listener;
    }

    /** Selects the row with this key, now or when it appears. Null clears the selection. */
    public void select(@Nullable String key) {
        revealing = revealing || !Objects.equals(key, selected);
        selected = key;
        TreeItem<TreeEntry<T>> item = items.get(key);
        keepingSelection(() -> {
            for (var above = item == null ? null : item.getParent(); above != null; above = above.getParent()) {
                above.setExpanded(true);
            }
        });
    }

    /**
     * A tree loses its focused row when rows are added, and the arrow keys move from that row, not the selected one.
     */
    private void putCursorOnSelection() {
        if (!tree.getSelectionModel().isEmpty()) {
            tree.getFocusModel().focus(tree.getSelectionModel().getSelectedIndex());
        }
    }

    private void chosen(@Nullable TreeItem<TreeEntry<T>> item) {
        if (!updating && item != null && !item.getValue().key().equals(selected)) {
            selected = item.getValue().key();
            onChoose.accept(item.getValue().value());
        }
    }

    private void rebuild() {
        String text = filter.query().get().toLowerCase(Locale.ROOT);
        List<TreeEntry<T>> shown =
                entries.stream().flatMap(entry -> entry.matching(text).stream()).toList();
        Layouts.show(noMatch, shown.isEmpty() && !text.isEmpty());
        Map<String, TreeItem<TreeEntry<T>>> earlier = Map.copyOf(items);
        items.clear();
        keepingSelection(() -> fill(root, shown, earlier));
    }

    private void fill(
            TreeItem<TreeEntry<T>> parent, List<TreeEntry<T>> children, Map<String, TreeItem<TreeEntry<T>>> earlier) {
        List<TreeItem<TreeEntry<T>>> wanted = new ArrayList<>();
        for (TreeEntry<T> entry : children) {
            TreeItem<TreeEntry<T>> item = Objects.requireNonNullElseGet(earlier.get(entry.key()), () -> item(entry));
            if (!entry.equals(item.getValue())) {
                item.setValue(entry);
            }
            items.put(entry.key(), item);
            fill(item, entry.children(), earlier);
            wanted.add(item);
        }
        Lists.update(parent.getChildren(), wanted, item -> item);
    }

    private TreeItem<TreeEntry<T>> item(TreeEntry<T> entry) {
        TreeItem<TreeEntry<T>> item = new TreeItem<>(entry) {
            @Override
            public boolean isLeaf() {
                return !getValue().lazy() && getChildren().isEmpty();
            }
        };
        item.setExpanded(!entry.lazy());
        item.expandedProperty().addListener((_, _, open) -> {
            if (open && item.getValue().lazy()) {
                onOpen.accept(item.getValue().value());
            }
        });
        return item;
    }

    /** Scrolls only if the row is out of sight, and then leaves its parents in view where it can. */
    private void reveal(int row) {
        boolean inSight = tree.lookup(".virtual-flow") instanceof VirtualFlow<?> flow
                && flow.getFirstVisibleCell() != null
                && flow.getFirstVisibleCell().getIndex() <= row
                && row < flow.getLastVisibleCell().getIndex();
        if (!inSight) {
            tree.scrollTo(Math.max(0, row - LINES_ABOVE));
        }
    }

    /** Makes a change and then restores the selection, without calling the selection listener. */
    private void keepingSelection(Runnable change) {
        updating = true;
        try {
            change.run();
            TreeItem<TreeEntry<T>> item = items.get(selected);
            int row = item == null ? -1 : tree.getRow(item);
            if (row < 0) {
                tree.getSelectionModel().clearSelection();
            } else if (row != tree.getSelectionModel().getSelectedIndex()) {
                tree.getSelectionModel().clearAndSelect(row);
            }
            if (revealing && row >= 0) {
                revealing = false;
                reveal(row);
            }
        } finally {
            updating = false;
        }
    }
}
