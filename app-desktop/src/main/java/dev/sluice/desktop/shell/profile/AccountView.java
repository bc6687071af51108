package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.SessionApi;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What the user can do about the profile that the console is on. Use it on the UI thread. */
public final class AccountView {
    private static final Duration SIGN_OUT_PATIENCE = Duration.ofSeconds(5);

    private final Workspace shell;
    private final ProfileStore profiles;
    private final ProfileSession session;
    private final RuntimeSwitcher moves;
    private final Runnable onChange;
    private final boolean entered;
    private @Nullable Sheet asking;
    private boolean signingOut;

    /** Going to another runtime, or afresh to this one, leaves nothing of this one's screens. */
    public interface RuntimeSwitcher {
        /** Runs {@code then} unless that would interrupt something, and the user says no. */
        void beforeLeaving(Runnable then);

        /** Null is the runtime that the console was opened for. */
        void open(@Nullable Profile profile);
    }

    /** {@code onChange} hears when the sign-in ends or is renewed. */
    public AccountView(
            Workspace shell, ProfileStore profiles, ProfileSession session, RuntimeSwitcher moves, Runnable onChange) {
        this.shell = shell;
        this.profiles = profiles;
        this.session = session;
        this.moves = moves;
        this.onChange = onChange;
        entered = session.isSignedIn();
        Consumer<Boolean> ended = shell.requests().background().latestOnUiThread(_ -> {
            if (!signingOut) {
                onChange.run();
                signIn();
            }
        });
        session.onEnd(() -> ended.accept(true));
    }

    public static void connect(Workspace shell, ProfileStore profiles, RuntimeSwitcher moves) {
        moves.beforeLeaving(() -> SignInSheet.forNew(shell, profiles, moves::open));
    }

    /** Stands in for the screens of someone who was not signed in to begin with. */
    public Optional<Node> door() {
        if (entered) {
            return Optional.empty();
        }
        Profile profile = session.profile();
        return Optional.of(new Placeholder(
                Feather.LOCK,
                "You are signed out of " + profile.name(),
                profile.toString(),
                Buttons.primary("Sign in…", this::signIn)));
    }

    /** Whether the sign-in ended under open screens. */
    public boolean hasLapsed() {
        return entered && !session.isSignedIn();
    }

    public void signIn() {
        if (asking == null) {
            Profile profile = session.profile();
            String why = entered
                    ? "The sign-in of " + profile.user()
                            + " has expired or was revoked. Your edits and uploads are kept."
                    : "As " + profile + ".";
            asking = SignInSheet.again(shell, profiles, profile, why, this::signedIn);
            asking.whenClosed(() -> asking = null);
        }
    }

    public List<MenuItem> actions() {
        List<MenuItem> items = new ArrayList<>();
        if (session.isSignedIn()) {
            items.add(Menus.item("Change my password…", () -> PasswordSheet.open(shell)));
            items.add(Menus.item(
                    "Sign out", () -> moves.beforeLeaving(() -> signOut(() -> moves.open(session.profile())))));
        } else {
            items.add(Menus.item("Sign in…", this::signIn));
        }
        items.add(Menus.item(
                "Edit this connection…",
                () -> moves.beforeLeaving(() -> SignInSheet.toEdit(shell, profiles, session.profile(), moves::open))));
        items.add(Menus.item("Forget this connection…", this::askToForget));
        return items;
    }

    private void signedIn(Profile next) {
        if (entered && next.id().equals(session.profile().id())) {
            session.change(next);
            onChange.run();
        } else {
            moves.open(next);
        }
    }

    /** The token is forgotten here even if the runtime cannot be told, and then the user is. */
    private void signOut(Runnable then) {
        Profile leaving = session.profile();
        String token = leaving.token();
        if (token == null) {
            then.run();
            return;
        }
        Loader<Endpoint.None> revoking =
                shell.requests().<Endpoint.None>loader().withTimeout(SIGN_OUT_PATIENCE);
        Runnable forget = () -> {
            session.change(leaving.withToken(null));
            then.run();
        };
        revoking.onValue(_ -> forget.run()).error().addListener((_, _, why) -> {
            if (why != null) {
                shell.requests().release(revoking);
                signingOut = false;
                if (!session.isSignedIn()) {
                    then.run();
                    return;
                }
                shell.dialogs()
                        .confirmLoss(
                                "Sign out on this computer only?",
                                "The runtime could not be told, so the token works until it expires or an admin revokes it. "
                                        + why.message(),
                                "Sign out anyway",
                                forget);
            }
        });
        signingOut = true;
        revoking.load(() -> shell.api().call(SessionApi.SIGN_OUT));
    }

    private void askToForget() {
        Profile profile = session.profile();
        shell.dialogs()
                .confirmLoss(
                        "Forget " + profile.name() + "?",
                        "You are signed out, and its unpublished drafts and unfinished uploads on this computer are"
                                + " deleted. Nothing changes in the runtime.",
                        "Forget it",
                        () -> signOut(() -> {
                            try {
                                profiles.remove(profile);
                                moves.open(null);
                            } catch (IOException e) {
                                shell.notices().failure("The connection was not forgotten", TaskError.of(e));
                            }
                        }));
    }
}
