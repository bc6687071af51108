package dev.sluice.runtime.auth.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import java.text.Normalizer;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;

/** Hashes passwords with Argon2id. A stored hash names its own costs, so a later release can raise them. */
final class PasswordHasher {
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final int PARALLELISM = 1;
    private static final int MEMORY_KIB = 19 * 1024;
    private static final int ITERATIONS = 2;
    /** Matches no password, and costs as much to check as a real hash. */
    private static final String DUMMY_HASH = "$argon2id$v=19$m=" + MEMORY_KIB + ",t=" + ITERATIONS + ",p=" + PARALLELISM
            + "$" + "A".repeat(22) + "$" + "A".repeat(43);

    private static final int MAX_LENGTH = 256;
    private static final int MIN_DISTINCT_CHARACTERS = 5;
    private static final int MAX_QUEUED = 32;

    private final PasswordEncoder encoder =
            new Argon2PasswordEncoder(SALT_BYTES, HASH_BYTES, PARALLELISM, MEMORY_KIB, ITERATIONS);
    /** Half of the cores at most, so that a flood of sign-ins leaves room for events. */
    private final Semaphore cores =
            new Semaphore(Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4), true);

    private final Semaphore queue = new Semaphore(MAX_QUEUED);

    /** Refuses a password that is too easily guessed. */
    String hash(String user, String password) {
        long length = password.codePoints().count();
        if (length < UserApi.MIN_PASSWORD_LENGTH || length > MAX_LENGTH) {
            throw ApiException.invalid("A password has " + UserApi.MIN_PASSWORD_LENGTH + " to " + MAX_LENGTH
                    + " characters. A few unrelated words make a good one.");
        }
        if (password.equalsIgnoreCase(user) || password.codePoints().distinct().count() < MIN_DISTINCT_CHARACTERS) {
            throw ApiException.invalid(
                    "That password is the user's name, or repeats a few characters. Choose a few unrelated words.");
        }
        return queued(() -> onFreeCore(() -> Objects.requireNonNull(encoder.encode(normalise(password)))));
    }

    /** Takes equally long when nothing is {@code stored}, so that the time does not reveal which users exist. */
    boolean matches(@Nullable String stored, String password) {
        return onFreeCore(() -> encoder.matches(normalise(password), stored == null ? DUMMY_HASH : stored))
                && stored != null;
    }

    /** Runs work that hashes, or refuses it at once if too much such work is waiting. */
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

    private <T> T onFreeCore(Supplier<T> hashing) {
        cores.acquireUninterruptibly();
        try {
            return hashing.get();
        } finally {
            cores.release();
        }
    }

    /**
     * Keyboards differ in how they compose an accented letter. The round trip through UTF-8 replaces an unpaired
     * surrogate, on which the encoder would throw.
     */
    private static String normalise(String password) {
        return new String(Normalizer.normalize(password, Normalizer.Form.NFKC).getBytes(UTF_8), UTF_8);
    }
}
