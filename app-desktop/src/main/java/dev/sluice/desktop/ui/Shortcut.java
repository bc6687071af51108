package dev.sluice.desktop.ui;

import javafx.scene.input.KeyCombination;

/** A key, and what the list of shortcuts says about it. */
public record Shortcut(KeyCombination keys, String description, Runnable action) {
    /** {@code keys} is such as {@code Shortcut+S}, where Shortcut is Ctrl, or Command on a Mac. */
    public static Shortcut of(String keys, String description, Runnable action) {
        return new Shortcut(KeyCombination.valueOf(keys), description, action);
    }
}
