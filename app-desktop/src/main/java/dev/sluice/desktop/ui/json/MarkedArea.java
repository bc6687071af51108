package dev.sluice.desktop.ui.json;

import java.time.Duration;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.event.MouseOverTextEvent;

/** Coloured text with marked ranges. A mark's message shows when the pointer rests on it. */
public abstract class MarkedArea extends StackPane {

    protected final CodeArea area = new CodeArea();
    private final Tooltip hint = new Tooltip();
    private List<TextMark> marks = List.of();

    @SuppressWarnings("this-escape") // It calls nothing that a subclass overrides.
    protected MarkedArea() {
        getStyleClass().add("json-area");
        getChildren().add(new VirtualizedScrollPane<>(area));
        area.accessibleTextProperty().bind(accessibleTextProperty());
        area.setMouseOverTextDelay(Duration.ofMillis(300));
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN, this::explain);
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, _ -> hint.hide());
    }

    public String getText() {
        return area.getText();
    }

    public ObservableValue<String> textProperty() {
        return area.textProperty();
    }

    /** Replaces the marks. Any change to the text clears them. */
    public void setMarks(List<TextMark> next) {
        marks = next.stream().filter(mark -> mark.end() <= area.getLength()).toList();
        paint();
    }

    public List<TextMark> marks() {
        return marks;
    }

    @Override
    public void requestFocus() {
        area.requestFocus();
    }

    /** Colours the text, and shows the {@link #marks} on it. */
    protected abstract void paint();

    private void explain(MouseOverTextEvent over) {
        int at = over.getCharacterIndex();
        Point2D pointer = over.getScreenPosition();
        for (TextMark mark : marks) {
            if (mark.start() <= at && at < mark.end() && !mark.message().isEmpty()) {
                hint.setText(mark.message());
                hint.show(area, pointer.getX(), pointer.getY() + 14);
                return;
            }
        }
    }
}
