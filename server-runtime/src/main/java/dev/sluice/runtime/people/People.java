package dev.sluice.runtime.people;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.audit.AuditLog;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Gate;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.tenant.Tenants;
import java.time.InstantSource;
import java.util.function.UnaryOperator;

/** The feature, put together. */
public final class People {
    private final AuditLog audit;
    private final Sessions sessions;
    private final Users users;

    /** {@code plainHttp} is whether users may come from other machines without TLS. */
    public record Door(BearerToken ownerToken, boolean plainHttp) {
        void requirePrivacy(Caller.Peer peer) {
            if (peer.overheard() && !plainHttp) {
                throw new ApiException(
                        ErrorCode.FORBIDDEN,
                        "This runtime takes no sign-in over plain HTTP from another machine. Ask its owner to set"
                                + " server.certificateFile, or server.allowPlainHttp if the network is trusted.");
            }
        }
    }

    public People(MongoDatabase database, Tenants tenants) {
        var accounts = new Accounts(database, tenants);
        var tokens = new Tokens(database);
        var passwords = new Passwords();
        audit = new AuditLog(database, tenants);
        sessions = new Sessions(accounts, tokens, passwords, new Slowdown(database, InstantSource.system()), audit);
        users = new Users(accounts, tokens, passwords, tenants);
        tenants.onDeletion(users::dismissAll);
    }

    public void addTo(Routes routes) {
        sessions.addTo(routes);
        users.addTo(routes);
        audit.addTo(routes);
    }

    /** {@code narrowing} cuts a selection down to the failures that the caller may see. */
    public Gate gate(Door door, UnaryOperator<Selection> narrowing) {
        return new Guard(door, sessions, audit, narrowing);
    }
}
