package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.PipelineDropTarget;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.domain.model.name.PipelineRef;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Takes files that are dropped anywhere on the window, and says beforehand where they would go. */
final class FileDropOverlay extends StackPane {
    private static final PseudoClass DROP = PseudoClass.getPseudoClass("drop");

    private final Label hint = Labels.of(Feather.UPLOAD_CLOUD, "", "drop-hint");
    private final Supplier<Optional<PipelineRef>> currentPipeline;
    private @Nullable Node highlighted;

    FileDropOverlay(Node window, Supplier<Optional<PipelineRef>> currentPipeline, Navigator navigator) {
        this.currentPipeline = currentPipeline;
        getStyleClass().add("drop-overlay");
        getChildren().add(hint);
        setMouseTransparent(true);
        setVisible(false);
        window.setOnDragOver(this::hover);
        window.setOnDragExited(_ -> clear());
        // A screen may handle a drag itself, and then it must not look like an upload.
        window.addEventFilter(DragEvent.DRAG_OVER, _ -> clear());
        window.addEventFilter(DragEvent.DRAG_DROPPED, _ -> clear());
        window.setOnDragDropped(drop -> {
            List<Path> files =
                    drop.getDragboard().getFiles().stream().map(File::toPath).toList();
            drop.setDropCompleted(!files.isEmpty());
            if (!files.isEmpty()) {
                navigator.go(Place.upload(destination(drop).orElse(null), files));
            }
        });
    }

    private void hover(DragEvent drag) {
        if (drag.getDragboard().hasFiles()) {
            drag.acceptTransferModes(TransferMode.COPY);
            hint.setText(destination(drag)
                    .map(pipeline -> "Drop to upload to " + Formats.path(pipeline))
                    .orElse("Drop to plan an upload"));
            setVisible(true);
            highlighted = dropTarget(drag).orElse(null);
            if (highlighted != null) {
                highlighted.pseudoClassStateChanged(DROP, true);
            }
        }
    }

    private void clear() {
        setVisible(false);
        if (highlighted != null) {
            highlighted.pseudoClassStateChanged(DROP, false);
            highlighted = null;
        }
    }

    private Optional<PipelineRef> destination(DragEvent drag) {
        return dropTarget(drag).flatMap(FileDropOverlay::pipelineOf).or(currentPipeline);
    }

    private static Optional<Node> dropTarget(DragEvent drag) {
        return Stream.iterate(drag.getPickResult().getIntersectedNode(), Objects::nonNull, Node::getParent)
                .filter(node -> pipelineOf(node).isPresent())
                .findFirst();
    }

    private static Optional<PipelineRef> pipelineOf(Node node) {
        return node instanceof PipelineDropTarget dropTarget ? dropTarget.pipeline() : Optional.empty();
    }
}
