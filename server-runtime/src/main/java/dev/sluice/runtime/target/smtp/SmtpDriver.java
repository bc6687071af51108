package dev.sluice.runtime.target.smtp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.SmtpKind.MailRecipients;
import dev.sluice.domain.target.SmtpKind.SmtpConnector;
import dev.sluice.domain.target.SmtpKind.Tls;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.util.List;

/** Sends each alert as one e-mail. Its deliveries are always alerts, as no pipeline may name it as a target. */
public final class SmtpDriver implements TargetDriver<SmtpConnector, MailRecipients> {
    @Override
    public List<String> hosts(String name, SmtpConnector connector) {
        return List.of(connector.host());
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, SmtpConnector connector, MailRecipients target) {
        var server = new MailServer(name, connector);
        return (alerts, _) -> alerts.stream()
                .flatMap(
                        alert -> server
                                .send(mail(alert.data(), target.to()))
                                .map(problem -> DeliveryFailure.of(alert, problem))
                                .stream())
                .toList();
    }

    @Override
    public List<Finding> check(ProjectRef project, String name, SmtpConnector connector, List<MailRecipients> targets) {
        Finding good = Finding.good("The mail server answers"
                + (connector.login() == null ? "" : ", and takes the user and the password") + ". Nothing was sent.");
        return new MailServer(name, connector)
                .check()
                .map(problem -> List.of(Finding.fault(problem)))
                .orElse(
                        connector.tls() == Tls.NONE
                                ? List.of(good, Finding.note("Without TLS, messages and any password travel in clear."))
                                : List.of(good));
    }

    private static Mail mail(JsonNode alert, List<String> to) {
        String pipeline = alert.path("pipeline").asText();
        String title = alert.path("title").asText();
        String run = alert.hasNonNull("runId") ? "Run: " + alert.path("runId").asText() + "\n" : "";
        return new Mail(
                alert.path("id").asText(),
                to,
                pipeline + ": " + title,
                "%s\n\n%s\n\nPipeline: %s\n%sRaised: %s\n"
                        .formatted(
                                title,
                                alert.path("detail").asText(),
                                pipeline,
                                run,
                                alert.path("at").asText()),
                null);
    }
}
