package dev.sluice.desktop.shell.profile;

import dev.sluice.domain.api.SessionApi.Identity;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.client.UnreachableException;
import dev.sluice.domain.home.RuntimeAddress;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Optional;

/** The profile that the console is on, whose token may end and be replaced while the screens stay. Thread-safe. */
public final class ProfileSession {
    private static final System.Logger LOG = System.getLogger(ProfileSession.class.getName());

    private final ProfileStore profiles;
    private Profile profile;
    private Runnable onEnd = () -> {};

    public ProfileSession(ProfileStore profiles, Profile profile) {
        this.profiles = profiles;
        this.profile = profile;
    }

    public synchronized Profile profile() {
        return profile;
    }

    public boolean isSignedIn() {
        return profile().token() != null;
    }

    /** Without a token the runtime counts as unreachable, so lists and uploads retry until the user signs in. */
    public synchronized RuntimeAddress address() {
        String token = profile.token();
        if (token == null) {
            throw ended();
        }
        return profiles.address(profile, token);
    }

    /** Records that the runtime refused this token, which may have been replaced since. Returns the exception to throw. */
    public synchronized ApiException tokenRefused(String token) {
        if (token.equals(profile.token())) {
            // Signing in to this profile anew revokes this token, and has saved the one that takes its place.
            Optional<Profile> renewed =
                    profiles.read(profile.id()).filter(saved -> saved.token() != null && !token.equals(saved.token()));
            if (renewed.isPresent()) {
                profile = renewed.get();
            } else {
                change(profile.withToken(null));
                onEnd.run();
            }
        }
        return ended();
    }

    /** Called when the user acts. If they have put off signing in, they are asked again. */
    public synchronized void promptIfSignedOut() {
        if (profile.token() == null) {
            onEnd.run();
        }
    }

    public synchronized void updateRoles(Identity identity) {
        if (!identity.roles().equals(profile.roles())) {
            change(profile.withRoles(identity.roles()));
        }
    }

    /** The listener runs on whichever thread met the refusal. */
    synchronized void onEnd(Runnable listener) {
        onEnd = listener;
    }

    synchronized void change(Profile next) {
        profile = next;
        try {
            profiles.save(next);
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Could not save the profile of " + next, e);
        }
    }

    private static ApiException ended() {
        return new UnreachableException("Your sign-in has ended. Sign in again, and then try once more.");
    }
}
