package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Declares the connector to a mail server, which takes alerts and reports, and no records. */
public final class SmtpKind implements ConnectorKind {
    private static final Setting TLS = Setting.choice("tls", "TLS", "starttls", "implicit", "none")
            .withHelp("starttls, or implicit on port 465")
            .asLocation();
    private static final Pattern NAME_AND_ADDRESS = Pattern.compile("\"?([^\"<>\\p{Cntrl}]*)\"? *<(.*)>");

    /** How the connection is encrypted. */
    public enum Tls {
        /** It begins in plain text, and ends there if the server does not offer TLS. */
        STARTTLS(587),
        IMPLICIT(465),
        NONE(25);

        private final int usualPort;

        Tls(int usualPort) {
            this.usualPort = usualPort;
        }
    }

    /** With no {@code login}, nothing signs in. {@code fromName} may be empty. */
    public record SmtpConnector(
            String host,
            int port,
            Tls tls,
            Connector.@Nullable Login login,
            String from,
            String fromName,
            ConnectionOptions connection)
            implements Connector.Options {
        /** A relay takes mail without a password because of where it comes from. */
        @Override
        public boolean mayUseMachineIdentity() {
            return login == null;
        }
    }

    public record MailRecipients(List<String> to) implements Target.Options {}

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.ALERTS, Capability.SENDS_MAIL);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("host", "Host", Input.TEXT, "smtp.example.com").asLocation(),
                TLS,
                Setting.optional("port", "Port", Input.NUMBER, "587, or 465 for implicit TLS")
                        .asLocation(),
                USER,
                PASSWORD,
                Setting.required("from", "From", Input.TEXT, "Sluice <sluice@example.com>"),
                ConnectionOptions.TIMEOUT,
                ConnectionOptions.AUTHORITY);
    }

    @Override
    public SmtpConnector connector(Spec spec) {
        Spec host = spec.get("host");
        if (!host.text().matches("[\\w.-]+|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*")) {
            host.refuse("host must be a name alone, such as smtp.example.com. The port is a setting of its own.");
        }
        Optional<Integer> port = spec.get("port").optional().map(given -> given.wholeNumber(1, Character.MAX_VALUE));
        Tls tls = !spec.get(TLS.name()).isPresent() && port.equals(Optional.of(Tls.IMPLICIT.usualPort))
                ? Tls.IMPLICIT
                : Tls.valueOf(TLS.chosen(spec).toUpperCase(Locale.ROOT));
        if (tls == Tls.NONE && spec.get(ConnectionOptions.AUTHORITY.name()).isPresent()) {
            spec.get(TLS.name()).refuse("A caCertificate needs TLS. Remove it, or choose starttls or implicit.");
        }
        boolean signsIn =
                spec.get(USER.name()).isPresent() || spec.get(PASSWORD.name()).isPresent();
        Spec from = spec.get("from");
        Matcher named = NAME_AND_ADDRESS.matcher(from.text());
        boolean hasName = named.matches();
        return new SmtpConnector(
                host.text(),
                port.orElse(tls.usualPort),
                tls,
                signsIn
                        ? new Connector.Login(
                                spec.get(USER.name()).text(),
                                new Secret(spec.get(PASSWORD.name()).text()))
                        : null,
                MailAddresses.one(hasName ? from.part(named.group(2)) : from),
                hasName ? named.group(1).strip() : "",
                ConnectionOptions.parse(spec));
    }

    @Override
    public MailRecipients alertTarget(Spec to) {
        List<String> addresses = MailAddresses.parse(to);
        if (addresses.isEmpty()) {
            to.refuse("Alerts by e-mail need to, with at least one address.");
        }
        return new MailRecipients(addresses);
    }
}
