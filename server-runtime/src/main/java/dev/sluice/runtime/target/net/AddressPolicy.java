package dev.sluice.runtime.target.net;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;
import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import dev.sluice.domain.model.record.Problem;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;

/** Forbids link-local addresses, at which a cloud machine serves its own credentials. */
public final class AddressPolicy {
    // Amazon's metadata service on IPv6 lies outside the link-local range.
    private static final InetAddress IPV6_METADATA = InetAddress.ofLiteral("fd00:ec2::254");

    private AddressPolicy() {}

    /** Why nothing may be sent to this host, if that is so. The JVM caches the lookup, so the connection gets the same answer. */
    public static Optional<Problem> violation(String connector, URI url) {
        return violation(connector, url.getHost());
    }

    public static Optional<Problem> violation(String connector, String host) {
        try {
            return violation(connector, List.of(InetAddress.getAllByName(host)));
        } catch (UnknownHostException e) {
            return Optional.of(
                    unavailable("the host of " + connector + " was not found", "Check the name " + host + "."));
        }
    }

    static Optional<Problem> violation(String connector, List<InetAddress> addresses) {
        return addresses.stream()
                .filter(address -> address.isLinkLocalAddress() || address.equals(IPV6_METADATA))
                .findFirst()
                .map(_ -> refused(
                        connector + " has a link-local address",
                        "Sluice sends nothing to such addresses. Give the connector another."));
    }
}
