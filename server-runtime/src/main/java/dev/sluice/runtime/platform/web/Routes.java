package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.Endpoint;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Where features put their routes before the server starts. Every typed endpoint needs the admin token. Handlers run on
 * virtual threads, and refuse by throwing an {@code ApiException} or a {@code FlawedException}.
 */
public final class Routes {
    private final List<Typed> typed = new ArrayList<>();
    private final List<Foreign> foreign = new ArrayList<>();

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

    record Typed(Endpoint<?, ?> endpoint, Handler handler) {}

    record Foreign(String path, String summary, Credential credential, Handler handler) {}

    /** What a route that checks its caller itself expects. */
    public enum Credential {
        API_KEY,
        WEBHOOK_TOKEN
    }

    public <Q, R> void serve(Endpoint<Q, R> endpoint, Function<Q, R> handler) {
        typed.add(new Typed(endpoint, http -> Replies.json(http, handler.apply(Requests.read(endpoint, http)))));
    }

    public <Q, R> void receive(Endpoint<Q, R> endpoint, Receiver<Q, R> handler) {
        typed.add(new Typed(
                endpoint,
                http -> Replies.json(
                        http,
                        handler.receive(
                                Requests.read(endpoint, http),
                                http.req().getInputStream(),
                                http.req().getContentLengthLong()))));
    }

    /** The handler can still refuse; its download's body runs after the reply has begun. */
    public <Q> void stream(Endpoint<Q, Endpoint.Bytes> endpoint, Function<Q, Download> handler) {
        typed.add(new Typed(endpoint, http -> Replies.stream(http, handler.apply(Requests.read(endpoint, http)))));
    }

    /** A POST route in another system's format, at a whole path. The handler must check the credential itself. */
    public void foreign(String path, String summary, Credential credential, Function<Context, Object> handler) {
        foreign.add(new Foreign(path, summary, credential, http -> Replies.json(http, handler.apply(http))));
    }

    List<Typed> typed() {
        return List.copyOf(typed);
    }

    List<Foreign> foreign() {
        return List.copyOf(foreign);
    }
}
