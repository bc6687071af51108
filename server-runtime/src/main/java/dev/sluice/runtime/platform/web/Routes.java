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
 * Where features put their routes before the server starts. Every typed endpoint is behind the {@link Gate}. Handlers run
 * on virtual threads, and refuse by throwing an {@code ApiException} or a {@code FlawedException}.
 */
public final class Routes {
    private final List<Typed> typed = new ArrayList<>();
    private final List<Foreign> foreign = new ArrayList<>();
    private final Map<Endpoint<?, ?>, Function<Object, Subject>> subjects = new HashMap<>();

    /** Takes a request's bytes; {@code length} is -1 if the client did not say. */
    @FunctionalInterface
    public interface Receiver<Q, R> {
        R receive(Q request, InputStream body, long length) throws IOException;
    }

    /** Writes a reply. If it throws, the connection is cut, so that a part never passes for the whole. */
    @FunctionalInterface
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    public record Download(String contentType, Body body) {}

    record Typed(Endpoint<?, ?> endpoint, BiConsumer<Context, Checkpoint> handler) {}

    record Foreign(String path, String summary, Credential credential, Handler handler) {}

    /** What a route that checks its caller itself expects. */
    public enum Credential {
        API_KEY,
        WEBHOOK_TOKEN
    }

    public <Q, R> void serve(Endpoint<Q, R> endpoint, Function<Q, R> handler) {
        typed.add(new Typed(endpoint, (http, check) -> Replies.json(http, check.pass(endpoint, http, handler))));
    }

    public <Q, R> void receive(Endpoint<Q, R> endpoint, Receiver<Q, R> handler) {
        typed.add(new Typed(
                endpoint,
                (http, check) -> Replies.json(http, check.pass(endpoint, http, request -> {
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
        typed.add(new Typed(endpoint, (http, check) -> Replies.stream(http, check.pass(endpoint, http, handler))));
    }

    /** A POST route in another system's format, at a whole path. The handler must check the credential itself. */
    public void foreign(String path, String summary, Credential credential, Function<Context, Object> handler) {
        foreign.add(new Foreign(path, summary, credential, http -> Replies.json(http, handler.apply(http))));
    }

    /** Says whose a thing is that requests name only by its id. Without this, only the owner reaches it. */
    @SafeVarargs
    public final <Q> void about(Function<Q, Subject> finder, Endpoint<Q, ?>... endpoints) {
        for (Endpoint<Q, ?> endpoint : endpoints) {
            subjects.put(endpoint, request -> finder.apply(endpoint.request().cast(request)));
        }
    }

    <Q> Subject subject(Endpoint<Q, ?> endpoint, Q request) {
        Function<Object, Subject> finder = subjects.get(endpoint);
        return finder == null ? Subject.named(endpoint, request) : finder.apply(request);
    }

    List<Typed> typed() {
        return List.copyOf(typed);
    }

    List<Foreign> foreign() {
        return List.copyOf(foreign);
    }
}
