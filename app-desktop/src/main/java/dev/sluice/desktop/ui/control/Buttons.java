package dev.sluice.desktop.ui.control;

import atlantafx.base.theme.Styles;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Buttons that never shrink to an ellipsis, show their text as it is, and always have an accessible name. */
public final class Buttons {
    private Buttons() {}

    public static Button plain(String text, Runnable action) {
        var button = new Button(text);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return button;
    }

    public static Button plain(String text, Ikon icon, Runnable action) {
        Button button = plain(text, action);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    public static Button primary(String text, Runnable action) {
        return Layouts.styled(plain(text, action), Styles.ACCENT);
    }

    public static Button danger(String text, Runnable action) {
        return Layouts.styled(plain(text, action), Styles.DANGER);
    }

    public static Button small(String text, Runnable action) {
        return Layouts.styled(plain(text, action), Styles.SMALL);
    }

    /** A button in a table's row. {@code name} tells a screen reader which row it acts on. */
    public static Button small(String text, String name, Runnable action) {
        Button button = small(text, action);
        button.setAccessibleText(name);
        return button;
    }

    /** A small button without a border, for adding a row to a form. */
    public static Button inline(String text, Runnable action) {
        return Layouts.styled(small(text, action), Styles.FLAT, "inline");
    }

    public static Hyperlink link(String text, Runnable action) {
        var link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(_ -> action.run());
        return link;
    }

    public static Button icon(Ikon icon, String name, Runnable action) {
        Button button = Layouts.styled(plain("", icon, action), Styles.BUTTON_ICON, Styles.FLAT, "quiet");
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name));
        return button;
    }

    /** Puts text on the clipboard, and shows a tick until the pointer or the focus leaves. */
    public static Button copy(String name, Supplier<String> text) {
        Button button = icon(Feather.COPY, name, () -> {});
        button.setOnAction(_ -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text.get()));
            button.setGraphic(new FontIcon(Feather.CHECK));
        });
        Runnable reset = () -> button.setGraphic(new FontIcon(Feather.COPY));
        button.setOnMouseExited(_ -> reset.run());
        button.focusedProperty().addListener((_, _, focused) -> {
            if (!focused) {
                reset.run();
            }
        });
        return button;
    }
}
