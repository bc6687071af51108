package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.profile.AccountViewModel;
import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.shell.profile.RuntimeSwitcher;
import dev.sluice.desktop.ui.Rights;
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

/** The menu above the navigation. It shows the current runtime and user, and switches to other runtimes. */
final class RuntimeMenu {
    private final MenuButton button;
    private final RuntimeLocation location;
    private final Shell shell;
    private final RuntimeSwitcher switcher;
    private final Label user = Labels.of("", "user-name");

    /** {@code actions} is asked for the items that follow the list of runtimes, each time the menu opens. */
    RuntimeMenu(
            MenuButton button,
            RuntimeLocation location,
            Shell shell,
            RuntimeSwitcher switcher,
            Supplier<List<MenuItem>> actions) {
        this.button = button;
        this.location = location;
        this.shell = shell;
        this.switcher = switcher;
        var lines = new VBox(Labels.of(location.name(), "runtime-name"), user);
        lines.setPrefWidth(96);
        button.setGraphic(lines);
        button.setAccessibleText("Runtime and account");
        button.setOnShowing(_ -> fill(actions.get()));
        fill(List.of());
    }

    /** Keeps the user's name and roles up to date. Without an {@code account}, nobody can be signed out. */
    void showUser(Rights rights, @Nullable AccountViewModel account) {
        Runnable update = () -> show(account == null || account.session.isSignedIn() ? rights.identity() : null);
        rights.subscribe(update);
        if (account != null) {
            account.signedIn.subscribe(_ -> update.run());
        }
    }

    private void show(SessionApi.@Nullable Identity identity) {
        user.setText(identity == null ? "Signed out" : identity.owner() ? "Owner" : identity.user());
        String description = location.name() + (location.url() == null ? "" : "\n" + location.url()) + "\n"
                + user.getText()
                + (identity == null
                        ? ""
                        : new TreeMap<>(identity.roles())
                                .entrySet().stream()
                                        .map(role -> "\n" + role.getValue().code() + " in " + role.getKey())
                                        .collect(Collectors.joining()));
        button.setTooltip(new Tooltip(description));
        button.setAccessibleHelp(description);
    }

    private void fill(List<MenuItem> actions) {
        List<MenuItem> items = new ArrayList<>(List.of(choice(shell.defaultRuntime.name(), null)));
        shell.profiles.all().forEach(profile -> items.add(choice(profile.name() + " · " + profile.user(), profile)));
        items.add(new SeparatorMenuItem());
        items.addAll(actions);
        button.getItems().setAll(items);
    }

    private MenuItem choice(String text, @Nullable Profile profile) {
        boolean current = location.profile()
                .map(Profile::id)
                .equals(Optional.ofNullable(profile).map(Profile::id));
        MenuItem item = Menus.item(text, () -> {
            if (!current) {
                switcher.beforeLeaving(() -> switcher.open(profile));
            }
        });
        item.setGraphic(new FontIcon(current ? Feather.CHECK : profile == null ? Feather.MONITOR : Feather.SERVER));
        return item;
    }
}
