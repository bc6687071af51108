package dev.sluice.runtime.monitor.alert;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;
import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.model.pipeline.ReportSettings;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.SmtpKind.SmtpConnector;
import dev.sluice.runtime.auth.user.UserAccess;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.report.ReportRoutes;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.target.smtp.Mail;
import dev.sluice.runtime.target.smtp.MailServer;
import jakarta.mail.util.ByteArrayDataSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a run's report as it is now, and sends it to whoever sent the file. */
public record ReportMailer(ReportRoutes reports, ConnectorStore connectors, UserAccess users) {
    private static final Logger LOG = LoggerFactory.getLogger(ReportMailer.class);
    private static final int MOST_ROWS = 10_000;

    /** With its encoding, this stays under the 10 MB that many mail servers take. */
    private static final int MOST_BYTES = 7_000_000;

    /** Sends nothing, and gives no problem, if the run has been undone or mended meanwhile, or reports are turned off. */
    Optional<Problem> send(String pipelineId, QueuedReport queued) {
        // A report is the same for everyone who may get it, with sensitive values hidden.
        return Caller.owner(new Caller.Peer("", false)).runAs(() -> sendIfOwed(pipelineId, queued));
    }

    private Optional<Problem> sendIfOwed(String pipelineId, QueuedReport queued) {
        LivePipeline pipeline = reports.runs().pipelines().byId(pipelineId).orElse(null);
        ReportSettings settings =
                pipeline == null ? null : pipeline.pipeline().alerts().reports();
        Run run = reports.runs().store().find(queued.id()).orElse(null);
        if (pipeline == null || settings == null || run == null || run.status() != RunApi.Status.PARTIAL) {
            return Optional.empty();
        }
        RunApi.Receipt receipt = reports.runs().receipts().get(run.id());
        if (receipt.open() == 0) {
            return Optional.empty();
        }
        String uploader = Optional.ofNullable(run.origin().sender())
                .flatMap(userId -> users.memberName(pipeline.ids().organisationId(), userId))
                .orElse(null);
        List<String> to = settings.recipients(uploader, receipt.publisherToken());
        if (to.isEmpty()) {
            return Optional.of(refused("the file's sender has no address, and alerts.reports gives none", ""));
        }
        Optional<Connector> connector = connectors.find(pipeline.ids().projectId(), settings.connector());
        if (!(connector.map(Connector::options).orElse(null) instanceof SmtpConnector smtp)) {
            return Optional.of(unavailable("the connector " + settings.connector() + " was replaced or deleted", ""));
        }
        var server = new MailServer(settings.connector(), smtp);
        // During an outage, the report is not made anew for each try.
        Optional<Problem> outage = queued.sendingTrouble() == null ? Optional.empty() : server.check();
        return outage.or(() -> send(server, receipt, to));
    }

    private Optional<Problem> send(MailServer server, RunApi.Receipt receipt, List<String> to) {
        Mail.Attachment workbook;
        try {
            workbook = receipt.open() > MOST_ROWS ? null : workbook(receipt);
        } catch (IOException | RuntimeException e) {
            LOG.warn(
                    "The report of the run {} could not be made: {}",
                    receipt.runId(),
                    e.getClass().getName());
            return Optional.of(unavailable("the report could not be made", ""));
        }
        String subject = String.format(
                Locale.ENGLISH,
                "%s: %,d of %,d rows could not be loaded",
                receipt.name(),
                receipt.failed(),
                receipt.read());
        Optional<Problem> problem =
                server.send(new Mail(receipt.runId(), to, subject, text(receipt, workbook != null), workbook));
        if (problem.isEmpty() && workbook == null) {
            return Optional.of(refused("it is too large for e-mail, so the sender got only the counts", ""));
        }
        if (problem.isEmpty()) {
            reports.runs().store().addNote(receipt.runId(), "The report was e-mailed to the file's sender.");
        }
        return problem;
    }

    /** Null if it is too large. */
    private Mail.@Nullable Attachment workbook(RunApi.Receipt receipt) throws IOException {
        Routes.Download report = reports.report(new ReportApi.Report(receipt.runId(), ReportApi.Format.XLSX));
        var bytes = new ByteArrayOutputStream();
        var limited = new ThresholdingOutputStream(
                MOST_BYTES, null, out -> out.isThresholdExceeded() ? OutputStream.nullOutputStream() : bytes);
        report.body().writeTo(limited);
        return limited.isThresholdExceeded()
                ? null
                : new Mail.Attachment(
                        "Report on " + receipt.name().replaceFirst("\\.\\w+$", ""),
                        "xlsx",
                        new ByteArrayDataSource(bytes.toByteArray(), report.contentType()));
    }

    private static String text(RunApi.Receipt receipt, boolean attached) {
        return String.format(
                Locale.ENGLISH,
                """
                Some rows of your file %s could not be loaded.

                Rows read: %,d
                Loaded: %,d
                Left out by a rule: %,d
                Not loaded: %,d

                %s%s

                Reference: %s
                """,
                receipt.name(),
                receipt.read(),
                receipt.delivered(),
                receipt.filtered(),
                receipt.failed(),
                receipt.reason() == null
                        ? ""
                        : "A part of the file could not be read at all, and is not counted here.\n\n",
                attached
                        ? "The attached workbook lists those rows, and says what is wrong with each. Correct them there, and send the workbook as you sent the file."
                        : "The list of those rows is too large for e-mail. Ask the file's recipient for it.",
                receipt.runId());
    }
}
