package dev.sluice.desktop.ui.tree;

import dev.sluice.desktop.ui.PipelineDropTarget;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.javafx.FontIcon;

/** Draws one row of a tree: icon, name, tag and count. */
final class TreeEntryCell<T> extends TreeCell<TreeEntry<T>> implements PipelineDropTarget {
    private final FontIcon icon = new FontIcon();
    private final Label name = Labels.of("", "name");
    private final Label tag = Labels.whole("", "tag");
    private final Label count = Labels.whole("", "count");
    private final HBox line = new HBox(icon, name, tag, count);

    TreeEntryCell() {
        line.getStyleClass().add("line");
        name.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(name, Priority.ALWAYS);
        // A long name is cut short; it must not give the tree a scroll bar and push the counts out of sight.
        setPrefWidth(0);
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return Optional.ofNullable(isEmpty() ? null : getItem()).map(TreeEntry::pipeline);
    }

    @Override
    protected void updateItem(TreeEntry<T> entry, boolean empty) {
        super.updateItem(entry, empty);
        if (empty || entry == null) {
            setGraphic(null);
            setAccessibleText(null);
            return;
        }
        icon.setIconCode(entry.icon());
        name.setText(entry.label());
        tag.setText(entry.tag());
        count.setText(entry.count() > 0 ? Formats.count(entry.count()) : "");
        Layouts.show(tag, !entry.tag().isEmpty());
        Layouts.show(count, entry.count() > 0);
        setAccessibleText(
                String.join(" ", entry.label(), entry.tag(), count.getText()).strip());
        setGraphic(line);
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        line.resize(Math.max(0, getWidth() - line.getLayoutX() - snappedRightInset()), line.getHeight());
    }
}
