package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.domain.api.UserApi;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.PasswordField;
import org.kordamp.ikonli.feather.Feather;

/** The menu items, dialogs and signed-out page of an {@link AccountViewModel}. */
public final class AccountView {
    private final AccountViewModel model;
    private final Workspace workspace;
    private final ProfileStore profiles;
    private final RuntimeSwitcher switcher;

    public AccountView(AccountViewModel model, Workspace workspace, ProfileStore profiles, RuntimeSwitcher switcher) {
        this.model = model;
        this.workspace = workspace;
        this.profiles = profiles;
        this.switcher = switcher;
        model.askingForPassword.addListener((_, _, asking) -> {
            if (asking) {
                askForPassword();
            }
        });
    }

    public static void connect(Workspace workspace, ProfileStore profiles, RuntimeSwitcher switcher) {
        switcher.beforeLeaving(() -> new SignInSheet(
                        new SignInViewModel(workspace, profiles, null, switcher::open), workspace.dialogs())
                .openInFull("Connect to a remote runtime"));
    }

    public Node signedOutPage() {
        return new Placeholder(
                Feather.LOCK,
                "You are signed out of " + profile().name(),
                profile().toString(),
                Buttons.primary("Sign in…", model::signIn));
    }

    public List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>();
        if (model.session.isSignedIn()) {
            items.add(Menus.item("Change my password…", this::changePassword));
            items.add(Menus.item("Sign out", model::signOut));
        } else {
            items.add(Menus.item("Sign in…", model::signIn));
        }
        items.add(Menus.item("Edit this connection…", () -> switcher.beforeLeaving(this::editConnection)));
        items.add(Menus.item("Forget this connection…", model::forgetConnection));
        return items;
    }

    private void askForPassword() {
        signInSheet(model::signedInAs)
                .openForPassword("Sign in to " + profile().name(), model.signInReason())
                .whenClosed(() -> model.askingForPassword.set(false));
    }

    private void editConnection() {
        signInSheet(switcher::open).openInFull("Edit the connection");
    }

    private SignInSheet signInSheet(Consumer<Profile> onSignedIn) {
        return new SignInSheet(new SignInViewModel(workspace, profiles, profile(), onSignedIn), workspace.dialogs());
    }

    private void changePassword() {
        var current = new PasswordField();
        var wanted = new PasswordField();
        var repeated = new PasswordField();
        var form = new Submission(workspace);
        String help =
                "At least " + UserApi.MIN_PASSWORD_LENGTH + " characters. You are signed out everywhere but here.";
        workspace
                .dialogs()
                .openForm(
                        form,
                        "Change your password",
                        "Change password",
                        () -> model.changePassword(form, current.getText(), wanted.getText(), repeated.getText()),
                        Layouts.field("Current password", current),
                        Layouts.field("New password", wanted, help),
                        Layouts.field("New password, again", repeated));
    }

    private Profile profile() {
        return model.session.profile();
    }
}
