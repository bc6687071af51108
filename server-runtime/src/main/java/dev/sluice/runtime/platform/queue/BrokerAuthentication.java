package dev.sluice.runtime.platform.queue;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.apache.activemq.broker.BrokerFilter;
import org.apache.activemq.broker.ConnectionContext;
import org.apache.activemq.command.ConnectionInfo;
import org.jspecify.annotations.Nullable;

/** Lets only the home's user connect. ActiveMQ's own plug-in for this would bring JAAS and LDAP with it. */
final class BrokerAuthentication extends BrokerFilter {
    private final QueueAccess access;

    BrokerAuthentication(org.apache.activemq.broker.Broker next, QueueAccess access) {
        super(next);
        this.access = access;
    }

    @Override
    public void addConnection(ConnectionContext context, ConnectionInfo info) throws Exception {
        if (!same(access.user(), info.getUserName()) || !same(access.password(), info.getPassword())) {
            throw new SecurityException("The user or the password is wrong. `sluice credentials` prints them.");
        }
        super.addConnection(context, info);
    }

    private static boolean same(@Nullable String expected, @Nullable String given) {
        return expected != null
                && given != null
                && MessageDigest.isEqual(
                        expected.getBytes(StandardCharsets.UTF_8), given.getBytes(StandardCharsets.UTF_8));
    }
}
