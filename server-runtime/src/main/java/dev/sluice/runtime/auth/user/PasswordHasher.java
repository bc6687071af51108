package dev.sluice.runtime.auth.user;

import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Base64;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.jspecify.annotations.Nullable;

/** Argon2id, written in the PHC format, which carries its costs so that a later release can raise them. */
final class PasswordHasher {
    private static final Cost COST = new Cost(19 * 1024, 2, 1);
    private static final Pattern STORED =
            Pattern.compile("\\$argon2id\\$v=19\\$m=(\\d+),t=(\\d+),p=(\\d+)\\$([^$]+)\\$([^$]+)");
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final int LONGEST = 256;
    private static final int FEWEST_KINDS = 5;
    private static final int MOST_WAITING = 32;

    private final SecureRandom random = new SecureRandom();
    private final String nobodys = written(new byte[SALT_BYTES], new byte[HASH_BYTES]);

    /** Half of the cores at most, so that a flood of sign-ins leaves room for events. */
    private final Semaphore hashing =
            new Semaphore(Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4), true);

    private final Semaphore queue = new Semaphore(MOST_WAITING);

    private record Cost(int kibibytes, int passes, int lanes) {}

    /** Refuses a password that is too easily guessed. */
    String hash(String user, String password) {
        long length = password.codePoints().count();
        if (length < UserApi.MIN_PASSWORD_LENGTH || length > LONGEST) {
            throw ApiException.invalid("A password has " + UserApi.MIN_PASSWORD_LENGTH + " to " + LONGEST
                    + " characters. A few unrelated words make a good one.");
        }
        if (password.equalsIgnoreCase(user) || password.codePoints().distinct().count() < FEWEST_KINDS) {
            throw ApiException.invalid(
                    "That password is the user's name, or repeats a few characters. Choose a few unrelated words.");
        }
        var salt = new byte[SALT_BYTES];
        random.nextBytes(salt);
        return queued(() -> written(salt, derive(password, salt, COST, HASH_BYTES)));
    }

    /** Takes as long with nothing {@code stored}, so that the time does not tell which names exist. */
    boolean matches(@Nullable String stored, String password) {
        Matcher parts = STORED.matcher(stored == null ? nobodys : stored);
        if (!parts.matches()) {
            throw new IllegalStateException("A stored password hash is not Argon2id");
        }
        var cost = new Cost(
                Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
        byte[] expected = Base64.getDecoder().decode(parts.group(5));
        byte[] found = derive(password, Base64.getDecoder().decode(parts.group(4)), cost, expected.length);
        return MessageDigest.isEqual(found, expected) && stored != null;
    }

    /** For work that hashes. It is refused at once if too much waits already. */
    <T> T queued(Supplier<T> work) {
        if (!queue.tryAcquire()) {
            throw new ApiException(ErrorCode.SERVICE_ERROR, "Too many sign-ins are waiting. Try again in a moment.");
        }
        try {
            return work.get();
        } finally {
            queue.release();
        }
    }

    private byte[] derive(String password, byte[] salt, Cost cost, int length) {
        hashing.acquireUninterruptibly();
        try {
            var generator = new Argon2BytesGenerator();
            generator.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                    .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                    .withMemoryAsKB(cost.kibibytes())
                    .withIterations(cost.passes())
                    .withParallelism(cost.lanes())
                    .withSalt(salt)
                    .build());
            var hash = new byte[length];
            // Keyboards differ in how they compose an accented letter.
            generator.generateBytes(
                    Normalizer.normalize(password, Normalizer.Form.NFKC).getBytes(StandardCharsets.UTF_8), hash);
            return hash;
        } finally {
            hashing.release();
        }
    }

    private static String written(byte[] salt, byte[] hash) {
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return String.format(
                Locale.ROOT,
                "$argon2id$v=19$m=%d,t=%d,p=%d$%s$%s",
                COST.kibibytes(),
                COST.passes(),
                COST.lanes(),
                base64.encodeToString(salt),
                base64.encodeToString(hash));
    }
}
