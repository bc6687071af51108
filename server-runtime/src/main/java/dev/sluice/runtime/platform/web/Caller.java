package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi.Identity;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who a request to the admin API comes from.
 *
 * @param userId unlike a name, never given to another; null for the owner and for someone who is only signing in
 * @param organisationIds by code, for each organisation in which they have a role
 */
public record Caller(
        Identity identity,
        @Nullable String userId,
        @Nullable String tokenId,
        Map<String, String> organisationIds,
        Peer peer) {
    public static final String OWNER = "owner";

    private static final ScopedValue<Caller> CURRENT = ScopedValue.newInstance();

    /** {@code insecure} is true if the request came from another machine without TLS. */
    public record Peer(String address, boolean insecure) {}

    /** Throws outside the handler of a typed route, so that a mistake cannot grant access. */
    public static Caller current() {
        return CURRENT.get();
    }

    public static Caller owner(Peer peer) {
        return new Caller(new Identity(OWNER, true, Map.of(), null), null, null, Map.of(), peer);
    }

    public static Caller anonymous(Peer peer) {
        return new Caller(new Identity("", false, Map.of(), null), null, null, Map.of(), peer);
    }

    public <T> T runAs(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    public String name() {
        return identity.user();
    }

    /** The name that is recorded on their changes. For the owner, it is the system account that runs Sluice. */
    public String author() {
        return isOwner() ? System.getProperty("user.name") : name();
    }

    public boolean isOwner() {
        return identity.owner();
    }

    public boolean is(Role role, String organisation) {
        return identity.is(role, organisation);
    }

    /** Whether they may see all of the organisation's work, and not only their own. */
    public boolean canInspect(String organisation) {
        return is(Role.ANALYST, organisation);
    }

    /** The codes of the organisations in which they have this role or a greater one. None for the owner. */
    public List<String> organisations(Role role) {
        return identity.roles().keySet().stream()
                .filter(organisation -> is(role, organisation))
                .toList();
    }
}
