package dev.sluice.runtime.target.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.SmtpKind.SmtpConnector;
import jakarta.activation.DataHandler;
import jakarta.activation.DataSource;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.UnsupportedEncodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message in plain text. Its subject and its attachment's name may hold any text.
 *
 * @param id makes its Message-ID, by which a mailbox knows a message that comes twice
 */
public record Mail(
        String id,
        List<String> to,
        String subject,
        String text,
        @Nullable Attachment attachment) {
    private static final int LONGEST_SUBJECT = 200;
    private static final int LONGEST_NAME = 100;

    /** {@code ending} follows the name after a dot. */
    public record Attachment(String name, String ending, DataSource content) {}

    MimeMessage toMime(Session session, SmtpConnector connector) throws MessagingException {
        var message = new MimeMessage(session);
        try {
            message.setFrom(new InternetAddress(
                    connector.from(), connector.fromName().isEmpty() ? null : connector.fromName(), UTF_8.name()));
        } catch (UnsupportedEncodingException e) {
            throw new IllegalStateException(e);
        }
        message.setRecipients(Message.RecipientType.TO, String.join(",", to));
        message.setSubject(headerText(subject, LONGEST_SUBJECT), UTF_8.name());
        // Keeps out-of-office replies away.
        message.setHeader("Auto-Submitted", "auto-generated");
        if (attachment == null) {
            message.setText(text, UTF_8.name());
        } else {
            var body = new MimeBodyPart();
            body.setText(text, UTF_8.name());
            var file = new MimeBodyPart();
            file.setDataHandler(new DataHandler(attachment.content()));
            file.setFileName(headerText(attachment.name(), LONGEST_NAME).replaceAll("[\\\\/:*?\"<>|]", "_") + "."
                    + attachment.ending());
            message.setContent(new MimeMultipart(body, file));
        }
        message.saveChanges();
        message.setHeader("Message-ID", "<" + id + connector.from().replaceFirst("^.*@", ".sluice@") + ">");
        return message;
    }

    /** One line, with nothing that turns its direction or that a mail program would decode. */
    private static String headerText(String text, int longest) {
        return Values.truncate(text, longest)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+", " ")
                .replace("=?", "= ?");
    }
}
