package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.runtime.platform.health.Pulse;
import dev.sluice.runtime.platform.limits.RequestGuard;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.util.Map;
import java.util.function.Supplier;

/** Serves the routes. Only {@code /health}, signing in and the routes that check their own callers need no token. */
public final class WebServer implements AutoCloseable {
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final Javalin server;

    /** {@code metrics} gives the text that Prometheus scrapes, for the current {@link Caller}. */
    public WebServer(Routes routes, Gate gate, Supplier<String> metrics) {
        var checkpoint = new Checkpoint(gate, routes);
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.concurrency.useVirtualThreads = true;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.modifyHttpConfiguration(http -> http.setSendServerVersion(false));
            mount(routes, checkpoint, config.routes);
            config.routes.get("/health", http -> Replies.json(http, Map.of("status", "ok")));
            config.routes.get(
                    "/metrics",
                    http -> http.result(checkpoint.caller(http).during(metrics)).contentType(PROMETHEUS_TEXT));
        });
    }

    /** Before the start. See {@link RequestGuard}. */
    public void guard(Pulse mongo) {
        RequestGuard.protect(server.jettyServer().server(), mongo);
    }

    public void start(String host, int port) {
        server.start(host, port);
    }

    @Override
    public void close() {
        server.stop();
    }

    private static void mount(Routes routes, Checkpoint checkpoint, RoutesConfig router) {
        for (Routes.Typed route : routes.typed()) {
            router.addHttpHandler(
                    HandlerType.findOrCreate(route.endpoint().method().name()),
                    route.endpoint().path(),
                    http -> route.handler().accept(http, checkpoint));
        }
        routes.foreign().forEach(route -> router.post(route.path(), route.handler()));
        router.get(
                Endpoint.ROOT + "/openapi.json",
                http -> Replies.json(http, checkpoint.caller(http).during(() -> OpenApi.of(routes))));
        router.exception(Exception.class, (fault, http) -> Replies.refuse(http, fault));
        // Javalin throws this for a path that has no route. A stranger is not told which paths have one.
        router.exception(HttpResponseException.class, (_, http) -> Replies.refuse(http, noRoute(http, checkpoint)));
    }

    private static RuntimeException noRoute(Context http, Checkpoint checkpoint) {
        try {
            if (http.path().startsWith(Endpoint.ROOT)) {
                checkpoint.caller(http);
            }
        } catch (RuntimeException refusal) {
            return refusal;
        }
        return ApiException.notFound(
                "There is no route " + http.method() + " " + http.path() + ". See " + Endpoint.ROOT + "/openapi.json.");
    }
}
