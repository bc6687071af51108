package dev.sluice.runtime.platform.web;

import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** One port of the server. It speaks only TLS if it has {@code certificates}, and else plain HTTP. */
public record HttpListener(String host, int port, @Nullable ServerCertificate certificates) {
    Connector connector(Server server, HttpConfiguration configuration) {
        var http = new HttpConnectionFactory(configuration);
        ServerConnector connector;
        if (certificates == null) {
            connector = new ServerConnector(server, http);
        } else {
            var tls = new SslContextFactory.Server();
            tls.setSslContext(certificates.context());
            tls.setIncludeProtocols("TLSv1.3", "TLSv1.2");
            connector = new ServerConnector(server, new SslConnectionFactory(tls, http.getProtocol()), http);
        }
        connector.setHost(host);
        connector.setPort(port);
        return connector;
    }
}
