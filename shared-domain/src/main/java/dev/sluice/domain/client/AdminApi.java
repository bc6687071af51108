package dev.sluice.domain.client;

import dev.sluice.domain.api.Endpoint;
import java.io.InputStream;

/**
 * Calls the admin API. Thread-safe. Calls block and are never retried; interrupt the thread to cancel one, which then
 * throws a {@code CancellationException}. A refusal is an {@code ApiException}, and no answer an {@link
 * UnreachableException}.
 */
public interface AdminApi {
    <Q, R> R call(Endpoint<Q, R> endpoint, Q request);

    default <R> R call(Endpoint<Endpoint.None, R> endpoint) {
        return call(endpoint, new Endpoint.None());
    }

    /** Sends {@code length} bytes of {@code body} to a route that takes bytes. The caller closes the stream. */
    <Q, R> R upload(Endpoint<Q, R> endpoint, Q request, InputStream body, long length);

    /** The caller closes the stream. Reading it fails if the runtime breaks off, so a part never passes for the whole. */
    <Q> InputStream download(Endpoint<Q, Endpoint.Bytes> endpoint, Q request);
}
