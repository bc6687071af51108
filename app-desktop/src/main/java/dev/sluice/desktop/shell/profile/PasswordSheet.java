package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.FormSheet;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.UserApi;
import javafx.scene.control.PasswordField;

/** Changes the password of whoever is signed in. */
final class PasswordSheet {
    private PasswordSheet() {}

    static void open(Workspace workspace) {
        var current = new PasswordField();
        var wanted = new PasswordField();
        var again = new PasswordField();
        var form = new FormSheet(
                workspace,
                "Change your password",
                "Change password",
                Layouts.field("Current password", current),
                Layouts.field(
                        "New password",
                        wanted,
                        "At least " + UserApi.MIN_PASSWORD_LENGTH
                                + " characters. You are signed out everywhere but here."),
                Layouts.field("New password, again", again));
        form.open(() -> {
            var change = new SessionApi.PasswordChange(current.getText(), wanted.getText());
            if (change.password().equals(again.getText())) {
                form.send(
                        () -> workspace.api().call(SessionApi.CHANGE_PASSWORD, change),
                        _ -> workspace.notices().success("Your password is changed."));
            } else {
                form.refuse("The new password is not the same in both boxes. Type it again.");
            }
        });
    }
}
