package dev.sluice.domain.api;

import dev.sluice.domain.api.Endpoint.None;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Signing in and out, and tokens. */
public final class SessionApi {
    public static final Endpoint<SignIn, SignedIn> SIGN_IN = Endpoint.post(
            "/tokens", "Sign in with a password; only this reply shows the token", SignIn.class, SignedIn.class);
    public static final Endpoint<None, Identity> ME =
            Endpoint.get("/me", "Show who the caller is, and their roles", None.class, Identity.class);
    public static final Endpoint<None, None> SIGN_OUT =
            Endpoint.delete("/me/token", "Revoke the token of this request", None.class, None.class);
    public static final Endpoint<PasswordChange, None> CHANGE_PASSWORD = Endpoint.put(
            "/me/password",
            "Change the caller's password, and revoke their other tokens",
            PasswordChange.class,
            None.class);
    public static final Endpoint<OfHolder, Tokens> TOKENS =
            Endpoint.get("/tokens", "List a user's working tokens, newest first", OfHolder.class, Tokens.class);
    public static final Endpoint<OfToken, TokenInfo> REVOKE =
            Endpoint.delete("/tokens/{id}", "Revoke a token", OfToken.class, TokenInfo.class);

    public static final Endpoint<None, NewOwnerToken> REPLACE_OWNER_TOKEN = Endpoint.post(
            "/owner-token",
            "Replace the owner's token; the old one stops working at once",
            None.class,
            NewOwnerToken.class);

    public static final int DEFAULT_DAYS = 7;
    public static final int MAX_DAYS = 365;

    private SessionApi() {}

    /**
     * A request for a token.
     *
     * @param label what the token is for, to tell it from others
     * @param days how long it works: {@link #DEFAULT_DAYS} unless given
     */
    public record SignIn(
            String user,
            String password,
            @Nullable String label,
            @Nullable Integer days) {
        @Override
        public String toString() {
            return "a sign-in";
        }
    }

    public record SignedIn(String token, TokenInfo info, Identity identity) {
        @Override
        public String toString() {
            return info.toString();
        }
    }

    /**
     * Who is calling.
     *
     * @param owner whether they hold the runtime's own token, which may do everything and has no roles
     * @param roles by organisation code
     * @param expiresAt when the token stops working; null for the owner's
     */
    public record Identity(
            String user,
            boolean owner,
            Map<String, Role> roles,
            @Nullable Instant expiresAt) {
        /** Whether they have this role, or a greater one, in the organisation. */
        public boolean is(Role role, String organisation) {
            Role held = roles.get(organisation);
            return owner || (held != null && held.covers(role));
        }
    }

    public record PasswordChange(String current, String password) {
        @Override
        public String toString() {
            return "a change of password";
        }
    }

    /** With no {@code user}, the caller's own; for the owner, everyone's. */
    public record OfHolder(@Nullable String user) {}

    public record OfToken(String id) {}

    public record NewOwnerToken(String adminToken) {
        @Override
        public String toString() {
            return "the owner's token";
        }
    }

    /** {@code current} marks the token that the request itself came with. */
    public record TokenInfo(
            String id, String user, @Nullable String label, Instant createdAt, Instant expiresAt, boolean current) {}

    public record Tokens(List<TokenInfo> tokens) {}
}
