package dev.sluice.desktop.feature.access.users;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi.Organisation;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi.TokenInfo;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The dialogs that add a user, change their role or password, and list their sessions. */
record UserSheets(Workspace workspace, Dialogs dialogs, UsersViewModel model) {
    void add(List<Organisation> organisations) {
        ComboBox<Organisation> organisation = Inputs.choice(
                organisations,
                each -> each.name().equals(each.code()) ? each.code() : each.name() + " (" + each.code() + ")");
        organisation.setMaxWidth(Double.MAX_VALUE);
        var name = new TextField();
        name.setPromptText("A name or an email address");
        var role = new SimpleObjectProperty<>(Role.UPLOADER);
        var password = new TextField();
        Node passwordField = passwordField(password);
        Layouts.showWhen(
                passwordField,
                name.textProperty().map(typed -> model.account(typed).isEmpty()));
        var form = new Submission(workspace);
        Runnable submit =
                () -> model.add(form, organisation.getValue().code(), name.getText(), role.get(), password.getText());
        Node[] fields = {
            Layouts.field("User", name), Layouts.field("Organisation", organisation), roleField(role), passwordField
        };
        dialogs.openForm(form, "Add a user", "Add user", submit, fields);
    }

    void changeRole(Membership member) {
        var role = new SimpleObjectProperty<>(member.role());
        var form = new Submission(workspace);
        if (model.isSelf(member)) {
            form.message.set(
                    new Message(Tone.WARNING, "This is you. Only another admin or the owner can give your role back."));
        }
        Runnable submit = () -> model.setRole(form, member.organisation(), member.user(), role.get());
        dialogs.openForm(form, "The role of " + member.key(), "Change role", submit, roleField(role));
    }

    void resetPassword(String user) {
        var password = new TextField();
        var form = new Submission(workspace);
        Node warning = Labels.paragraph("The old password stops working, and " + user + " is signed out everywhere.");
        Runnable submit = () -> model.resetPassword(form, user, password.getText());
        dialogs.openForm(
                form, "Reset the password of " + user, "Reset password", submit, warning, passwordField(password));
    }

    void showSessions(String user) {
        Loader<List<TokenInfo>> sessions = model.sessions(user);
        var form = new Submission(workspace);
        Function<TokenInfo, Node> action = token -> token.current()
                ? new Badge(Tone.INFO, "This console")
                : Buttons.small("Revoke", () -> model.revoke(form, List.of(token), sessions::refresh));
        TableView<TokenInfo> table = Columns.table(
                "Sessions",
                List.of(
                        Columns.text("Used for", 220, token -> Objects.toString(token.label(), "Not said")),
                        Columns.time("Signed in", TokenInfo::createdAt),
                        Columns.time("Expires", TokenInfo::expiresAt),
                        Columns.fixed(Columns.node("", 130, action))));
        table.setPlaceholder(new Placeholder(Feather.LOG_OUT, "Signed in nowhere", user + " has no working token."));
        StatePane states = Layouts.styled(StatePane.of(table, sessions, TokenInfo::id, "the sessions", null), "card");
        states.setPrefHeight(240);
        List<TokenInfo> others = table.getItems().filtered(token -> !token.current());
        Button all = Buttons.danger("Revoke all", () -> model.revoke(form, List.copyOf(others), sessions::refresh));
        all.setDisable(true);
        sessions.onValue(_ -> {
            all.setText(others.isEmpty() ? "Revoke all" : "Revoke " + Formats.count(others.size(), "session"));
            all.setDisable(others.isEmpty());
        });
        var sheet = new Sheet("Sessions of " + user, new VBox(12, states, new Callout().bind(form.message)), all);
        sheet.setCancelText("Close");
        sheet.setPrefWidth(640);
        sheet.whenClosed(sessions::release);
        dialogs.open(sheet);
    }

    private static Node roleField(Property<Role> role) {
        return Layouts.field(
                "Role",
                new VBox(6, Inputs.radioButtons(List.of(Role.values()), role, Formats::title, Membership::purpose)));
    }

    /** The password is not masked, because the admin has to hand it over. */
    private static Node passwordField(TextField password) {
        password.setText(UsersViewModel.generatePassword());
        password.getStyleClass().add("mono");
        password.setAccessibleText("Password");
        HBox.setHgrow(password, Priority.ALWAYS);
        return Layouts.field(
                "Password",
                Layouts.row(password, Buttons.copy("Copy the password", password::getText)),
                "Copy it now and hand it over: it is not shown again. They can change it once signed in.");
    }
}
