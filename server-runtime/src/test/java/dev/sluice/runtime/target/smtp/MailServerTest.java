package dev.sluice.runtime.target.smtp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.SmtpKind.SmtpConnector;
import dev.sluice.domain.target.SmtpKind.Tls;
import dev.sluice.runtime.testkit.SelfSignedCertificate;
import jakarta.mail.Multipart;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.util.ByteArrayDataSource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MailServerTest {
    private static final Mail MAIL = new Mail("1", List.of("a@example.com", "b@example.com"), "Hello", "Text", null);
    private static SelfSignedCertificate certificate;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        certificate = SelfSignedCertificate.create(folder, "EC");
    }

    @ParameterizedTest
    @EnumSource(Tls.class)
    void aCheckSendsNothingAndUntidyTextArrivesAsText(Tls tls) throws Exception {
        try (var server = new LoopbackMailServer(tls, certificate)) {
            assertThat(client(server.connector()).check()).isEmpty();
            assertThat(server.received()).isEmpty();

            String name = "März\r\nBcc: c@example.com =?UTF-8?Q?x?= \"../a\"";
            var file = new Mail.Attachment(
                    name, "xlsx", new ByteArrayDataSource(new byte[] {0, 10, -1}, "application/zip"));
            assertThat(client(server.connector()).send(new Mail("7", MAIL.to(), name, "Größe\n.\n<b>", file)))
                    .isEmpty();

            assertThat(server.received()).map(LoopbackMailServer.Received::to).containsExactly(MAIL.to());
            MimeMessage message = server.received().getFirst().message();
            assertThat(message.getSubject()).isEqualTo("März Bcc: c@example.com = ?UTF-8?Q?x?= \"../a\"");
            assertThat(message.getHeader("Bcc")).isNull();
            assertThat(message.getMessageID()).isEqualTo("<7.sluice@example.com>");
            assertThat(message.getSentDate()).isNotNull();
            assertThat(((InternetAddress) message.getFrom()[0]).getPersonal()).isEqualTo("Büro, Daten");
            var parts = (Multipart) message.getContent();
            assertThat(parts.getBodyPart(0).getContentType()).startsWith("text/plain");
            assertThat(parts.getBodyPart(0).getContent().toString()).isEqualToNormalizingNewlines("Größe\n.\n<b>");
            assertThat(parts.getBodyPart(1).getFileName())
                    .isEqualTo("März Bcc_ c@example.com = _UTF-8_Q_x_= _.._a_.xlsx");
            assertThat(parts.getBodyPart(1).getInputStream()).hasBinaryContent(new byte[] {0, 10, -1});
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"STARTTLS", "IMPLICIT"})
    void nothingGoesToAServerWhoseCertificateIsUnknownOrForAnotherHost(Tls tls) throws Exception {
        try (var server = new LoopbackMailServer(tls, certificate)) {
            assertWaits(server.connector().without("caCertificate"), "no trusted TLS connection to post could be made");
            assertWaits(server.connector().put("host", "127.0.0.1"), "no trusted TLS connection to post could be made");
            assertWaits(server.connector().put("password", "wrong"), "post refused the user or the password");
            assertWaits(
                    server.connector().without(List.of("user", "password")),
                    "post refused mail from sluice@example.com with code 530");
            assertThat(server.received()).isEmpty();
        }
    }

    @Test
    void plainTextMustBeAskedForAndAPasswordIsNeverTakenOnTrust() throws Exception {
        try (var server = new LoopbackMailServer(Tls.NONE, certificate)) {
            assertWaits(server.connector().without("tls"), "post does not offer STARTTLS");
            assertWaits(server.connector().put("tls", "implicit"), "no trusted TLS connection to post could be made");
            assertWaits(server.connector().put("user", "a").put("password", "b"), "post offers no sign-in");
            assertThat(server.received()).isEmpty();
        }
    }

    @Test
    void aBusyMailboxDelaysTheMessageAndAnUnknownOneKeepsItFromNoOther() throws Exception {
        try (var server = new LoopbackMailServer(Tls.STARTTLS, certificate)) {
            server.refuse("a@example.com", 451);
            assertWaits(server.connector(), "post takes no mail for one of the addresses just now");
            assertThat(server.received()).isEmpty();

            server.refuse("a@example.com", 550);
            Problem problem = client(server.connector()).send(MAIL).orElseThrow();

            assertThat(problem.type()).isEqualTo(Problem.Type.TARGET_REFUSED);
            assertThat(problem.cause())
                    .isEqualTo(
                            "post refused a@example.com with code 550, and took the message for the other addresses");
            assertThat(server.received())
                    .map(LoopbackMailServer.Received::to)
                    .containsExactly(List.of("b@example.com"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host     | smtp.example.com:587          | host must be a name alone
            from     | a@example.com, b@example.com  | one e-mail address
            from     | Sluice                        | one e-mail address
            tls      | optional                      | starttls, implicit, none
            password | secret                        | user is missing
            """)
    void aWrongSettingIsRefused(String setting, String value, String message) {
        ObjectNode connector = Json.object().put("host", "localhost").put("from", "a@example.com");

        assertThatThrownBy(() -> client(connector.put(setting, value))).hasMessageContaining(message);
    }

    private static void assertWaits(ObjectNode connector, String cause) {
        Problem problem = client(connector).send(MAIL).orElseThrow();
        assertThat(problem.cause()).isEqualTo(cause);
        assertThat(problem.type()).isEqualTo(Problem.Type.TARGET_UNAVAILABLE);
    }

    private static MailServer client(ObjectNode connector) {
        return new MailServer(
                "post", (SmtpConnector) Spec.read(connector, "A connector", ConnectorType.SMTP::readConnector)
                        .options());
    }
}
