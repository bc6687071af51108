package dev.sluice.runtime.auth.user;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.auth.audit.AuditLog;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.AccessControl;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Wires users, sessions and the audit log together, and makes the gate that checks each request. */
public final class UserAccess {
    private final AuditLog audit;
    private final SessionService sessions;
    private final UserService users;

    /** {@code plainHttp} is whether users may come from other machines without TLS. */
    public record SignInPolicy(Predicate<String> isOwnerToken, boolean plainHttp) {
        void requireSecureConnection(Caller.Peer peer) {
            if (peer.insecure() && !plainHttp) {
                throw new ApiException(
                        ErrorCode.FORBIDDEN,
                        "This runtime takes no sign-in over plain HTTP from another machine. Ask its owner to set"
                                + " server.certificateFile, or server.allowPlainHttp if the network is trusted.");
            }
        }
    }

    public UserAccess(MongoDatabase database, Tenants tenants) {
        var accounts = new AccountStore(database, tenants);
        var tokens = new UserTokenStore(database);
        var passwords = new PasswordHasher();
        audit = new AuditLog(database, tenants);
        sessions = new SessionService(
                accounts, tokens, passwords, new SignInThrottle(database, InstantSource.system()), audit);
        users = new UserService(accounts, tokens, passwords, tenants);
        tenants.onOrganisationDeleted(users::removeMembers);
    }

    public void addTo(Routes routes) {
        sessions.addTo(routes);
        users.addTo(routes);
        audit.addTo(routes);
    }

    /** The name of the user with this id, while they have a role in the organisation with this id. */
    public Optional<String> memberName(String organisationId, String userId) {
        return users.accounts().in(List.of(organisationId)).stream()
                .filter(account -> account.userId().equals(userId))
                .map(Account::name)
                .findFirst();
    }

    /** {@code narrowing} cuts a selection down to the failures that the caller may see. */
    public AccessControl gate(SignInPolicy signInPolicy, UnaryOperator<Selection> narrowing) {
        return new PermissionGate(signInPolicy, sessions, audit, narrowing);
    }
}
