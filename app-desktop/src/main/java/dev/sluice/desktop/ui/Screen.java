package dev.sluice.desktop.ui;

import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;

/**
 * One screen. It is made once and lives as long as the window, so it keeps its state while another is shown. The shell
 * calls it on the UI thread, and activates and cancels its {@code Requests}.
 */
public interface Screen {
    Node view();

    /** Called each time that the user navigates to the screen, even if it is already showing. */
    void show(Place place);

    /** The pipeline in view: dropped files are offered to it, and the console reopens on it. */
    Optional<PipelineRef> pipeline();

    /** A sentence on what closing the window would lose or interrupt. The shell then asks first. */
    default Optional<String> closeWarning() {
        return Optional.empty();
    }

    /** Keys that work while the screen is showing and no dialog is open. */
    default List<Shortcut> shortcuts() {
        return List.of();
    }
}
