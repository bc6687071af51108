package dev.sluice.runtime.target.smtp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.client.TrustedCertificates;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.SmtpKind.Tls;
import dev.sluice.runtime.testkit.SelfSignedCertificate;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

/** SubEtha's SMTP server. With TLS it wants a sign-in, and without it offers none. */
public final class LoopbackMailServer implements AutoCloseable {
    public static final String PASSWORD = "pässword of the mailbox";

    private final List<Received> received = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> refusals = new ConcurrentHashMap<>();
    private final Tls tls;
    private final String authority;
    private final SMTPServer server;

    /** {@code to} are the recipients of the envelope. */
    public record Received(List<String> to, MimeMessage message) {}

    public LoopbackMailServer(Tls tls, SelfSignedCertificate certificate) throws Exception {
        this.tls = tls;
        authority = Files.readString(certificate.certificateFile());
        SMTPServer.Builder builder = SMTPServer.port(0)
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .messageHandlerFactory(_ -> new Handler());
        if (tls != Tls.NONE) {
            builder.requireAuth()
                    .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, password, _) -> {
                        if (!user.equals("sluice") || !password.equals(PASSWORD)) {
                            throw new LoginFailedException();
                        }
                    }));
        }
        if (tls == Tls.STARTTLS) {
            builder.requireTLS().startTlsSocketFactory(context(certificate), false);
        } else if (tls == Tls.IMPLICIT) {
            builder.serverSocketFactory(context(certificate));
        }
        server = builder.build();
        server.start();
    }

    /** The definition of a connector that suits this server. */
    public ObjectNode connector() {
        ObjectNode connector = Json.object()
                .put("type", "smtp")
                .put("host", "localhost")
                .put("port", server.getPortAllocated())
                .put("from", "Büro, Daten <sluice@example.com>");
        if (tls != Tls.STARTTLS) {
            connector.put("tls", tls.name().toLowerCase(Locale.ROOT));
        }
        return tls == Tls.NONE
                ? connector
                : connector.put("user", "sluice").put("password", PASSWORD).put("caCertificate", authority);
    }

    public List<Received> received() {
        return List.copyOf(received);
    }

    public void refuse(String address, int code) {
        refusals.put(address, code);
    }

    public void acceptAll() {
        refusals.clear();
    }

    @Override
    public void close() {
        server.stop();
    }

    private static SSLContext context(SelfSignedCertificate certificate) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry(
                "own",
                certificate.key(),
                new char[0],
                TrustedCertificates.read(certificate.certificateFile()).toArray(Certificate[]::new));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private final class Handler implements MessageHandler {
        private final List<String> to = new ArrayList<>();

        @Override
        public void from(String from) {}

        @Override
        public void recipient(String recipient) throws RejectException {
            Integer code = refusals.get(recipient);
            if (code != null) {
                throw new RejectException(code, "Not for this mailbox");
            }
            to.add(recipient);
        }

        @Override
        public String data(InputStream data) throws IOException {
            try {
                received.add(new Received(to, new MimeMessage(null, new ByteArrayInputStream(data.readAllBytes()))));
                return null;
            } catch (MessagingException e) {
                throw new IOException(e);
            }
        }

        @Override
        public void done() {}
    }
}
