package dev.sluice.runtime.platform.startup;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.HttpListener;
import dev.sluice.runtime.platform.web.ServerCertificate;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Where the runtime listens. With TLS it also listens on a plain loopback port, for local commands and the managed
 * MinIO, because the certificate is seldom issued for a loopback name.
 *
 * @param url what people are shown, with no slash at the end
 * @param localUrl what this machine's own clients use
 */
public record ListenerPlan(List<HttpListener> listeners, String url, String localUrl) {
    private static final Duration RENEW_WITHIN = Duration.ofDays(14);

    /** Throws a {@link SetupException} for a taken port, a bad certificate, or plain HTTP beyond loopback. */
    public static ListenerPlan of(Home home, Settings.Server server, Ports ports, Consumer<String> notices) {
        String host = server.host();
        int port = ports.choose("server", host, server.port());
        String reachable = Set.of("0.0.0.0", "::").contains(host) ? Ports.LOOPBACK : host;
        if (server.certificateFile() == null || server.keyFile() == null) {
            if (!server.allowPlainHttp() && !isLoopback(host)) {
                throw new SetupException(
                        "With server.host " + host + ", tokens and records cross the network without TLS."
                                + " Set server.certificateFile and server.keyFile. If a proxy adds TLS, or the network"
                                + " is trusted, set server.allowPlainHttp to true.");
            }
            String url = url("http", reachable, port);
            return new ListenerPlan(List.of(new HttpListener(host, port, null)), url, url);
        }
        ServerCertificate certificates = ServerCertificate.read(
                home.root().resolve(server.certificateFile()), home.root().resolve(server.keyFile()));
        if (certificates.expiresAt().isBefore(Instant.now().plus(RENEW_WITHIN))) {
            notices.accept("The certificate in server.certificateFile is good only until " + certificates.expiresAt()
                    + ". Renew it, and restart Sluice.");
        }
        List<String> names = certificates.names();
        int local = ports.choose("local", Ports.LOOPBACK, 0);
        return new ListenerPlan(
                List.of(new HttpListener(host, port, certificates), new HttpListener(Ports.LOOPBACK, local, null)),
                url("https", names.isEmpty() || names.contains(host) ? reachable : names.getFirst(), port),
                url("http", Ports.LOOPBACK, local));
    }

    private static boolean isLoopback(String host) {
        try {
            return InetAddress.getByName(host).isLoopbackAddress();
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private static String url(String scheme, String host, int port) {
        return scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
