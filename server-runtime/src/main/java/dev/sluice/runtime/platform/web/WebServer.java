package dev.sluice.runtime.platform.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.limits.RequestGuard;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.service.Ports;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.net.BindException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Serves the routes. Only {@code /}, {@code /health}, signing in and the routes that check their own callers need no token. */
public final class WebServer implements AutoCloseable {
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private static final String DOCUMENT = Endpoint.ROOT + "/openapi.json";

    private final Javalin server;
    private final HttpListener mainListener;

    /** {@code metrics} gives the text that Prometheus scrapes, for the current {@link Caller}. */
    public WebServer(
            List<HttpListener> listeners,
            Routes routes,
            AccessControl accessControl,
            Supplier<String> metrics,
            DiskSpace disk) {
        var authenticator = new RequestAuthenticator(accessControl, routes);
        mainListener = listeners.getFirst();
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.concurrency.useVirtualThreads = true;
            // Turns compression off, and empties its list of excluded types, which Javalin would search for every
            // reply.
            config.http.compressionStrategy = new CompressionStrategy();
            config.http.compressionStrategy.setExcludedMimeTypes(List.of());
            config.jetty.modifyHttpConfiguration(http -> http.setSendServerVersion(false));
            listeners.forEach(listener -> config.jetty.addConnector(listener::connector));
            Set<String> mounted = new HashSet<>();
            config.events.handlerAdded(
                    added -> mounted.add(added.getHttpMethod().name() + " " + added.getPath()));
            mount(routes, authenticator, config.routes, disk);
            config.routes.get(
                    DOCUMENT,
                    http -> ResponseWriter.json(
                            http, authenticator.caller(http).runAs(() -> document(routes, mounted))));
            // Data Nadhi's SDK asks for / to learn that it can send again.
            for (String path : List.of("/health", "/")) {
                config.routes.get(path, http -> ResponseWriter.json(http, Map.of("status", "ok")));
            }
            config.routes.get(
                    "/metrics",
                    http -> http.result(authenticator.caller(http).runAs(metrics))
                            .contentType(PROMETHEUS_TEXT));
        });
    }

    /** Starts to listen, behind a {@link RequestGuard}. */
    public void start(ServiceProbe mongo, Scheduler scheduler) {
        RequestGuard.protect(server.jettyServer().server(), mongo, scheduler);
        try {
            server.start();
        } catch (RuntimeException e) {
            // The port was free before the services started, which may have been minutes ago.
            if (ExceptionUtils.indexOfType(e, BindException.class) >= 0) {
                Ports.whyUnusable("server", mainListener.host(), mainListener.port())
                        .ifPresent(reason -> {
                            throw new SetupException(reason, e);
                        });
            }
            throw e;
        }
    }

    @Override
    public void close() {
        server.stop();
    }

    private static void mount(Routes routes, RequestAuthenticator authenticator, RoutesConfig router, DiskSpace disk) {
        // Javalin tries the routes in order, and these take most of the requests.
        routes.external().forEach(route -> router.post(route.path(), route.handler()));
        for (Routes.TypedRoute route : routes.typed()) {
            router.addHttpHandler(
                    HandlerType.findOrCreate(route.endpoint().method().name()),
                    route.endpoint().path(),
                    http -> route.handler().accept(http, authenticator));
        }

        router.exception(Exception.class, (fault, http) -> ResponseWriter.refuse(http, fault, disk));
        // Javalin throws this for a path that has no route. Anonymous callers are not told which paths have one.
        router.exception(
                HttpResponseException.class,
                (_, http) -> ResponseWriter.refuse(http, noRoute(http, authenticator), disk));
    }

    /**
     * Fails unless the document lists exactly the mounted routes, so that one which skips access control is noticed.
     */
    private static ObjectNode document(Routes routes, Set<String> mounted) {
        ObjectNode document = OpenApi.of(routes);
        Set<String> named = new HashSet<>(Set.of("GET /", "GET /health", "GET /metrics", "GET " + DOCUMENT));
        document.path("paths")
                .forEachEntry((path, operations) -> operations.forEachEntry(
                        (method, _) -> named.add(method.toUpperCase(Locale.ROOT) + " " + path)));
        if (!named.equals(mounted)) {
            throw new IllegalStateException("The server has the routes " + mounted + ", and its document " + named);
        }
        return document;
    }

    private static RuntimeException noRoute(Context http, RequestAuthenticator authenticator) {
        try {
            if (http.path().startsWith(Endpoint.ROOT)) {
                authenticator.caller(http);
            }
        } catch (RuntimeException refusal) {
            return refusal;
        }
        boolean servesApi = authenticator.routes().typed().stream()
                .anyMatch(route -> route.endpoint().equals(CatalogApi.CATALOG));
        return ApiException.notFound("There is no route " + http.method() + " " + http.path()
                + (servesApi ? ". See " + DOCUMENT + "." : ". This process lacks the role api: use one that has it."));
    }
}
