package dev.sluice.runtime.catalog.connector;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.platform.web.Caller;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What only the owner may set up, because it would lead an organisation's admin out of their organisation. */
public final class ConnectorRestrictions {
    /** Gives the hosts that a connector would contact, as its driver declares them. */
    @FunctionalInterface
    public interface Hosts {
        List<String> of(String name, Connector connector);
    }

    private ConnectorRestrictions() {}

    /** Sluice's own services, and others beside it, may trust whatever comes from this machine. */
    public static void checkConnector(String name, Connector connector, Hosts hosts) {
        if (Caller.current().isOwner()) {
            return;
        }
        if (connector.options().mayUseMachineIdentity()) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "The connector " + name + " does not sign in with a user and a password, and only the runtime's"
                            + " owner may set up one that does not. Give it both, or ask the owner.");
        }
        hosts.of(name, connector).forEach(host -> requireElsewhere(name, host));
    }

    /**
     * A stored secret may open more than it was given for, such as another database on the same server.
     *
     * @param given with placeholders for the secrets that it keeps
     * @param restored the same with those secrets in their places
     */
    public static void checkKeptSecrets(
            String name, ConnectorType type, JsonNode given, JsonNode restored, @Nullable JsonNode stored) {
        if (stored != null
                && !Caller.current().isOwner()
                && !given.equals(restored)
                && !type.sameLocation(restored, stored)) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "The connector " + name + " would take its stored secrets to another place. Enter them again.");
        }
    }

    /** A folder source reads the machine's files. {@code before} are the sources of the pipeline's current version. */
    public static void checkSources(Map<String, PipelineSource> before, Map<String, PipelineSource> after) {
        after.forEach((id, source) -> {
            if (isOwnersAlone(source.type()) && !source.equals(before.get(id))) {
                throw new ApiException(
                        ErrorCode.FORBIDDEN,
                        "The source " + id + " reads a folder of the machine that Sluice runs on, and only the"
                                + " runtime's owner may add or change such a source. Leave it as it is, or ask the owner.");
            }
        });
    }

    /** For testing, browsing or sampling a connector. */
    public static void checkTrial(ConnectorType type) {
        if (isOwnersAlone(type)) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "Only the runtime's owner may look into the folders of the machine that Sluice runs on.");
        }
    }

    private static boolean isOwnersAlone(ConnectorType type) {
        return type == ConnectorType.LOCAL_FOLDER && !Caller.current().isOwner();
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
