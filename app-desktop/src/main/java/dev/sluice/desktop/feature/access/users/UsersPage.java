package dev.sluice.desktop.feature.access.users;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi.Organisation;
import dev.sluice.domain.api.UserApi;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Everyone who has a role in an organisation that the user manages. */
public final class UsersPage {
    private final Workspace workspace;
    private final Loader<UserApi.Users> users;
    private final UserSheets sheets;
    private final SearchField search = new SearchField();
    private final TableView<Membership> table = new TableView<>();
    private final Button add = Buttons.primary("Add a user", this::add);
    private final VBox view;
    private List<Organisation> organisations = List.of();

    public UsersPage(Workspace workspace) {
        this.workspace = workspace;
        users = workspace.requests().<UserApi.Users>loader().every(Duration.ofSeconds(5));
        sheets = new UserSheets(workspace, users::refresh);
        search.setPromptText("Filter by user, organisation or role");
        search.setPrefWidth(320);
        search.query().subscribe(this::fill);
        Columns.fill(
                table,
                List.of(
                        Columns.node("User", 280, this::name),
                        Columns.text("Organisation", 220, Membership::organisation),
                        Columns.fixed(Columns.text("Role", 120, member -> Membership.title(member.role()))),
                        Columns.fixed(Columns.text(
                                "Last signed in",
                                130,
                                member -> member.account().signedInAt() == null
                                        ? "Never"
                                        : Formats.time(member.account().signedInAt()))),
                        Columns.time("Created", member -> member.account().createdAt()),
                        Columns.fixed(Columns.node("", 116, this::actions))));
        table.setAccessibleText("Users");
        table.setPlaceholder(new Placeholder(Feather.SEARCH, "Nobody matches", "Change or clear the filter."));
        var states = new StatePane(table);
        states.watch(users, "the users", now -> now.users().isEmpty() ? Optional.of(nobody()) : Optional.empty());
        users.onValue(_ -> fill());
        VBox.setVgrow(states, Priority.ALWAYS);
        HBox bar = Layouts.row(search, Layouts.spacer(), add);
        bar.getStyleClass().add("bar");
        view = new VBox(bar, states);
        offer(List.of());
    }

    public Node view() {
        return view;
    }

    public void offer(List<Organisation> managed) {
        organisations = managed;
        add.setDisable(managed.isEmpty());
    }

    public void setShowing(boolean showing) {
        if (showing) {
            users.update(() -> workspace.api().call(UserApi.LIST, new UserApi.Query(null)));
        } else {
            users.clear();
        }
    }

    public void add() {
        if (!organisations.isEmpty()) {
            sheets.add(organisations, users.value().map(UserApi.Users::users).orElse(List.of()));
        }
    }

    private void fill() {
        String wanted = search.query().get().toLowerCase(Locale.ROOT);
        users.value()
                .ifPresent(now -> Lists.update(
                        table,
                        Membership.of(now).stream()
                                .filter(member -> Stream.of(
                                                member.user(),
                                                member.organisation(),
                                                member.role().code())
                                        .anyMatch(text -> text.contains(wanted)))
                                .toList(),
                        Membership::key));
    }

    private Node name(Membership member) {
        Label name = Labels.of(member.user(), "strong");
        return sheets.isSelf(member) ? Layouts.row(name, new Badge(Tone.INFO, Feather.USER, "You")) : name;
    }

    private Node actions(Membership member) {
        var menu = new MenuButton("Manage");
        menu.getStyleClass().addAll(Styles.SMALL, "row-menu");
        menu.setAccessibleText("Manage " + member.key());
        menu.getItems().add(Menus.item("Change the role…", () -> sheets.changeRole(member)));
        if (member.account().managed()) {
            menu.getItems()
                    .addAll(
                            Menus.item("Reset the password…", () -> sheets.resetPassword(member)),
                            Menus.item("Sessions…", () -> SessionsSheet.open(workspace, member.user())));
        }
        menu.getItems().addAll(new SeparatorMenuItem(), Menus.item("Remove…", () -> sheets.remove(member)));
        return menu;
    }

    private static Placeholder nobody() {
        return new Placeholder(
                Feather.USERS,
                "No users yet",
                "On its own computer Sluice needs no password. To share it, add a user to an organisation for each"
                        + " person, as an admin, an analyst or an uploader.");
    }
}
