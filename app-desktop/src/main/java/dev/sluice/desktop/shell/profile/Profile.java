package dev.sluice.desktop.shell.profile;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi.Identity;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One user's saved connection to one remote runtime. It never holds a password.
 *
 * @param authority the PEM text of the certificates that the user chose to trust; null for those that Java trusts
 * @param roles as last seen, so that the right screens show before the runtime answers
 * @param token null while signed out
 * @param staySignedIn whether the token is kept on disk
 */
public record Profile(
        String id,
        String name,
        String url,
        String user,
        @Nullable String authority,
        Map<String, Role> roles,
        @Nullable String token,
        boolean staySignedIn) {

    public Identity identity() {
        return new Identity(user, false, roles, null);
    }

    Profile withToken(@Nullable String next) {
        return new Profile(id, name, url, user, authority, roles, next, staySignedIn);
    }

    Profile withRoles(Map<String, Role> next) {
        return new Profile(id, name, url, user, authority, next, token, staySignedIn);
    }

    @Override
    public String toString() {
        return user + " at " + url;
    }
}
