package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.Endpoint;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Authenticates and authorizes every request to a typed route. It refuses with an {@code ApiException}. Thread-safe.
 */
public interface AccessControl {
    /** Empty if the token is wrong, revoked or expired. */
    Optional<Caller> identify(String token, Caller.Peer peer);

    /** Gives the request, or a narrower one, to the handler if the {@linkplain Caller#current caller} may make it. */
    <Q, T> T authorize(
            Endpoint<Q, ?> endpoint, Supplier<Q> request, Function<Q, RequestSubject> about, Function<Q, T> handler);
}
