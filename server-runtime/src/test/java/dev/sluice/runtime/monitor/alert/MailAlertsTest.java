package dev.sluice.runtime.monitor.alert;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static dev.sluice.runtime.testkit.FileProject.TIMEOUT;
import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.TestOrganisation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.AlertApi.Alert;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.AlertApi.Sending;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.SmtpKind.Tls;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.target.smtp.LoopbackMailServer;
import dev.sluice.runtime.target.smtp.LoopbackMailServer.Received;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.SelfSignedCertificate;
import dev.sluice.runtime.testkit.TcpProxy;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestRuntime;
import jakarta.mail.Multipart;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MailAlertsTest {
    private static final String SCHEMA = """
            "schema": {"fields": [{"name": "n", "type": "int"}, {"name": "close", "type": "decimal"},
                                  {"name": "pin", "type": "string", "sensitive": true}]}""";

    private LoopbackMailServer server;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        server = new LoopbackMailServer(Tls.STARTTLS, SelfSignedCertificate.create(folder, "EC"));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aMissedDeadlineIsOneMailAndAFileEndsItsAlert() throws Exception {
        FileProject project = FileProject.typed();
        connect(project, server.connector());
        int hour =
                Instant.now().minus(Duration.ofHours(3)).atZone(ZoneOffset.UTC).getHour();
        project.define(FileProject.TYPED + """
                , "alerts": {"connector": "post", "to": ["a@example.com", "b@example.com"],
                             "expect": {"schedule": "0 %d * * *"}}""".formatted(hour));
        var pipeline = eq(overview(project).figures().summary().pipelineId());
        var progress = project.runtime().mongo().getDatabase("sluice").getCollection("expectedArrivals");
        await().atMost(TIMEOUT).until(() -> progress.countDocuments(pipeline) == 1);
        assertThat(overview(project).alerts()).isEmpty();

        server.refuse("a@example.com", 451);
        progress.updateOne(pipeline, Updates.set("judgedUntil", Instant.now().minus(Duration.ofDays(1))));
        Alert alert = when(project, Kind.FILE_MISSING, one -> one.sendingTrouble() != null);
        server.acceptAll();
        when(project, Kind.FILE_MISSING, one -> one.sending() == Sending.SENT);
        project.load(csv(1, 2));
        when(project, Kind.FILE_MISSING, one -> one.endedAt() != null);

        assertThat(alert.title()).matches("No file by %02d:00 on .* \\(UTC\\)".formatted(hour));
        assertThat(server.received()).map(Received::to).containsExactly(List.of("a@example.com", "b@example.com"));
        var message = server.received().getFirst().message();
        assertThat(message.getSubject()).isEqualTo(project.pipeline() + ": " + alert.title());
        assertThat(message.getContent().toString()).contains(alert.detail());
    }

    @Test
    void theConnectorKeepsToTheRulesOfConnectorsAndIsNoTarget() {
        try (var organisation = new TestOrganisation()) {
            FileProject project = organisation.fileProject();
            var ref = project.pipeline().project();
            var saved = connect(project, server.connector());
            AdminApi admin = organisation.join(Role.ADMIN).api();

            assertThat(saved.secrets()).containsExactly("/password");
            assertThat(saved.toString()).doesNotContain(LoopbackMailServer.PASSWORD);
            assertThat(admin.call(ConnectorApi.TEST, new ConnectorApi.Trial(ref, "post", null))
                            .findings())
                    .map(Finding::level)
                    .containsExactly(Finding.Level.GOOD);
            assertThat(server.received()).isEmpty();
            assertThat(refusal(() ->
                            admin.call(ConnectorApi.SAVE, new ConnectorApi.Definition(ref, "own", server.connector()))))
                    .hasMessageContaining("leads to the machine that Sluice runs on");

            project.define(FileProject.TYPED + ", \"alerts\": {\"reports\": {\"connector\": \"post\"}}");
            assertThat(refusal(() -> admin.call(ConnectorApi.DELETE, new ConnectorApi.OfConnector(ref, "post"))))
                    .hasMessageContaining("is used by");
            assertThat(refusal(() -> project.define("\"alerts\": {\"connector\": \"post\"}")))
                    .hasMessageContaining("need to, with at least one address");
            assertThat(refusal(() -> project.define(
                            "\"alerts\": {\"connector\": \"post\", \"to\": \"a@example.com\\nBcc: b\"}")))
                    .hasMessageContaining("one e-mail address");
            assertThat(refusal(() ->
                            project.deliverTo("{}", "{\"connector\": \"post\"}").define(FileProject.TYPED)))
                    .hasMessageContaining("There is no connector \"post\"");
        }
    }

    @Test
    void eachSenderGetsTheReportOfTheirOwnFileAndAnAlertTellsOfTheOthers() throws Exception {
        try (var organisation = new TestOrganisation()) {
            FileProject project = organisation.fileProject().define(SCHEMA);
            String address = TestOrganisation.newName() + "@example.com";
            organisation
                    .owner()
                    .call(
                            UserApi.CREATE,
                            new UserApi.NewUser(
                                    organisation.organisation(), address, Role.UPLOADER, TestOrganisation.PASSWORD));
            AdminApi uploader =
                    organisation.signIn(address, TestOrganisation.PASSWORD).api();
            organisation.load(uploader, "n,close,pin\n1,before the choice,x\n");
            connect(project, server.connector());
            project.define(SCHEMA + """
                    , "alerts": {"reports": {"connector": "post", "publishers": {"north": "north@example.com"}}}""");

            organisation.load(uploader, "n,close,pin\n2,1.5,x\n");
            Receipt run = organisation.load(uploader, "n,close,pin\n3,1.5,x\n4,n/a,hush-4711\n");
            project.when(
                    run.file(), receipt -> receipt.notes().contains("The report was e-mailed to the file's sender."));
            project.put(project.key("north.2026-03-15.1", "csv"), "n,close,pin\n5,n/a,x\n");
            await().atMost(TIMEOUT).until(() -> server.received().size() > 1);
            Receipt anonymous = project.load("n,close,pin\n6,n/a,x\n");
            Alert alert = when(project, Kind.REPORT_NOT_SENT, _ -> true);

            assertThat(alert.runId()).isEqualTo(anonymous.runId());
            assertThat(alert.detail()).contains("the file's sender has no address");
            assertThat(server.received())
                    .map(Received::to)
                    .containsExactly(List.of(address), List.of("north@example.com"));
            var message = server.received().getFirst().message();
            assertThat(message.getSubject()).isEqualTo(run.name() + ": 1 of 2 rows could not be loaded");
            var parts = (Multipart) message.getContent();
            assertThat(parts.getBodyPart(0).getContent().toString()).contains("Loaded: 1", run.runId());
            assertThat(parts.getBodyPart(1).getFileName()).endsWith(".xlsx");
            try (var book = new ReadableWorkbook(parts.getBodyPart(1).getInputStream())) {
                assertThat(book.getSheets().toList().getLast().read().toString())
                        .contains("n/a", "close is not a number", "[sensitive value hidden]")
                        .doesNotContain("hush-4711");
            }
        }
    }

    @Test
    void aReportThatIsTooLargeIsLeftOutAndBothSidesAreTold() throws Exception {
        FileProject project = FileProject.typed();
        connect(project, server.connector());
        project.define(FileProject.TYPED
                + ", \"alerts\": {\"reports\": {\"connector\": \"post\", \"to\": \"a@example.com\"}}");
        var rows = new StringBuilder("n,close,note\n1,1.5,x\n");
        var random = new Random(1);
        byte[] noise = new byte[22_000];
        for (int n = 2; n < 352; n++) {
            random.nextBytes(noise);
            rows.append(n + ",n/a," + Base64.getEncoder().encodeToString(noise) + "\n");
        }
        project.load(rows.toString());

        assertThat(when(project, Kind.REPORT_NOT_SENT, _ -> true).detail()).contains("too large for e-mail");
        assertThat(server.received()).hasSize(1);
        assertThat(server.received().getFirst().message().getContent().toString())
                .contains("Not loaded: 350", "too large for e-mail");
    }

    @Test
    @Tag("slow")
    void aReportOutlastsAnOutageAndARestartAndIsSentOnce() throws Exception {
        try (var proxy = new TcpProxy(server.connector().path("port").asInt());
                TestRuntime runtime = TestRuntime.builder()
                        .timeout(Timeout.ALERT_CHECK, Duration.ofSeconds(1))
                        .start()) {
            var project = new FileProject(runtime).define(FileProject.TYPED);
            connect(project, server.connector().put("port", proxy.port()));
            project.define(FileProject.TYPED
                    + ", \"alerts\": {\"reports\": {\"connector\": \"post\", \"to\": \"a@example.com\"}}");
            project.load(csv(1, 2, n -> n == 1));
            // A mail that the server has, but whose sending is not noted yet, would be sent again.
            var reports = runtime.mongo().getDatabase("sluice").getCollection("reportMails");
            await().atMost(TIMEOUT).until(() -> reports.countDocuments(exists("sendAt", false)) == 1);
            proxy.down(true);
            project.load(csv(3, 5, n -> n == 3));
            assertThat(when(project, Kind.REPORT_NOT_SENT, _ -> true).detail()).contains("post cannot be reached");

            runtime.kill();
            runtime.start();
            proxy.down(false);
            when(project, Kind.REPORT_NOT_SENT, alert -> alert.endedAt() != null);

            assertThat(server.received()).hasSize(2);
            assertThat(server.received().getLast().message().getSubject()).endsWith("1 of 3 rows could not be loaded");
        }
    }

    private static ConnectorApi.ConnectorInfo connect(FileProject project, ObjectNode connector) {
        return project.runtime()
                .api()
                .call(
                        ConnectorApi.SAVE,
                        new ConnectorApi.Definition(project.pipeline().project(), "post", connector));
    }

    private static PipelineOverview overview(FileProject project) {
        return new PipelineOverview(project.runtime(), project.pipeline());
    }

    /** Waits long enough for the claim of a process that was killed while it sent. */
    private static Alert when(FileProject project, Kind kind, Predicate<Alert> wanted) {
        return await().atMost(Duration.ofMinutes(5))
                .until(
                        () -> overview(project).alerts().stream()
                                .filter(alert -> alert.kind() == kind && wanted.test(alert))
                                .toList(),
                        found -> !found.isEmpty())
                .getFirst();
    }
}
