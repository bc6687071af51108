package dev.sluice.runtime.auth.user;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.platform.secret.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Keeps users' tokens as digests. Nothing is cached, so a revoked one fails its next request in every process. */
public final class UserTokenStore {
    private static final String PREFIX = "sluiceuser_";
    private static final int SECRET_BYTES = 32;
    private static final int ID_BYTES = 6;
    private static final Pattern SHAPE = Pattern.compile(PREFIX + "[0-9a-f]{" + 2 * SECRET_BYTES + "}");
    private static final String EXPIRES_AT = "expiresAt";
    private static final String USER = "user";
    private static final String STAMP = "stamp";

    private final MongoCollection<StoredToken> tokens;

    /** These names are a stored format. {@code stamp} is that of the password that the token was given for. */
    public record StoredToken(
            @BsonId String id,
            String digest,
            String user,
            String stamp,
            @Nullable String label,
            Instant createdAt,
            Instant expiresAt) {}

    record IssuedToken(String token, StoredToken stored) {
        @Override
        public String toString() {
            return stored.id();
        }
    }

    UserTokenStore(MongoDatabase database) {
        tokens = database.getCollection("userTokens", StoredToken.class);
        tokens.createIndex(Indexes.ascending("digest"), new IndexOptions().unique(true));
        tokens.createIndex(Indexes.ascending(USER));
        tokens.createIndex(Indexes.ascending(EXPIRES_AT), new IndexOptions().expireAfter(0L, TimeUnit.SECONDS));
    }

    IssuedToken issue(Account account, @Nullable String label, Duration life) {
        String token = PREFIX + Secrets.randomHex(SECRET_BYTES);
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        var stored = new StoredToken(
                Secrets.randomHex(ID_BYTES),
                Digests.sha256(token),
                account.name(),
                account.password().stamp(),
                label,
                now,
                now.plus(life));
        tokens.insertOne(stored);
        return new IssuedToken(token, stored);
    }

    /** Text that cannot be a token costs no look-up. */
    Optional<StoredToken> find(String token) {
        return SHAPE.matcher(token).matches()
                ? working(eq("digest", Digests.sha256(token))).stream().findFirst()
                : Optional.empty();
    }

    Optional<StoredToken> byId(String id) {
        return working(eq(id)).stream().findFirst();
    }

    /** With no {@code user}, everyone's. */
    List<StoredToken> of(@Nullable String user) {
        return working(user == null ? Filters.empty() : eq(USER, user));
    }

    void revoke(String id) {
        tokens.deleteOne(eq(id));
    }

    /** Lets one token outlive a change of password. */
    void keepAfterPasswordChange(String id, Account changed) {
        tokens.updateOne(eq(id), Updates.set(STAMP, changed.password().stamp()));
    }

    /** Clears away what a new password, or the user's deletion, has already made useless. */
    void deleteForPassword(Account before) {
        tokens.deleteMany(
                and(eq(USER, before.name()), eq(STAMP, before.password().stamp())));
    }

    void deleteForUsers(ClientSession session, List<String> users) {
        tokens.deleteMany(session, Filters.in(USER, users));
    }

    /** MongoDB deletes what has expired only about once a minute. */
    private List<StoredToken> working(Bson filter) {
        return tokens.find(and(filter, Filters.gt(EXPIRES_AT, Instant.now())))
                .sort(Sorts.descending("createdAt"))
                .into(new ArrayList<>());
    }
}
