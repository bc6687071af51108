package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.Endpoint;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.util.Map;
import java.util.function.Supplier;

/** Serves the routes. Only {@code /health} and the routes that check their own callers need no admin token. */
public final class WebServer implements AutoCloseable {
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final Javalin server;

    /** {@code metrics} gives the text that Prometheus scrapes. */
    public WebServer(Routes routes, BearerToken admin, Supplier<String> metrics) {
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.concurrency.useVirtualThreads = true;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.modifyHttpConfiguration(http -> http.setSendServerVersion(false));
            mount(routes, admin, config.routes);
            config.routes.get("/health", http -> Replies.json(http, Map.of("status", "ok")));
            config.routes.get(
                    "/metrics",
                    guarded(admin, http -> http.contentType(PROMETHEUS_TEXT).result(metrics.get())));
        });
    }

    public void start(String host, int port) {
        server.start(host, port);
    }

    @Override
    public void close() {
        server.stop();
    }

    private static void mount(Routes routes, BearerToken admin, RoutesConfig router) {
        for (Routes.Typed route : routes.typed()) {
            router.addHttpHandler(
                    HandlerType.findOrCreate(route.endpoint().method().name()),
                    route.endpoint().path(),
                    guarded(admin, route.handler()));
        }
        routes.foreign().forEach(route -> router.post(route.path(), route.handler()));
        router.get(Endpoint.ROOT + "/openapi.json", guarded(admin, http -> Replies.json(http, OpenApi.of(routes))));
        router.exception(Exception.class, (fault, http) -> Replies.refuse(http, fault));
        // Javalin throws this for a path that has no route. A stranger is not told which paths have one.
        router.exception(
                HttpResponseException.class,
                (_, http) -> Replies.refuse(
                        http,
                        http.path().startsWith(Endpoint.ROOT) && !admin.isShown(http)
                                ? admin.refusal()
                                : ApiException.notFound("There is no route " + http.method() + " " + http.path()
                                        + ". See " + Endpoint.ROOT + "/openapi.json.")));
    }

    private static Handler guarded(BearerToken admin, Handler handler) {
        return http -> {
            admin.require(http);
            handler.handle(http);
        };
    }
}
