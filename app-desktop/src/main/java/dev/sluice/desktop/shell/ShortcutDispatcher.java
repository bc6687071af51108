package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.input.KeyEvent;

/** The screen's own keys, those that go to a screen, and the window's. An open dialog turns off nearly all of them. */
final class ShortcutDispatcher {
    private final ScreenSwitcher screens;
    private final SheetLayer sheets;
    private final Rights rights;
    private final Map<Section, Shortcut> ways = new EnumMap<>(Section.class);
    private final List<Shortcut> general = new ArrayList<>();
    private final List<Shortcut> everywhere = new ArrayList<>();

    ShortcutDispatcher(ScreenSwitcher screens, SheetLayer sheets, Rights rights) {
        this.screens = screens;
        this.sheets = sheets;
        this.rights = rights;
    }

    /** A screen keeps its number whichever of the others a role hides. */
    void addNavigation(Section section, Runnable go) {
        ways.put(section, Shortcut.of("Shortcut+" + (ways.size() + 1), "Go to " + section.title(), go));
    }

    void add(List<Shortcut> shortcuts) {
        general.addAll(shortcuts);
    }

    /** For a key that cannot disturb a dialog. */
    void addAlwaysActive(Shortcut shortcut) {
        everywhere.add(shortcut);
    }

    void press(KeyEvent key) {
        Stream<Shortcut> live = sheets.isOpen() ? everywhere.stream() : all();
        live.filter(shortcut -> shortcut.keys().match(key)).findFirst().ifPresent(shortcut -> {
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
        List<Shortcut> open =
                ways.keySet().stream().filter(rights::maySee).map(ways::get).toList();
        return Stream.of(screens.shortcuts(), open, everywhere, general).flatMap(List::stream);
    }
}
