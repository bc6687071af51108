package dev.sluice.runtime.auth.user;

import dev.sluice.domain.api.Role;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/**
 * A user as MongoDB holds them. These names are a stored format.
 *
 * @param revision goes up with each change, so that no change rests on roles that are out of date
 */
public record Account(
        @BsonId String name,
        String userId,
        Password password,
        List<Membership> memberships,
        Instant createdAt,
        @Nullable Instant signedInAt,
        long revision) {
    /**
     * The password in force.
     *
     * @param stamp a token works only while it carries this
     * @param knownTo the user id of the admin who set it, or the one from which the user went on; null for the owner
     */
    public record Password(
            String hash, String stamp, @Nullable String knownTo) {
        static Password of(String hash, @Nullable String knownTo) {
            return new Password(hash, UUID.randomUUID().toString(), knownTo);
        }

        @Override
        public String toString() {
            return "a password";
        }
    }

    /** It counts only while the code and the id name the same organisation. */
    public record Membership(String organisation, String organisationId, Role role) {}

    Account with(Password changed) {
        return new Account(name, userId, changed, memberships, createdAt, signedInAt, revision + 1);
    }

    Account with(List<Membership> changed) {
        return new Account(name, userId, password, changed, createdAt, signedInAt, revision + 1);
    }
}
