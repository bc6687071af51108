package dev.sluice.runtime.auth.user;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.auth.user.Account.Membership;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Creates users and gives them roles, so that no admin gains a way into another organisation by it. */
record UserService(AccountStore accounts, UserTokenStore tokens, PasswordHasher passwords, Tenants tenants) {
    void addTo(Routes routes) {
        routes.serve(UserApi.LIST, query -> list(query.organisation()));
        routes.serve(UserApi.CREATE, this::create);
        routes.serve(UserApi.SET_ROLE, this::grant);
        routes.serve(UserApi.REMOVE, this::remove);
        routes.serve(UserApi.SET_PASSWORD, this::setPassword);
        routes.serve(UserApi.DELETE, request -> delete(managed(visible(request.user()))));
        routes.resolveSubject(request -> accounts.subject(request.user()), UserApi.SET_PASSWORD);
        routes.resolveSubject(request -> accounts.subject(request.user()), UserApi.DELETE);
    }

    /** Takes every role in an organisation that is being deleted, and with a last role the account. */
    void removeMembers(ClientSession session, Tenant organisation) {
        tokens.deleteForUsers(session, accounts.removeMembers(session, organisation));
    }

    private UserApi.Users list(@Nullable String organisation) {
        Caller caller = Caller.current();
        List<Account> found = organisation != null
                ? accounts.in(List.of(tenants.requireOrganisation(organisation).id()))
                : caller.isOwner()
                        ? accounts.all()
                        : accounts.in(caller.organisations(Role.ADMIN).stream()
                                .map(caller.organisationIds()::get)
                                .toList());
        return new UserApi.Users(found.stream().map(this::shown).toList());
    }

    private UserApi.User create(UserApi.NewUser request) {
        Tenant organisation = tenants.requireOrganisation(request.organisation());
        String name = AccountStore.validName(request.user());
        var account = new Account(
                name,
                UUID.randomUUID().toString(),
                Account.Password.of(
                        passwords.hash(name, request.password()),
                        Caller.current().userId()),
                List.of(new Membership(organisation.code(), organisation.id(), request.role())),
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                null,
                0);
        accounts.add(account);
        return shown(account);
    }

    private UserApi.User grant(UserApi.Grant request) {
        Tenant organisation = tenants.requireOrganisation(request.organisation());
        Account account = visible(request.user());
        List<Membership> held = elsewhere(account, organisation);
        if (held.size() == account.memberships().size()) {
            requireMayJoin(managed(account), organisation);
        }
        held.add(new Membership(organisation.code(), organisation.id(), request.role()));
        return shown(accounts.replace(account, account.with(held)));
    }

    /** Whoever chose the password could sign in with it, and would gain the new role too. */
    private static void requireMayJoin(Account account, Tenant organisation) {
        String knownTo = account.password().knownTo();
        if (knownTo != null && !knownTo.equals(Caller.current().userId())) {
            throw ApiException.conflict("An admin chose the password of " + account.name() + ", or an earlier one, and"
                    + " could enter " + organisation.code() + " as them. First set a new one yourself, and give it to "
                    + account.name() + ".");
        }
    }

    private None remove(UserApi.OfMember request) {
        Tenant organisation = tenants.requireOrganisation(request.organisation());
        Account account = visible(request.user());
        Account left = account.with(elsewhere(account, organisation));
        if (left.memberships().size() == account.memberships().size()) {
            throw ApiException.notFound(account.name() + " has no role in " + organisation.code() + ".");
        }
        if (accounts.memberships(left).isEmpty() && accounts.isManagedBy(Caller.current(), account)) {
            return delete(account);
        }
        accounts.replace(account, left);
        return new None();
    }

    private None setPassword(UserApi.NewPassword request) {
        Account account = managed(visible(request.user()));
        String setter = Caller.current().userId();
        if (account.userId().equals(setter)) {
            throw ApiException.invalid("To change your own password, give the current one: sluice user password");
        }
        accounts.replace(
                account, account.with(Account.Password.of(passwords.hash(account.name(), request.password()), setter)));
        tokens.deleteForPassword(account);
        return new None();
    }

    private None delete(Account account) {
        accounts.delete(account);
        tokens.deleteForPassword(account);
        return new None();
    }

    private Account visible(String name) {
        boolean owner = Caller.current().isOwner();
        return accounts.find(name)
                .filter(account -> owner || !roles(account).isEmpty())
                .orElseThrow(() -> ApiException.notFound(
                        owner
                                ? "There is no user of that name. See: sluice user list"
                                : "You manage no user of that name. Create one, or ask the runtime's owner to give"
                                        + " another organisation's user a role in yours."));
    }

    private Account managed(Account account) {
        if (!accounts.isManagedBy(Caller.current(), account)) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    account.name() + " also has a role where you are not an admin, so you can change only their role"
                            + " in your own organisation. Ask the runtime's owner.");
        }
        return account;
    }

    private UserApi.User shown(Account account) {
        return new UserApi.User(
                account.name(),
                roles(account),
                accounts.isManagedBy(Caller.current(), account),
                account.createdAt(),
                account.signedInAt());
    }

    private Map<String, Role> roles(Account account) {
        Map<String, Role> roles = new TreeMap<>();
        accounts.memberships(account).stream()
                .filter(held -> Caller.current().is(Role.ADMIN, held.organisation()))
                .forEach(held -> roles.put(held.organisation(), held.role()));
        return roles;
    }

    private static List<Membership> elsewhere(Account account, Tenant organisation) {
        List<Membership> others = new ArrayList<>(account.memberships());
        others.removeIf(held -> held.organisationId().equals(organisation.id()));
        return others;
    }
}
