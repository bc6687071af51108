package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.SessionApi;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** The sign-in of the profile that the console is on, and what the user can do about it. */
public final class AccountViewModel {
    private static final Duration SIGN_OUT_TIMEOUT = Duration.ofSeconds(5);

    public final ProfileSession session;
    public final BooleanProperty signedIn;
    /** The view sets this to false when its dialog closes. */
    final BooleanProperty askingForPassword = new SimpleBooleanProperty();

    private final Workspace workspace;
    private final ProfileStore profiles;
    private final RuntimeSwitcher switcher;
    private final boolean signedInAtStart;
    private boolean signingOut;

    public AccountViewModel(
            Workspace workspace, ProfileStore profiles, ProfileSession session, RuntimeSwitcher switcher) {
        this.workspace = workspace;
        this.profiles = profiles;
        this.session = session;
        this.switcher = switcher;
        signedInAtStart = session.isSignedIn();
        signedIn = new SimpleBooleanProperty(signedInAtStart);
        Consumer<Boolean> ended = workspace.background().latestOnUiThread(_ -> {
            if (!signingOut) {
                signedIn.set(session.isSignedIn());
                signIn();
            }
        });
        session.onEnd(() -> ended.accept(true));
    }

    /** If false, the screens were never shown, and a page that offers a sign-in covers them. */
    public boolean wasSignedInAtStart() {
        return signedInAtStart;
    }

    public void signIn() {
        askingForPassword.set(true);
    }

    String signInReason() {
        Profile profile = session.profile();
        return signedInAtStart
                ? "The sign-in of " + profile.user() + " has expired or was revoked. Your edits and uploads are kept."
                : "As " + profile + ".";
    }

    void signedInAs(Profile next) {
        if (signedInAtStart && next.id().equals(session.profile().id())) {
            session.change(next);
            signedIn.set(true);
        } else {
            switcher.open(next);
        }
    }

    void changePassword(Submission form, String current, String wanted, String repeated) {
        if (wanted.equals(repeated)) {
            form.send(
                    workspace.request(SessionApi.CHANGE_PASSWORD, new SessionApi.PasswordChange(current, wanted)),
                    _ -> workspace.notices().success("Your password is changed."));
        } else {
            form.refuse("The new password is not the same in both boxes. Type it again.");
        }
    }

    void signOut() {
        switcher.beforeLeaving(() -> revokeToken(() -> switcher.open(session.profile())));
    }

    void forgetConnection() {
        Profile profile = session.profile();
        workspace
                .dialogs()
                .confirmLoss(
                        "Forget " + profile.name() + "?",
                        "You are signed out, and its unpublished drafts and unfinished uploads on this computer are"
                                + " deleted. Nothing changes in the runtime.",
                        "Forget it",
                        () -> revokeToken(() -> remove(profile)));
    }

    private void remove(Profile profile) {
        try {
            profiles.remove(profile);
            switcher.open(null);
        } catch (IOException e) {
            workspace.notices().failure("The connection was not forgotten", TaskError.of(e));
        }
    }

    /** If the runtime cannot be told, the user is asked whether to forget the token on this computer only. */
    private void revokeToken(Runnable then) {
        Profile profile = session.profile();
        if (profile.token() == null) {
            then.run();
            return;
        }
        Loader<Endpoint.None> revocation = workspace.<Endpoint.None>loader().withTimeout(SIGN_OUT_TIMEOUT);
        Runnable forgetToken = () -> {
            session.change(profile.withToken(null));
            then.run();
        };
        revocation.onValue(_ -> forgetToken.run()).onError(error -> {
            revocation.release();
            signingOut = false;
            if (session.isSignedIn()) {
                confirmLocalSignOut(error, forgetToken);
            } else {
                then.run();
            }
        });
        signingOut = true;
        revocation.load(workspace.request(SessionApi.SIGN_OUT));
    }

    private void confirmLocalSignOut(TaskError error, Runnable ifAgreed) {
        String risk = "The runtime could not be told, so the token works until it expires or an admin revokes it. ";
        workspace
                .dialogs()
                .confirmLoss("Sign out on this computer only?", risk + error.message(), "Sign out anyway", ifAgreed);
    }
}
