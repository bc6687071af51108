package dev.sluice.desktop.ui.control;

import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import java.util.List;
import java.util.function.Function;
import javafx.animation.FadeTransition;
import javafx.beans.DefaultProperty;
import javafx.scene.Node;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows its content when a loader has something to show, and else its idle, loading, empty or failed state. */
@DefaultProperty("content")
public final class StatePane extends StackPane {
    /** A quick answer must not make a spinner flash. */
    private static final Duration SPINNER_DELAY = Duration.millis(250);

    private Node content = new Region();
    private Node idle = new Region();
    private @Nullable Node cover;

    public StatePane() {
        setMinSize(0, 0);
    }

    public StatePane(Node content) {
        this();
        setContent(content);
    }

    /** A pane around a table that follows the loader's rows. {@code empty}, if given, replaces a table without rows. */
    public static <T> StatePane of(
            TableView<T> table,
            Loader<List<T>> rows,
            Function<T, Object> key,
            String what,
            @Nullable Placeholder empty) {
        var pane = new StatePane(table);
        pane.watch(rows, what, now -> now.isEmpty() ? empty : null);
        rows.onValue(now -> Lists.update(table, now, key));
        return pane;
    }

    public Node getContent() {
        return content;
    }

    public void setContent(Node node) {
        getChildren().remove(content);
        content = node;
        getChildren().addFirst(node);
    }

    /** What to show while nothing is asked for, such as "Choose a pipeline". Set it before {@link #watch}. */
    public void setIdle(Node node) {
        idle = node;
    }

    /** {@code what} is such as "the receipts". */
    public <T> void watch(Loader<T> loader, String what) {
        watch(loader, what, _ -> null);
    }

    /** {@code ifEmpty} gives the placeholder for an answer that holds nothing, and null for any other. */
    public <T> void watch(Loader<T> loader, String what, Function<T, @Nullable Placeholder> ifEmpty) {
        loader.onValue(value -> cover(ifEmpty.apply(value)));
        loader.phase().subscribe(phase -> {
            switch (phase) {
                case IDLE -> cover(idle);
                case LOADING -> cover(spinner(what));
                case READY -> cover(loader.value().map(ifEmpty).orElse(null));
                case FAILED -> cover(failure(loader, what));
            }
        });
    }

    private void cover(@Nullable Node next) {
        getChildren().remove(cover);
        cover = next;
        content.setVisible(next == null);
        if (next != null) {
            getChildren().add(next);
        }
    }

    private static Node spinner(String what) {
        var box = new VBox(new ProgressIndicator(), Labels.of("Loading " + what + "…", "hint"));
        box.getStyleClass().addAll("empty-state", "loading");
        box.setOpacity(0);
        var appear = new FadeTransition(SPINNER_DELAY, box);
        appear.setDelay(SPINNER_DELAY);
        appear.setToValue(1);
        appear.play();
        return box;
    }

    private static Node failure(Loader<?> loader, String what) {
        TaskError why = loader.error().get();
        return new Placeholder(
                        Feather.ALERT_TRIANGLE,
                        "Could not load " + what,
                        why == null ? "" : why.message(),
                        Buttons.plain("Try again", Feather.REFRESH_CW, loader::retry))
                .withTone(Tone.DANGER);
    }
}
