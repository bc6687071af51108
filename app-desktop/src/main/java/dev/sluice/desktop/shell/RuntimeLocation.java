package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.local.LocalRuntime;
import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.shell.profile.ProfileSession;
import dev.sluice.desktop.shell.profile.ProfileStore;
import dev.sluice.domain.home.RuntimeAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A runtime that the console can connect to.
 *
 * @param url null for the home's runtime
 * @param finder throws an {@code ApiException} while there is no runtime to find
 * @param folder where the console keeps the drafts and uploads that belong to it
 * @param local present if the console can start and stop it
 * @param session present if the console signs in to it
 */
public record RuntimeLocation(
        String name,
        @Nullable String url,
        Supplier<RuntimeAddress> finder,
        Path folder,
        @Nullable LocalRuntime local,
        @Nullable ProfileSession session) {

    public static RuntimeLocation home(Supplier<RuntimeAddress> finder, Path folder, @Nullable LocalRuntime local) {
        return new RuntimeLocation("This computer", null, finder, folder, local, null);
    }

    /** The runtime that SLUICE_URL names. */
    public static RuntimeLocation named(String url, Supplier<RuntimeAddress> finder, Path folder) {
        String address = url.replaceFirst("/+$", "");
        return new RuntimeLocation(address.replaceFirst("^\\w+://", ""), address, finder, folder, null, null);
    }

    static RuntimeLocation of(ProfileStore profiles, Profile profile) {
        var session = new ProfileSession(profiles, profile);
        return new RuntimeLocation(
                profile.name(), profile.url(), session::address, profiles.folder(profile), null, session);
    }

    Optional<Profile> profile() {
        return Optional.ofNullable(session).map(ProfileSession::profile);
    }
}
