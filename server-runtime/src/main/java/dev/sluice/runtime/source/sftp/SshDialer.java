package dev.sluice.runtime.source.sftp;

import dev.sluice.domain.target.SftpKind.SftpConnector;
import dev.sluice.runtime.source.spi.PullException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.digest.BuiltinDigests;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.session.helpers.TimeoutIndicator.TimeoutStatus;
import org.apache.sshd.common.signature.BuiltinSignatures;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.common.SftpConstants;
import org.jspecify.annotations.Nullable;

/**
 * Opens SFTP sessions with one connector's server, for one thread. It uses nothing but the connector's settings: no
 * {@code ~/.ssh} and no agent. Closing it ends its sessions.
 */
final class SshDialer implements AutoCloseable {
    /** In OpenSSH's order, so that people are shown the key that {@code ssh} shows them. */
    private static final List<String> SIGNATURES = List.of(
            "ssh-ed25519",
            "ecdsa-sha2-nistp256",
            "ecdsa-sha2-nistp384",
            "ecdsa-sha2-nistp521",
            "rsa-sha2-512",
            "rsa-sha2-256",
            "ssh-rsa");

    private final String name;
    private final SftpConnector connector;
    private final Duration timeout;
    private final Map<String, String> hostKeyTypes;
    private final SshClient client = SshClient.setUpDefaultClient();

    SshDialer(String name, SftpConnector connector, Map<String, String> hostKeyTypes) {
        this.name = name;
        this.connector = connector;
        this.timeout = connector.connection().timeout();
        this.hostKeyTypes = hostKeyTypes;
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        CoreModuleProperties.NIO_WORKERS.set(client, 1);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.IO_CONNECT_TIMEOUT.set(client, timeout);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, timeout);
        SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT.set(client, timeout);
        // Each byte of a name is one character, so that names that are not UTF-8 survive.
        SftpModuleProperties.NAME_DECODING_CHARSET.set(client, StandardCharsets.ISO_8859_1);
        client.start();
    }

    String server() {
        return connector.user() + "@" + address();
    }

    SftpClient dial() throws UnconfirmedHostKeyException, PullException, InterruptedException {
        ClientSession session;
        try {
            session = connectToPinnedKey();
        } catch (IOException e) {
            throw new PullException(describe(e));
        }
        signIn(session);
        try {
            return SftpClientFactory.instance().createSftpClient(session, SftpConstants.SFTP_V3);
        } catch (IOException e) {
            rethrowInterrupt(e);
            throw new PullException(address() + " let " + connector.user() + " sign in, but did not start SFTP. Ask its"
                    + " operator whether this user may use SFTP.");
        }
    }

    /** Says, for people, why the connection failed. */
    String describe(IOException error) throws InterruptedException {
        rethrowInterrupt(error);
        Throwable cause = ExceptionUtils.getRootCause(error);
        String check = " Check that the server is running, and the host and port of the connector " + name + ".";
        if (cause instanceof UnknownHostException) {
            return "The host " + connector.host() + " was not found. Check its name in the connector " + name + ".";
        }
        if (cause instanceof TimeoutException
                || cause instanceof SocketTimeoutException
                || String.valueOf(cause.getMessage()).matches("(?is).*time(d )?out.*")) {
            return address() + " did not answer within " + timeout.toSeconds() + " seconds." + check;
        }
        return cause instanceof ConnectException
                ? address() + " refused the connection." + check
                : "The SSH connection to " + address() + " broke off." + check;
    }

    @Override
    public void close() {
        client.stop();
    }

    /** A server shows one of its keys for each connection, so the types are tried in turn until one is the pinned key. */
    private ClientSession connectToPinnedKey()
            throws IOException, UnconfirmedHostKeyException, PullException, InterruptedException {
        String pinned = connector.hostKey();
        String likelyType = pinned == null ? null : hostKeyTypes.get(pinned);
        var socket = new InetSocketAddress(InetAddress.getByName(connector.host()), connector.port());
        Map<String, String> shown = new LinkedHashMap<>();
        while (true) {
            var seen = new CompletableFuture<@Nullable PublicKey>();
            client.setSignatureFactories(signatures(likelyType, shown.keySet()));
            client.setServerKeyVerifier((_, _, key) -> {
                seen.complete(key);
                return fingerprint(key).equals(pinned);
            });
            ClientSession session =
                    client.connect(connector.user(), socket).verify(timeout).getSession();
            session.addCloseFutureListener(_ -> seen.complete(null));
            PublicKey key;
            try {
                key = seen.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException e) {
                throw new IOException(e);
            }
            if (key != null && fingerprint(key).equals(pinned)) {
                hostKeyTypes.put(fingerprint(key), KeyUtils.getKeyType(key));
                return session;
            }
            session.close(true);
            if (key == null && shown.isEmpty()) {
                // The session's own timer runs out at about the same moment as the wait for the key.
                if (session.getTimeoutStatus().getStatus() == TimeoutStatus.IdleTimeout) {
                    throw new SocketTimeoutException();
                }
                throw new PullException(address() + " ended the connection before it showed a host key. Check that it"
                        + " is an SFTP server with current ciphers, and that it admits this machine.");
            }
            if (key == null
                    || shown.putIfAbsent(KeyUtils.getKeyType(key), fingerprint(key)) != null
                    || pinned == null) {
                throw unconfirmed(shown.entrySet().iterator().next());
            }
        }
    }

    private UnconfirmedHostKeyException unconfirmed(Map.Entry<String, String> key) {
        String shows = address() + " shows the host key " + key.getValue() + " (" + key.getKey() + ")";
        return new UnconfirmedHostKeyException(
                connector.hostKey() == null
                        ? shows + ", which nobody has confirmed, so Sluice did not sign in. If the server's operator"
                                + " gives the same fingerprint, set it as hostKey of the connector " + name + "."
                        : "The host key has changed: " + shows + ", but the connector " + name + " is pinned to "
                                + connector.hostKey() + ". Another machine may be posing as the server, so Sluice did"
                                + " not sign in. If its operator confirms the new key, set that as hostKey.",
                key.getValue());
    }

    private void signIn(ClientSession session) throws PullException, InterruptedException {
        if (connector.privateKey() != null) {
            session.addPublicKeyIdentity(PrivateKeyReader.read(name, connector.privateKey(), connector.passphrase()));
        }
        if (connector.password() != null) {
            session.addPasswordIdentity(connector.password().value());
        }
        try {
            session.auth().verify(timeout);
        } catch (IOException e) {
            boolean refused = ExceptionUtils.getThrowableList(e).stream()
                    .anyMatch(cause -> cause instanceof SshException ssh
                            && ssh.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE);
            throw new PullException(
                    refused
                            ? address() + " refused the user " + connector.user() + ". Check the user and the "
                                    + (connector.privateKey() == null ? "password" : "key") + " of the connector "
                                    + name + "."
                            : describe(e));
        }
    }

    private String address() {
        return connector.host() + ":" + connector.port();
    }

    private static List<NamedFactory<Signature>> signatures(@Nullable String first, Set<String> last) {
        List<NamedFactory<Signature>> factories = new ArrayList<>();
        SIGNATURES.forEach(signature -> factories.add(BuiltinSignatures.fromFactoryName(signature)));
        factories.sort(Comparator.comparing(factory -> {
            String type = KeyUtils.getCanonicalKeyType(factory.getName());
            return last.contains(type) ? 2 : type.equals(first) ? 0 : 1;
        }));
        return factories;
    }

    private static String fingerprint(PublicKey key) {
        return KeyUtils.getFingerPrint(BuiltinDigests.sha256, key);
    }

    private static void rethrowInterrupt(IOException error) throws InterruptedException {
        if (Thread.interrupted() || ExceptionUtils.indexOfType(error, InterruptedException.class) >= 0) {
            throw new InterruptedException();
        }
    }
}
