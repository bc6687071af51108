package dev.sluice.runtime.catalog.connector;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.ConnectionString;
import com.mongodb.MongoException;
import com.mongodb.ServerAddress;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.target.Connector;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.TaskQueues;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What only the owner may set up, because it would lead an organisation's admin out of their organisation. */
public final class ConnectorRestrictions {
    private static final Pattern LOGIN_IN_URI = Pattern.compile("mongodb(\\+srv)?://[^/:@]+:[^/@]+@.*");

    /** The other mechanisms sign in as the machine, and a percent sign could hide one. */
    private static final Pattern OTHER_MECHANISM =
            Pattern.compile("(?i)[?&;](authMechanism=(?!(SCRAM-SHA-(1|256)|PLAIN)([&;]|$))|[^=&;]*%)");

    private static final Pattern PROXY = Pattern.compile("(?i)[?&;]proxyHost=([^&;]*)");

    private static final List<String> PLACE = List.of("type", "url", "uri", "database", "endpoint", "bucket", "apiUrl");

    private ConnectorRestrictions() {}

    /** Sluice's own services, and others beside it, may trust whatever comes from this machine. */
    public static void checkConnector(String name, Connector connector) {
        if (Caller.current().isOwner()) {
            return;
        }
        switch (connector) {
            case Connector.Mongo server -> {
                requirePassword(name, server);
                hosts(name, server.uri().value()).forEach(host -> requireElsewhere(name, host));
            }
            case Connector.Http server -> requireElsewhere(name, server.url());
            case Connector.S3 store -> requireElsewhere(name, store.endpoint());
            case Connector.Slack workspace -> requireElsewhere(name, workspace.apiUrl());
            case Connector.Postgres server ->
                Stream.of(server.url().replaceFirst("(?s)^.*?//([^/]*).*", "$1").split(",", -1))
                        .forEach(host -> requireElsewhere(name, host.replaceFirst(":\\d*$", "")));
            case Connector.LocalMongo _, Connector.LocalObjects _ -> {}
        }
    }

    /**
     * A stored secret may open more than it was given for, such as another database on the same server.
     *
     * @param given with placeholders for the secrets that it keeps
     * @param restored the same with those secrets in their places
     */
    public static void checkKeptSecrets(String name, JsonNode given, JsonNode restored, @Nullable JsonNode stored) {
        if (stored != null
                && !Caller.current().isOwner()
                && !given.equals(restored)
                && PLACE.stream().anyMatch(field -> !restored.path(field).equals(stored.path(field)))) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "The connector " + name + " would take its stored secrets to another place. Enter them again.");
        }
    }

    /** A worker may stand in a network that is another organisation's. */
    public static void checkProcessor(Tenant tenant, @Nullable String wanted, Tenants tenants, Pipelines pipelines) {
        String organisation = tenant.code();
        if (wanted != null
                && !Caller.current().isOwner()
                && !wanted.equals(TaskQueues.DEFAULT)
                && !wanted.startsWith(organisation + ".")
                && !wanted.equals(tenant.processorId())
                && tenants.projectsOf(tenant).stream()
                        .noneMatch(project -> wanted.equals(project.project().processorId())
                                || pipelines.inProject(project).stream()
                                        .anyMatch(live -> wanted.equals(live.taskQueue())))) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "Only the runtime's owner may give " + organisation + " the processor " + wanted
                            + ". Use one that it has, or one that starts with \"" + organisation + ".\"");
        }
    }

    private static void requirePassword(String name, Connector.Mongo server) {
        String uri = server.uri().value();
        int options = uri.indexOf('?');
        if ((server.login() == null && !LOGIN_IN_URI.matcher(uri).matches())
                || (options >= 0
                        && OTHER_MECHANISM.matcher(uri.substring(options)).find())) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "The connector " + name + " does not sign in with a user and a password, and only the runtime's"
                            + " owner may set up one that does not. Give it both, or ask the owner.");
        }
    }

    /** The name in a mongodb+srv address is no host: DNS gives those at each connection. */
    private static List<String> hosts(String name, String uri) {
        List<String> hosts = new ArrayList<>();
        PROXY.matcher(uri).results().forEach(proxy -> hosts.add(proxy.group(1)));
        if (!uri.startsWith("mongodb+srv:")) {
            try {
                new ConnectionString(uri).getHosts().forEach(host -> hosts.add(new ServerAddress(host).getHost()));
            } catch (IllegalArgumentException | MongoException e) {
                // The driver's words may quote the password.
                throw ApiException.invalid("The uri of the connector " + name + " is no connection string that MongoDB"
                        + " takes. Check its hosts and options.");
            }
        }
        return hosts;
    }

    private static void requireElsewhere(String name, URI url) {
        requireElsewhere(name, url.getHost());
    }

    private static void requireElsewhere(String name, String host) {
        try {
            for (InetAddress address : InetAddress.getAllByName(host)) {
                if (address.isLoopbackAddress()
                        || address.isAnyLocalAddress()
                        || NetworkInterface.getByInetAddress(address) != null) {
                    throw new ApiException(
                            ErrorCode.FORBIDDEN,
                            "The connector " + name + " leads to the machine that Sluice runs on, and only the"
                                    + " runtime's owner may set that up. Give another host, or ask the owner.");
                }
            }
        } catch (UnknownHostException | SocketException e) {
            throw ApiException.invalid("The host of the connector " + name + " was not found. Check its name.");
        }
    }
}
