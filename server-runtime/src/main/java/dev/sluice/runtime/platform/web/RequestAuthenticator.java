package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.permission.Permissions;
import io.javalin.http.Context;
import java.net.InetSocketAddress;
import java.util.function.Function;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Identifies the sender of a request, and passes the request through {@link AccessControl} to its handler. */
record RequestAuthenticator(AccessControl accessControl, Routes routes) {
    private static final int LIMIT_MIB = 32;
    private static final int ANONYMOUS_LIMIT_MIB = 1;

    <Q, T> T handle(Endpoint<Q, ?> endpoint, Context http, Function<Q, T> handler) {
        boolean open = Permissions.of(endpoint).level() == Permissions.Level.ANYONE;
        Caller caller = open ? Caller.anonymous(peer(http)) : caller(http);
        return caller.runAs(() -> accessControl.authorize(
                endpoint,
                () -> RequestParser.read(endpoint, http, open ? ANONYMOUS_LIMIT_MIB : LIMIT_MIB),
                request -> routes.subject(endpoint, request),
                handler));
    }

    Caller caller(Context http) {
        return BearerToken.presented(http)
                .flatMap(token -> accessControl.identify(token, peer(http)))
                .orElseThrow(() -> new ApiException(
                        ErrorCode.UNAUTHORIZED,
                        "The token is missing or wrong, or has expired. Sign in with sluice login, or send"
                                + " Authorization: Bearer with the adminToken that sluice credentials prints."));
    }

    /** Uses the connection, because a client can forge any header. */
    private static Caller.Peer peer(Context http) {
        var connection =
                ServletContextRequest.getServletContextRequest(http.req()).getConnectionMetaData();
        var address = ((InetSocketAddress) connection.getRemoteSocketAddress()).getAddress();
        return new Caller.Peer(address.getHostAddress(), !connection.isSecure() && !address.isLoopbackAddress());
    }
}
