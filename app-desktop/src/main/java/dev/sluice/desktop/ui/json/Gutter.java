package dev.sluice.desktop.ui.json;

import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional.Bias;
import org.jspecify.annotations.Nullable;

/** Line numbers, with a sign beside each marked line so that a mark is not told by colour alone. */
final class Gutter {
    private final CodeArea area;
    private final ObjectProperty<Map<Integer, TextMark.Kind>> marked = new SimpleObjectProperty<>(Map.of());

    Gutter(CodeArea area) {
        this.area = area;
    }

    void mark(List<TextMark> marks) {
        Map<Integer, TextMark.Kind> lines = new HashMap<>();
        marks.forEach(mark -> lines.merge(
                lineAt(mark.start()), mark.kind(), (first, second) -> second == TextMark.Kind.ERROR ? second : first));
        marked.set(lines);
    }

    int lineAt(int offset) {
        return area.offsetToPosition(Math.min(offset, area.getLength()), Bias.Forward)
                .getMajor();
    }

    Node numberOf(int line) {
        Label sign = Labels.of("", "sign");
        var gutter = new HBox(Labels.of(String.valueOf(line + 1), "number"), sign);
        gutter.getStyleClass().add("gutter");
        // Lines come and go with scrolling: each listens only while it is in the scene.
        marked.when(Layouts.inScene(gutter)).subscribe(lines -> show(sign, lines.get(line)));
        return gutter;
    }

    private static void show(Label sign, TextMark.@Nullable Kind kind) {
        switch (kind) {
            case null -> sign.setText("");
            case ERROR -> show(sign, "●", Tone.DANGER);
            case ADDED -> show(sign, "+", Tone.SUCCESS);
            case REMOVED -> show(sign, "−", Tone.DANGER);
            case CHANGED -> show(sign, "~", Tone.WARNING);
        }
    }

    private static void show(Label sign, String symbol, Tone tone) {
        sign.setText(symbol);
        tone.applyTo(sign);
    }
}
