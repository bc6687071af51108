package dev.sluice.runtime.auth.user;

import dev.sluice.domain.api.AuditApi.Outcome;
import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.SessionApi.Identity;
import dev.sluice.domain.api.SessionApi.TokenInfo;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.runtime.auth.audit.AuditLog;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns a password into a token, and a token into a caller. */
record SessionService(
        AccountStore accounts,
        UserTokenStore tokens,
        PasswordHasher passwords,
        SignInThrottle throttle,
        AuditLog audit) {
    private static final int LONGEST_LABEL = 100;

    void addTo(Routes routes) {
        routes.serve(SessionApi.SIGN_IN, this::signIn);
        routes.serve(SessionApi.ME, _ -> Caller.current().identity());
        routes.serve(SessionApi.SIGN_OUT, none -> {
            tokens.revoke(ownToken());
            return none;
        });
        routes.serve(SessionApi.CHANGE_PASSWORD, this::changePassword);
        routes.serve(SessionApi.TOKENS, request -> list(request.user()));
        routes.serve(SessionApi.REVOKE, request -> revoke(request.id()));
        routes.resolveSubject(_ -> accounts.subject(Caller.current().name()), SessionApi.SIGN_OUT);
        routes.resolveSubject(_ -> accounts.subject(Caller.current().name()), SessionApi.CHANGE_PASSWORD);
        routes.resolveSubject(
                request -> reachable(request.id())
                        .map(token -> accounts.subject(token.user()))
                        .orElse(RequestSubject.UNKNOWN),
                SessionApi.REVOKE);
    }

    Optional<Caller> identify(String token, Caller.Peer peer) {
        return tokens.find(token)
                .flatMap(stored -> accounts.find(stored.user())
                        .filter(account -> account.password().stamp().equals(stored.stamp()))
                        .map(account -> caller(account, stored, peer)));
    }

    private SessionApi.SignedIn signIn(SessionApi.SignIn request) {
        int days = Objects.requireNonNullElse(request.days(), SessionApi.DEFAULT_DAYS);
        if (days < 1 || days > SessionApi.MAX_DAYS) {
            throw ApiException.invalid("A token works for 1 to " + SessionApi.MAX_DAYS + " days.");
        }
        String label = request.label();
        if (label != null && (label.length() > LONGEST_LABEL || label.chars().anyMatch(Character::isISOControl))) {
            throw ApiException.invalid("A label is one line of at most " + LONGEST_LABEL + " characters.");
        }
        Optional<Account> named = accounts.find(request.user());
        boolean right = isRight(request.user(), named, request.password());
        // A name that is nobody's may be a password typed in the wrong place.
        audit.append(
                named.map(Account::name).orElse("(unknown)"),
                Objects.requireNonNull(Permissions.of(SessionApi.SIGN_IN).action()),
                named.map(accounts::subject).orElse(RequestSubject.UNKNOWN),
                right ? Outcome.DONE : Outcome.DENIED,
                new None());
        Account account = named.filter(_ -> right)
                .orElseThrow(() -> new ApiException(ErrorCode.UNAUTHORIZED, "The name or the password is wrong."));
        UserTokenStore.IssuedToken issued = tokens.issue(account, label, Duration.ofDays(days));
        accounts.recordSignIn(account, issued.stored().createdAt());
        Caller caller = caller(account, issued.stored(), Caller.current().peer());
        return new SessionApi.SignedIn(issued.token(), info(issued.stored(), caller), caller.identity());
    }

    private boolean isRight(String name, Optional<Account> account, String password) {
        String user = AccountStore.normalise(name);
        String address = Caller.current().peer().address();
        return passwords.queued(() -> {
            throttle.recordAttempt(user, address);
            boolean right =
                    passwords.matches(account.map(it -> it.password().hash()).orElse(null), password);
            if (right) {
                throttle.reset(user, address);
            }
            return right;
        });
    }

    private None changePassword(SessionApi.PasswordChange request) {
        String token = ownToken();
        String name = Caller.current().name();
        Optional<Account> own = accounts.find(name);
        if (!isRight(name, own, request.current())) {
            throw new ApiException(ErrorCode.FORBIDDEN, "The current password is wrong.");
        }
        if (request.password().equals(request.current())) {
            throw ApiException.invalid("The new password is the current one. Choose another.");
        }
        Account before = own.orElseThrow();
        // The admin who chose the current password may be the one who is changing it.
        var changed = Account.Password.of(
                passwords.hash(name, request.password()), before.password().knownTo());
        Account after = accounts.replace(before, before.with(changed));
        tokens.keepAfterPasswordChange(token, after);
        tokens.deleteForPassword(before);
        return new None();
    }

    private SessionApi.Tokens list(@Nullable String user) {
        Caller caller = Caller.current();
        String holder = user != null ? AccountStore.normalise(user) : caller.isOwner() ? null : caller.name();
        if (holder != null && !reaches(holder)) {
            throw ApiException.notFound("You manage no user of that name. See: sluice user list");
        }
        return new SessionApi.Tokens(
                tokens.of(holder).stream().map(token -> info(token, caller)).toList());
    }

    private TokenInfo revoke(String id) {
        UserTokenStore.StoredToken token = reachable(id)
                .orElseThrow(() -> ApiException.notFound("There is no such token. sluice token list shows their ids."));
        tokens.revoke(token.id());
        return info(token, Caller.current());
    }

    private Optional<UserTokenStore.StoredToken> reachable(String tokenId) {
        return tokens.byId(tokenId).filter(token -> reaches(token.user()));
    }

    private boolean reaches(String holder) {
        Caller caller = Caller.current();
        return accounts.find(holder)
                .filter(account -> account.userId().equals(caller.userId()) || accounts.isManagedBy(caller, account))
                .isPresent();
    }

    private Caller caller(Account account, UserTokenStore.StoredToken token, Caller.Peer peer) {
        Map<String, Role> roles = new TreeMap<>();
        Map<String, String> ids = new HashMap<>();
        for (Account.Membership held : accounts.memberships(account)) {
            roles.put(held.organisation(), held.role());
            ids.put(held.organisation(), held.organisationId());
        }
        return new Caller(
                new Identity(account.name(), false, roles, token.expiresAt()), account.userId(), token.id(), ids, peer);
    }

    private static String ownToken() {
        String id = Caller.current().tokenId();
        if (id == null) {
            throw ApiException.invalid(
                    "The owner's token has no password and no session. It lies in the runtime's home.");
        }
        return id;
    }

    private static TokenInfo info(UserTokenStore.StoredToken token, Caller caller) {
        return new TokenInfo(
                token.id(),
                token.user(),
                token.label(),
                token.createdAt(),
                token.expiresAt(),
                token.id().equals(caller.tokenId()));
    }
}
