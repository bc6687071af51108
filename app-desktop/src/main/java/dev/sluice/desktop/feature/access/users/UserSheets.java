package dev.sluice.desktop.feature.access.users;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.FormSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.ComboBoxes;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.Organisation;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.UserApi;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The dialogs that add, change and remove a user. */
final class UserSheets {
    /** Leaves out what is easily taken for something else. */
    private static final String LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    private final Workspace workspace;
    private final Runnable onChange;

    UserSheets(Workspace workspace, Runnable onChange) {
        this.workspace = workspace;
        this.onChange = onChange;
    }

    boolean isSelf(Membership member) {
        SessionApi.Identity me = workspace.rights().identity();
        return !me.owner() && me.user().equals(member.user());
    }

    /** Someone who is {@code known} from another organisation keeps their password. */
    void add(List<Organisation> organisations, List<UserApi.User> known) {
        ComboBox<Organisation> organisation = ComboBoxes.of(
                organisations,
                each -> each.name().equals(each.code()) ? each.code() : each.name() + " (" + each.code() + ")");
        organisation.setMaxWidth(Double.MAX_VALUE);
        var name = new TextField();
        name.setPromptText("A name or an email address");
        var roles = new ToggleGroup();
        var password = new TextField();
        Node passwordField = passwordField(password);
        Supplier<String> typed = () -> name.getText().strip().toLowerCase(Locale.ROOT);
        Supplier<Optional<UserApi.User>> existing = () ->
                known.stream().filter(each -> each.user().equals(typed.get())).findFirst();
        name.textProperty()
                .subscribe(() -> Layouts.show(passwordField, existing.get().isEmpty()));
        var form = new FormSheet(
                workspace,
                "Add a user",
                "Add user",
                Layouts.field("User", name),
                Layouts.field("Organisation", organisation),
                roleField(roles, Role.UPLOADER),
                passwordField);
        form.open(() -> {
            String code = organisation.getValue().code();
            var wanted = new UserApi.NewUser(code, typed.get(), chosen(roles), password.getText());
            Optional<UserApi.User> account = existing.get();
            if (account.filter(found -> found.roles().containsKey(code)).isPresent()) {
                form.refuse(wanted.user() + " already has a role in " + code + ". Change it under Manage.");
                return;
            }
            form.send(
                    () -> account.isPresent()
                            ? workspace
                                    .api()
                                    .call(UserApi.SET_ROLE, new UserApi.Grant(code, wanted.user(), wanted.role()))
                            : workspace.api().call(UserApi.CREATE, wanted),
                    added -> done(added.user() + " is now an " + wanted.role().code() + " in " + code + "."));
        });
    }

    void changeRole(Membership member) {
        var roles = new ToggleGroup();
        var form =
                new FormSheet(workspace, "The role of " + member.key(), "Change role", roleField(roles, member.role()));
        if (isSelf(member)) {
            form.message().show(Tone.WARNING, "This is you. Only another admin or the owner can give your role back.");
        }
        form.open(() -> {
            var grant = new UserApi.Grant(member.organisation(), member.user(), chosen(roles));
            form.send(
                    () -> workspace.api().call(UserApi.SET_ROLE, grant),
                    _ -> done(member.user() + " is now an " + grant.role().code() + " in " + member.organisation()
                            + "."));
        });
    }

    void resetPassword(Membership member) {
        var password = new TextField();
        var form = new FormSheet(
                workspace,
                "Reset the password of " + member.user(),
                "Reset password",
                Labels.paragraph("The old password stops working, and " + member.user() + " is signed out everywhere."),
                passwordField(password));
        form.open(() -> {
            var reset = new UserApi.NewPassword(member.user(), password.getText());
            form.send(
                    () -> workspace.api().call(UserApi.SET_PASSWORD, reset),
                    _ -> done(member.user() + " has a new password."));
        });
    }

    void remove(Membership member) {
        boolean last = member.account().managed() && member.account().roles().size() == 1;
        var request = new UserApi.OfMember(member.organisation(), member.user());
        workspace
                .dialogs()
                .confirmLoss(
                        "Remove " + (isSelf(member) ? "yourself" : member.user()) + " from " + member.organisation()
                                + "?",
                        (last ? "This is their only role, so the account goes too." : "Their other roles stay.")
                                + " What they uploaded, and their entries in the audit log, are kept.",
                        "Remove user",
                        () -> workspace
                                .requests()
                                .action()
                                .run(
                                        () -> workspace.api().call(UserApi.REMOVE, request),
                                        _ -> done(member.user() + " is removed from " + member.organisation() + "."),
                                        why -> workspace.notices().failure("The user was not removed", why)));
    }

    private void done(String news) {
        workspace.notices().success(news);
        onChange.run();
    }

    private static Node roleField(ToggleGroup group, Role first) {
        var choices = new VBox(6);
        for (Role role : Role.values()) {
            var choice = new RadioButton(Membership.title(role));
            choice.setUserData(role);
            choice.setToggleGroup(group);
            choice.setSelected(role == first);
            choice.setAccessibleHelp(Membership.purpose(role));
            Label purpose = Labels.paragraph(Membership.purpose(role), "small-print");
            VBox.setMargin(purpose, new Insets(0, 0, 0, 24));
            choices.getChildren().add(new VBox(1, choice, purpose));
        }
        return Layouts.field("Role", choices);
    }

    private static Role chosen(ToggleGroup roles) {
        return (Role) roles.getSelectedToggle().getUserData();
    }

    /** It shows, because the admin has to hand it over. */
    private static Node passwordField(TextField password) {
        var random = new SecureRandom();
        password.setText(Stream.generate(() -> random.ints(5, 0, LETTERS.length())
                        .mapToObj(at -> LETTERS.substring(at, at + 1))
                        .collect(Collectors.joining()))
                .limit(4)
                .collect(Collectors.joining("-")));
        password.getStyleClass().add("mono");
        password.setAccessibleText("Password");
        HBox.setHgrow(password, Priority.ALWAYS);
        return Layouts.field(
                "Password",
                Layouts.row(password, Buttons.copy("Copy the password", password::getText)),
                "Copy it now and hand it over: it is not shown again. They can change it once signed in.");
    }
}
