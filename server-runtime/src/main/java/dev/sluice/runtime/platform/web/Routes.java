package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.runtime.platform.limits.RequestGuard;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Collects the routes of the features before the server starts. Every typed endpoint is behind {@link AccessControl}.
 * Handlers run on virtual threads, and refuse by throwing an {@code ApiException} or a validation exception.
 */
public final class Routes {
    private final List<TypedRoute> typed = new ArrayList<>();
    private final List<ExternalRoute> external = new ArrayList<>();
    private final Map<Endpoint<?, ?>, Function<Object, RequestSubject>> subjects = new HashMap<>();

    /** Takes a request's bytes; {@code length} is -1 if the client did not say. */
    @FunctionalInterface
    public interface Receiver<Q, R> {
        R receive(Q request, InputStream body, long length) throws IOException;
    }

    /**
     * Writes a reply. If it throws, the connection is cut, so that the client cannot take a partial reply for a whole
     * one.
     */
    @FunctionalInterface
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    public record Download(String contentType, Body body) {}

    record TypedRoute(Endpoint<?, ?> endpoint, BiConsumer<Context, RequestAuthenticator> handler) {}

    record ExternalRoute(String path, String summary, Credential credential, boolean takesBytes, Handler handler) {}

    /** The credential that an external route checks, for the OpenAPI document. */
    public enum Credential {
        API_KEY,
        WEBHOOK_TOKEN
    }

    public <Q, R> void serve(Endpoint<Q, R> endpoint, Function<Q, R> handler) {
        typed.add(new TypedRoute(
                endpoint,
                (http, authenticator) -> ResponseWriter.json(http, authenticator.handle(endpoint, http, handler))));
    }

    public <Q, R> void receive(Endpoint<Q, R> endpoint, Receiver<Q, R> handler) {
        typed.add(new TypedRoute(
                endpoint,
                (http, authenticator) -> ResponseWriter.json(http, authenticator.handle(endpoint, http, request -> {
                    try {
                        return handler.receive(
                                request,
                                RequestGuard.streamedBody(http.req()),
                                http.req().getContentLengthLong());
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }))));
    }

    /** The handler can still refuse; its download's body runs after the reply has begun. */
    public <Q> void stream(Endpoint<Q, Endpoint.Bytes> endpoint, Function<Q, Download> handler) {
        typed.add(new TypedRoute(
                endpoint,
                (http, authenticator) -> ResponseWriter.stream(http, authenticator.handle(endpoint, http, handler))));
    }

    /** A POST route in another system's format, at a whole path. The handler must check the credential itself. */
    public void external(String path, String summary, Credential credential, Function<Context, Object> handler) {
        external.add(new ExternalRoute(
                path, summary, credential, false, http -> ResponseWriter.json(http, handler.apply(http))));
    }

    /** As {@link #external}, for a route whose body is not JSON. */
    public void externalBytes(String path, String summary, Credential credential, Function<Context, Object> handler) {
        external.add(new ExternalRoute(
                path, summary, credential, true, http -> ResponseWriter.json(http, handler.apply(http))));
    }

    /**
     * Registers how to find the organisation of a thing that requests name by id. Without it, only the owner has
     * access.
     */
    @SafeVarargs
    public final <Q> void resolveSubject(Function<Q, RequestSubject> finder, Endpoint<Q, ?>... endpoints) {
        for (Endpoint<Q, ?> endpoint : endpoints) {
            subjects.put(endpoint, request -> finder.apply(endpoint.request().cast(request)));
        }
    }

    <Q> RequestSubject subject(Endpoint<Q, ?> endpoint, Q request) {
        Function<Object, RequestSubject> finder = subjects.get(endpoint);
        return finder == null ? RequestSubject.named(endpoint, request) : finder.apply(request);
    }

    List<TypedRoute> typed() {
        return List.copyOf(typed);
    }

    List<ExternalRoute> external() {
        return List.copyOf(external);
    }
}
