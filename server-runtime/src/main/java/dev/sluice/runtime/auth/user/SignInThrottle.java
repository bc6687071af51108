package dev.sluice.runtime.auth.user;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.Digests;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import org.bson.codecs.pojo.annotations.BsonId;

/**
 * Makes each further guess at a name's password wait twice as long, whether the name exists or not. A guess is counted
 * in MongoDB before it is checked, so neither several at once nor several processes gain any.
 *
 * <p>One address is slowed early and for long. All addresses together are slowed late and briefly, so that one stranger
 * cannot keep a user out.
 */
public final class SignInThrottle {
    private static final BackoffRule ONE_ADDRESS = new BackoffRule(5, Duration.ofMinutes(15));
    private static final BackoffRule ALL_ADDRESSES = new BackoffRule(50, Duration.ofMinutes(1));
    private static final Duration FIRST_WAIT = Duration.ofSeconds(2);
    private static final int MOST_DOUBLINGS = 20;

    private final MongoCollection<Guesses> guesses;
    private final InstantSource clock;

    /** The id is a digest, as people type their password for their name. */
    public record Guesses(@BsonId String id, int count, Instant notBefore) {}

    private record BackoffRule(int free, Duration longest) {
        Duration after(int count) {
            if (count < free) {
                return Duration.ZERO;
            }
            Duration wait = FIRST_WAIT.multipliedBy(1L << Math.min(count - free, MOST_DOUBLINGS));
            return wait.compareTo(longest) < 0 ? wait : longest;
        }
    }

    SignInThrottle(MongoDatabase database, InstantSource clock) {
        this.guesses = database.getCollection("signInGuesses", Guesses.class);
        this.clock = clock;
        guesses.createIndex(Indexes.ascending("notBefore"), new IndexOptions().expireAfter(1L, TimeUnit.HOURS));
    }

    /** Counts a guess as wrong until {@link #reset} follows. Refuses one that comes too soon. */
    void recordAttempt(String user, String address) {
        count(Digests.sha256(user, address), ONE_ADDRESS);
        count(Digests.sha256(user), ALL_ADDRESSES);
    }

    void reset(String user, String address) {
        guesses.deleteMany(Filters.in("_id", Digests.sha256(user, address), Digests.sha256(user)));
    }

    private void count(String id, BackoffRule rule) {
        while (true) {
            Guesses known = guesses.find(eq(id)).first();
            Instant now = clock.instant();
            int count = known == null ? 0 : known.count();
            if (known != null && count >= rule.free() && now.isBefore(known.notBefore())) {
                long seconds = Duration.between(now, known.notBefore()).toSeconds() + 1;
                throw new ApiException(
                        ErrorCode.TOO_MANY_ATTEMPTS,
                        "Too many wrong passwords were given for this name. Try again in " + seconds
                                + (seconds == 1 ? " second." : " seconds."));
            }
            try {
                guesses.replaceOne(
                        and(eq(id), eq("count", count)),
                        new Guesses(id, count + 1, now.plus(rule.after(count + 1))),
                        new ReplaceOptions().upsert(true));
                return;
            } catch (MongoWriteException e) {
                // A duplicate means that another guess was counted meanwhile.
                if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                    throw e;
                }
            }
        }
    }
}
