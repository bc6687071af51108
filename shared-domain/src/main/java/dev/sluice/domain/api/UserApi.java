package dev.sluice.domain.api;

import dev.sluice.domain.api.Endpoint.None;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Users and their roles. An organisation's admin gives and takes roles there. The account itself (its password, its
 * tokens, which organisations it joins) is managed by the owner, or by someone who is admin wherever it has a role.
 */
public final class UserApi {
    public static final Endpoint<Query, Users> LIST = Endpoint.get(
            "/users", "List the users of the organisations that the caller manages", Query.class, Users.class);
    public static final Endpoint<NewUser, User> CREATE = Endpoint.post(
            "/organisations/{organisation}/users", "Create a user with a role", NewUser.class, User.class);
    public static final Endpoint<Grant, User> SET_ROLE = Endpoint.put(
            "/organisations/{organisation}/users/{user}",
            "Set a user's role in an organisation",
            Grant.class,
            User.class);
    public static final Endpoint<OfMember, None> REMOVE = Endpoint.delete(
            "/organisations/{organisation}/users/{user}",
            "Take a user's role away; the account goes with its last role",
            OfMember.class,
            None.class);
    public static final Endpoint<NewPassword, None> SET_PASSWORD = Endpoint.put(
            "/users/{user}/password", "Set a user's password, and revoke their tokens", NewPassword.class, None.class);
    public static final Endpoint<OfUser, None> DELETE =
            Endpoint.delete("/users/{user}", "Delete a user with their roles and tokens", OfUser.class, None.class);

    public static final int MIN_PASSWORD_LENGTH = 12;

    private UserApi() {}

    public record Query(@Nullable String organisation) {}

    /**
     * One account.
     *
     * @param roles by organisation code, for the organisations that the caller manages
     * @param managed whether the caller may set its password, revoke its tokens and delete it
     */
    public record User(
            String user,
            Map<String, Role> roles,
            boolean managed,
            Instant createdAt,
            @Nullable Instant signedInAt) {}

    /** In the order of their names. */
    public record Users(List<User> users) {}

    /** {@code user} is 1 to 64 letters, digits or any of {@code . _ - + @}, and is kept in lower case. */
    public record NewUser(String organisation, String user, Role role, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    public record Grant(String organisation, String user, Role role) {}

    public record OfMember(String organisation, String user) {}

    public record OfUser(String user) {}

    public record NewPassword(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }
}
