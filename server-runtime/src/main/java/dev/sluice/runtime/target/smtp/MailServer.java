package dev.sluice.runtime.target.smtp;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;
import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import dev.sluice.domain.client.TrustedCertificates;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.SmtpKind.SmtpConnector;
import dev.sluice.domain.target.SmtpKind.Tls;
import dev.sluice.runtime.target.net.AddressPolicy;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/**
 * The mail server of the connector {@code name}. Each call connects anew and tries once. Whatever mending the connector
 * would cure counts as an outage, so that the message waits for it. A server's words may repeat a password, so problems
 * give only its codes.
 */
public record MailServer(String name, SmtpConnector connector) {
    private static final int FIRST_PERMANENT_CODE = 500;

    @FunctionalInterface
    private interface Exchange {
        void run(Session session, SMTPTransport transport) throws MessagingException;
    }

    /** Connects and signs in, and sends nothing. */
    public Optional<Problem> check() {
        return connected((_, _) -> {});
    }

    /** An address that is refused for good keeps the message from no other. After an outage, nobody has got it. */
    public Optional<Problem> send(Mail mail) {
        return connected((session, transport) -> {
            MimeMessage message = mail.toMime(session, connector);
            try {
                transport.sendMessage(message, message.getAllRecipients());
            } catch (SendFailedException e) {
                sendToOthers(transport, message, e);
            }
        });
    }

    private void sendToOthers(SMTPTransport transport, MimeMessage message, SendFailedException failure)
            throws MessagingException {
        List<SMTPAddressFailedException> refusals = causes(failure, SMTPAddressFailedException.class);
        if (refusals.isEmpty() || refusals.stream().anyMatch(one -> one.getReturnCode() < FIRST_PERMANENT_CODE)) {
            throw failure;
        }
        Address[] others = Stream.of(message.getAllRecipients())
                .filter(address ->
                        refusals.stream().noneMatch(one -> one.getAddress().equals(address)))
                .toArray(Address[]::new);
        if (others.length > 0) {
            transport.sendMessage(message, others);
        }
        throw new ProblemException(refused(
                name + " refused "
                        + refusals.stream()
                                .map(one -> one.getAddress() + " with code " + one.getReturnCode())
                                .collect(Collectors.joining(" and "))
                        + (others.length > 0 ? ", and took the message for the other addresses" : ""),
                "Check the address, and that the connector's user may send to it."));
    }

    private Optional<Problem> connected(Exchange exchange) {
        Optional<Problem> forbidden = AddressPolicy.violation(name, connector.host());
        if (forbidden.isPresent()) {
            return forbidden;
        }
        Session session = Session.getInstance(properties());
        var transport = new SMTPTransport(session, null);
        try {
            signIn(transport);
            exchange.run(session, transport);
            return Optional.empty();
        } catch (ProblemException e) {
            return Optional.of(e.problem());
        } catch (MessagingException e) {
            return Optional.of(problem(e));
        } finally {
            try {
                transport.close();
            } catch (MessagingException _) {
                // A message that the server has taken is sent, however the connection ends.
            }
        }
    }

    private void signIn(SMTPTransport transport) throws MessagingException {
        Connector.Login login = connector.login();
        transport.connect(
                connector.host(),
                connector.port(),
                login == null ? null : login.user(),
                login == null ? null : login.password().value());
        // The library goes on without signing in, which would let any password pass for a right one.
        if (login != null && !transport.supportsExtension("AUTH") && !transport.supportsExtension("AUTH=LOGIN")) {
            throw new ProblemException(unavailable(
                    name + " offers no sign-in",
                    "Check the port and tls. For a relay that needs no sign-in, remove user and password."));
        }
    }

    private Properties properties() {
        var properties = new Properties();
        for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
            properties.put(
                    "mail.smtp." + timeout,
                    Long.toString(connector.connection().timeout().toMillis()));
        }
        properties.put("mail.smtp.ssl.enable", connector.tls() == Tls.IMPLICIT);
        properties.put("mail.smtp.starttls.required", connector.tls() == Tls.STARTTLS);
        properties.put("mail.smtp.ssl.checkserveridentity", true);
        properties.put(
                "mail.smtp.ssl.socketFactory",
                TrustedCertificates.sslContext(connector.connection().authorities())
                        .getSocketFactory());
        // The fallback would trust Java's authorities after the connector's own had failed.
        properties.put("mail.smtp.socketFactory.fallback", false);
        return properties;
    }

    private Problem problem(MessagingException failure) {
        if (failure instanceof AuthenticationFailedException) {
            return unavailable(
                    name + " refused the user or the password",
                    "Check both. Many providers want a password that is made for one application.");
        }
        if (failure instanceof SMTPSendFailedException answer && answer.getReturnCode() > 0) {
            int code = answer.getReturnCode();
            if (answer.getCommand().startsWith("MAIL")) {
                return unavailable(
                        name + " refused mail from " + connector.from() + " with code " + code,
                        "Check that the connector signs in as a user who may send from that address.");
            }
            String cause = name + " refused the message with code " + code;
            String advice = "The mail server's log says why.";
            return code < FIRST_PERMANENT_CODE ? unavailable(cause, advice) : refused(cause, advice);
        }
        if (!causes(failure, SMTPAddressFailedException.class).isEmpty()) {
            return unavailable(name + " takes no mail for one of the addresses just now", "Try again later.");
        }
        if (String.valueOf(failure.getMessage()).startsWith("STARTTLS is required")) {
            return unavailable(
                    name + " does not offer STARTTLS",
                    "Check the port. To send without encryption, set the connector's tls to none.");
        }
        if (!causes(failure, SocketTimeoutException.class).isEmpty()) {
            return unavailable(
                    name + " did not answer in time",
                    "Check the host and the port. A port that begins with TLS needs tls: implicit.");
        }
        if (!causes(failure, SSLException.class).isEmpty()) {
            return unavailable(
                    "no trusted TLS connection to " + name + " could be made",
                    "Check the connector's tls and caCertificate, and that the server's certificate names its host.");
        }
        return unavailable(name + " cannot be reached", "Check its host and port, and that the mail server runs.");
    }

    private static <T> List<T> causes(Throwable failure, Class<T> type) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
