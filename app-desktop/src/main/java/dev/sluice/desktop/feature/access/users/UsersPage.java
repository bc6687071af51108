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
import dev.sluice.domain.api.CatalogApi.Catalog;
import java.util.List;
import javafx.beans.value.ObservableValue;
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
public final class UsersPage extends VBox {
    private final UsersViewModel model;
    private final UserSheets sheets;
    private final ObservableValue<Catalog> catalog;

    public UsersPage(Workspace workspace, ObservableValue<Catalog> catalog) {
        this.catalog = catalog;
        model = new UsersViewModel(workspace);
        sheets = new UserSheets(workspace, workspace.dialogs(), model);
        var search = new SearchField();
        search.setPromptText("Filter by user, organisation or role");
        search.setPrefWidth(320);
        TableView<Membership> table = Columns.table(
                "Users",
                List.of(
                        Columns.node("User", 280, this::name),
                        Columns.text("Organisation", 220, Membership::organisation),
                        Columns.fixed(Columns.text("Role", 120, member -> Formats.title(member.role()))),
                        Columns.fixed(Columns.text(
                                "Last signed in",
                                130,
                                member -> Formats.timeOrNever(member.account().signedInAt()))),
                        Columns.time("Created", member -> member.account().createdAt()),
                        Columns.fixed(Columns.node("", 116, this::actions))));

        table.setPlaceholder(new Placeholder(Feather.SEARCH, "Nobody matches", "Change or clear the filter."));
        var states = new StatePane(table);
        states.watch(model.users, "the users", now -> now.users().isEmpty() ? nobody() : null);
        Runnable fill = () -> Lists.update(table, model.matching(search.query().get()), Membership::key);
        model.users.onValue(_ -> fill.run());
        search.query().subscribe(_ -> fill.run());
        Button add = Buttons.primary("Add a user", this::add);
        add.disableProperty().bind(catalog.map(now -> now.organisations().isEmpty()));
        VBox.setVgrow(states, Priority.ALWAYS);
        HBox bar = Layouts.styled(Layouts.row(search, Layouts.spacer(), add), "bar");
        getChildren().addAll(bar, states);
    }

    public void setShowing(boolean showing) {
        model.setShowing(showing);
    }

    public void add() {
        if (!catalog.getValue().organisations().isEmpty()) {
            sheets.add(catalog.getValue().organisations());
        }
    }

    private Node name(Membership member) {
        Label name = Labels.of(member.user(), "strong");
        return model.isSelf(member) ? Layouts.row(name, new Badge(Tone.INFO, Feather.USER, "You")) : name;
    }

    private Node actions(Membership member) {
        var menu = Layouts.styled(new MenuButton("Manage"), Styles.SMALL, "row-menu");
        menu.setAccessibleText("Manage " + member.key());
        menu.getItems().add(Menus.item("Change the role…", () -> sheets.changeRole(member)));
        if (member.account().managed()) {
            menu.getItems()
                    .addAll(
                            Menus.item("Reset the password…", () -> sheets.resetPassword(member.user())),
                            Menus.item("Sessions…", () -> sheets.showSessions(member.user())));
        }
        menu.getItems().addAll(new SeparatorMenuItem(), Menus.item("Remove…", () -> model.remove(member)));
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
