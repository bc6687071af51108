package dev.sluice.runtime.auth.user;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.auth.user.Account.Membership;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bson.conversions.Bson;

/** Keeps users. Nothing is cached, so every process sees a change with its next request. */
final class AccountStore {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9._+@-]{0,63}");
    private static final String ORGANISATION_ID = "memberships.organisationId";

    private final MongoCollection<Account> accounts;
    private final Tenants tenants;

    AccountStore(MongoDatabase database, Tenants tenants) {
        this.accounts = database.getCollection("users", Account.class);
        this.tenants = tenants;
        accounts.createIndex(Indexes.ascending(ORGANISATION_ID));
    }

    static String normalise(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    static String validName(String given) {
        String name = normalise(given);
        if (!NAME.matcher(name).matches()) {
            throw ApiException.invalid(
                    "A user's name is 1 to 64 letters, digits or any of . _ - + @ and starts with a letter or digit.");
        }
        if (name.equals(Caller.OWNER)) {
            throw ApiException.invalid("The name owner stands for the runtime's own token. Choose another.");
        }
        return name;
    }

    /** The name may be any text. */
    Optional<Account> find(String name) {
        String id = normalise(name);
        return NAME.matcher(id).matches()
                ? Optional.ofNullable(accounts.find(eq(id)).first())
                : Optional.empty();
    }

    List<Account> all() {
        return sorted(Filters.empty());
    }

    List<Account> in(Collection<String> organisationIds) {
        return sorted(Filters.in(ORGANISATION_ID, organisationIds));
    }

    /** Those in organisations that still exist. */
    List<Membership> memberships(Account account) {
        return account.memberships().stream()
                .filter(held -> tenants.organisation(held.organisation())
                        .filter(organisation -> organisation.id().equals(held.organisationId()))
                        .isPresent())
                .toList();
    }

    /** Whether the caller could gain nothing by becoming this user. */
    boolean isManagedBy(Caller caller, Account account) {
        // Judged by what is stored: an organisation that this process has not heard of yet must still count.
        return caller.isOwner()
                || (!memberships(account).isEmpty()
                        && account.memberships().stream()
                                .allMatch(held -> caller.is(Role.ADMIN, held.organisation())
                                        || tenants.organisations().stream()
                                                .noneMatch(it -> it.id().equals(held.organisationId()))));
    }

    RequestSubject subject(Account account) {
        return new RequestSubject(
                memberships(account).stream().map(Membership::organisation).toList(), account.name(), true);
    }

    RequestSubject subject(String name) {
        return find(name).map(this::subject).orElse(RequestSubject.UNKNOWN);
    }

    void add(Account account) {
        try {
            accounts.insertOne(account);
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() == ErrorCategory.DUPLICATE_KEY) {
                throw ApiException.conflict("The name " + account.name()
                        + " is taken. Choose another, or if it is the same person, give that user a role.");
            }
            throw e;
        }
    }

    Account replace(Account before, Account after) {
        requireOne(accounts.replaceOne(unchanged(before), after).getMatchedCount(), before);
        return after;
    }

    void delete(Account account) {
        requireOne(accounts.deleteOne(unchanged(account)).getDeletedCount(), account);
    }

    /** Gives the names of those who had no other role, and are deleted. */
    List<String> removeMembers(ClientSession session, Tenant organisation) {
        Bson members = eq(ORGANISATION_ID, organisation.id());
        List<String> leaving = accounts.find(session, and(members, Filters.size("memberships", 1)))
                .map(Account::name)
                .into(new ArrayList<>());
        accounts.deleteMany(session, Filters.in("_id", leaving));
        accounts.updateMany(
                session,
                members,
                Updates.combine(
                        Updates.pull("memberships", eq("organisationId", organisation.id())),
                        Updates.inc("revision", 1L)));
        return leaving;
    }

    void recordSignIn(Account account, Instant now) {
        accounts.updateOne(eq(account.name()), Updates.set("signedInAt", now));
    }

    private List<Account> sorted(Bson filter) {
        return accounts.find(filter).sort(Sorts.ascending("_id")).into(new ArrayList<>());
    }

    private static Bson unchanged(Account account) {
        return and(eq(account.name()), eq("userId", account.userId()), eq("revision", account.revision()));
    }

    private static void requireOne(long changed, Account account) {
        if (changed == 0) {
            throw ApiException.conflict("Someone has just changed " + account.name() + ". Look again, and repeat it.");
        }
    }
}
