package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.profile.AccountView;
import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.domain.api.SessionApi;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** In the rail: which runtime the console is on and as whom, and the way to the others. */
final class RuntimeMenu {
    private final MenuButton button;
    private final RuntimeLocation site;
    private final RuntimeWindow.Host window;
    private final AccountView.RuntimeSwitcher moves;
    private final Label user = Labels.of("", "who");

    /** {@code actions} gives what can be done about this runtime just now. */
    RuntimeMenu(
            MenuButton button,
            RuntimeLocation site,
            RuntimeWindow.Host window,
            AccountView.RuntimeSwitcher moves,
            Supplier<List<MenuItem>> actions) {
        this.button = button;
        this.site = site;
        this.window = window;
        this.moves = moves;
        var lines = new VBox(Labels.of(site.name(), "where"), user);
        lines.setPrefWidth(96);
        button.setGraphic(lines);
        button.setAccessibleText("Runtime and account");
        button.setOnShowing(_ -> fill(actions.get()));
        fill(List.of());
    }

    /** Null if nobody is signed in. */
    void show(SessionApi.@Nullable Identity who) {
        user.setText(who == null ? "Signed out" : who.owner() ? "Owner" : who.user());
        String told = site.name() + (site.url() == null ? "" : "\n" + site.url()) + "\n" + user.getText()
                + (who == null
                        ? ""
                        : new TreeMap<>(who.roles())
                                .entrySet().stream()
                                        .map(held -> "\n" + held.getValue().code() + " in " + held.getKey())
                                        .collect(Collectors.joining()));
        button.setTooltip(new Tooltip(told));
        button.setAccessibleHelp(told);
    }

    private void fill(List<MenuItem> actions) {
        List<MenuItem> items =
                new ArrayList<>(List.of(choice(window.defaultRuntime().name(), null)));
        window.profiles().all().forEach(profile -> items.add(choice(profile.name() + " · " + profile.user(), profile)));
        items.add(new SeparatorMenuItem());
        items.addAll(actions);
        button.getItems().setAll(items);
    }

    private MenuItem choice(String text, @Nullable Profile profile) {
        boolean current = site.profile()
                .map(Profile::id)
                .equals(Optional.ofNullable(profile).map(Profile::id));
        MenuItem item = Menus.item(text, () -> {
            if (!current) {
                moves.beforeLeaving(() -> moves.open(profile));
            }
        });
        item.setGraphic(new FontIcon(current ? Feather.CHECK : profile == null ? Feather.MONITOR : Feather.SERVER));
        return item;
    }
}
