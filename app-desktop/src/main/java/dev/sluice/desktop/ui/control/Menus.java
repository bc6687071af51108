package dev.sluice.desktop.ui.control;

import javafx.scene.control.MenuItem;

/** Menu items that show their text as it is. */
public final class Menus {
    private Menus() {}

    public static MenuItem item(String text, Runnable action) {
        var item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }
}
