package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.input.KeyEvent;

/** Runs the shortcuts of the current screen, the navigation and the window. An open dialog turns off nearly all. */
final class ShortcutDispatcher {
    private final ScreenSwitcher screens;
    private final SheetLayer sheets;
    private final Rights rights;
    private final Map<Section, Shortcut> navigation = new EnumMap<>(Section.class);
    private final List<Shortcut> general;
    private final List<Shortcut> alwaysActive;

    /** The {@code alwaysActive} shortcuts also work while a dialog is open. */
    ShortcutDispatcher(
            ScreenSwitcher screens,
            SheetLayer sheets,
            Rights rights,
            List<Shortcut> alwaysActive,
            List<Shortcut> general) {
        this.screens = screens;
        this.sheets = sheets;
        this.rights = rights;
        this.alwaysActive = alwaysActive;
        this.general = general;
    }

    /** A screen keeps its number whichever of the others a role hides. */
    void addNavigation(Section section, Runnable go) {
        navigation.put(section, Shortcut.of("Shortcut+" + (navigation.size() + 1), "Go to " + section.title(), go));
    }

    void press(KeyEvent key) {
        Stream<Shortcut> active = sheets.isOpen() ? alwaysActive.stream() : all();
        active.filter(shortcut -> shortcut.keys().match(key)).findFirst().ifPresent(shortcut -> {
            key.consume();
            shortcut.action().run();
        });
    }

    void showList() {
        var list = new PropertyGrid();
        all().forEach(shortcut -> list.addRow(
                list.getRowCount(),
                Labels.of(shortcut.keys().getDisplayText(), "key-cap"),
                Labels.of(shortcut.description())));
        sheets.open(new Sheet("Keyboard shortcuts", list));
    }

    private Stream<Shortcut> all() {
        List<Shortcut> permitted = navigation.keySet().stream()
                .filter(rights::maySee)
                .map(navigation::get)
                .toList();
        return Stream.of(screens.shortcuts(), permitted, alwaysActive, general).flatMap(List::stream);
    }
}
