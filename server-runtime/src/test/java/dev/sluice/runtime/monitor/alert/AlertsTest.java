package dev.sluice.runtime.monitor.alert;

import static com.mongodb.client.model.Filters.eq;
import static dev.sluice.runtime.testkit.FailingProject.SOON;
import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.AlertApi.Alert;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.AlertApi.Sending;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.SlackStandIn;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertsTest {
    private static final String SCHEMA = "schema: {fields: [{name: close, type: decimal, min: 0}]}";

    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject project = new FailingProject(runtime);
    private final PipelineOverview watched = new PipelineOverview(runtime, project.pipeline);
    private final HttpSink pager = new HttpSink();

    @AfterEach
    void close() {
        project.close();
        pager.close();
    }

    @Test
    void aCauseIsOneMessageHoweverManyRecordsAndAnotherWhenItComesBack() {
        runtime.apply(project.project, "connectors: {pager: {type: http, url: \"%s\"}}".formatted(pager.url()));
        project.define(SCHEMA, "alerts: {connector: pager}");
        pager.answer(503);
        project.fail(records(30, "\"secret\""));

        Alert alert = when(
                        watched,
                        alerts -> !alerts.isEmpty() && alerts.getFirst().sendingTrouble() != null)
                .getFirst();
        assertThat(alert.title()).isEqualTo("New cause: close is not a decimal");
        assertThat(alert.sending()).isEqualTo(Sending.WAITING);
        assertThat(alert.cause())
                .isEqualTo(project.causes(project.open).getFirst().id());
        pager.answer(200);
        project.fail(records(5, "\"n/a\""));
        when(watched, alerts -> alerts.getFirst().sending() == Sending.SENT);
        project.atRest(project.start(project.open, ZERO_FOR_NA.replace("n/a", "secret"), null));
        project.atRest(project.start(project.open, ZERO_FOR_NA, null));
        project.fail(records(1, "\"n/a\""));

        List<Alert> both =
                when(watched, alerts -> alerts.size() > 1 && alerts.getLast().sending() == Sending.SENT);
        assertThat(pager.received())
                .map(message -> message.path("title").asText())
                .containsExactly("New cause: close is not a decimal", "Back again: close is not a decimal");
        assertThat(pager.requests().getFirst().headers().getFirst("Idempotency-Key"))
                .isEqualTo(alert.id());
        assertThat(pager.received().toString())
                .contains(project.pipeline.toString())
                .doesNotContain("secret");
        assertThat(both.getFirst().endedAt()).isNotNull();
        runtime.api().call(AlertApi.DISMISS, new AlertApi.Dismissal(List.of(alert.id())));
        assertThat(watched.alerts()).containsExactly(both.getLast());
    }

    @Test
    void aRateOverTheLimitAndSilenceAreAlertsAndInputEndsTheSilence() {
        project.define(SCHEMA, "alerts: {maxFailurePercent: 12.5, maxSilenceMinutes: 120}");
        String id = watched.figures().summary().pipelineId();
        var expectations = runtime.mongo().getDatabase("sluice").getCollection("alert_expectations");
        await().atMost(SOON).until(() -> expectations.countDocuments(eq(id)) == 1);
        assertThat(watched.alerts()).isEmpty();
        expectations.updateOne(eq(id), Updates.set("since", Instant.now().minusSeconds(7201)));
        assertThat(when(watched, alerts -> !alerts.isEmpty()))
                .map(Alert::title)
                .containsExactly("No input for over 2 hours");

        project.send(records(14, "1"));
        await().atMost(SOON).until(() -> watched.counts().equals("14+0+0"));
        project.fail(records(2, "-1"));
        when(watched, alerts -> alerts.size() == 2 && alerts.getFirst().endedAt() != null);
        assertThat(watched.figures().ongoing()).as("at the limit").containsExactly(Kind.NEW_CAUSE);
        project.fail(records(4, "-1"));

        Alert rate = when(watched, alerts -> alerts.size() == 3).getLast();
        assertThat(rate.title()).isEqualTo("30% of records are failing");
        assertThat(rate.detail()).isEqualTo("6 of 20 records failed in 5 minutes. The limit is 12.5%.");
        assertThat(rate.sending()).isNull();
    }

    @Test
    void filesThatOnePauseHoldsAreOneMessageAndAFilesNameMentionsNobody() {
        try (var slack = new SlackStandIn()) {
            var uploads = new FileProject(runtime);
            var files = new PipelineOverview(runtime, uploads.pipeline());
            runtime.apply(
                    uploads.pipeline().project(),
                    "connectors: {team: {type: slack, token: %s, apiUrl: \"%s\"}}"
                            .formatted(SlackStandIn.TOKEN, slack.apiUrl()));
            String alerts = "\"alerts\": {\"connector\": \"team\", \"channel\": \"" + SlackStandIn.CHANNEL + "\"}";
            uploads.define(alerts + ", \"paused\": true");
            uploads.load(FileProject.csv(1, 2));
            uploads.load(FileProject.csv(3, 4));
            when(files, raised -> !raised.isEmpty());
            assertThat(files.figures().heldRuns()).isEqualTo(2);

            uploads.define(alerts);
            uploads.put(uploads.key("<!channel>", "zip"), "no archive");

            List<Alert> raised =
                    when(files, all -> all.size() > 1 && all.getLast().sending() == Sending.SENT);
            assertThat(raised).map(Alert::kind).containsExactly(Kind.RUN_HELD, Kind.RUN_REJECTED);
            assertThat(slack.posted()).hasSize(2);
            assertThat(slack.posted().getLast().body().path("text").asText())
                    .contains(
                            "File rejected",
                            "&lt;!channel&gt;",
                            uploads.pipeline().toString())
                    .doesNotContain("<");
        }
    }

    @Test
    void aRunThatWaitsForADeletionRaisesNoAlert() {
        var held = new FileProject(runtime).define(FileProject.TYPED);
        var heldOverview = new PipelineOverview(runtime, held.pipeline());
        var database = runtime.mongo().getDatabase("sluice");
        var pipeline = eq(heldOverview.figures().summary().pipelineId());
        database.getCollection("pipelines").updateOne(pipeline, Updates.set("closedBy", "a slow deletion"));
        database.getCollection("catalogStamp").updateOne(eq("catalog"), Updates.set("stamp", held.code()));
        String key = held.key("waiting", "csv");
        held.put(key, FileProject.csv(1, 2));
        held.when(key, run -> run.status() == RunApi.Status.QUEUED);

        // This alert shows that the conditions were evaluated while the run waited.
        project.define(SCHEMA);
        project.fail(records(1, "-1"));
        when(watched, alerts -> !alerts.isEmpty());

        assertThat(heldOverview.alerts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, held", "true, File rejected"})
    void anAlertQuotesNothingOfAFile(boolean acceptColumns, String alert) {
        var uploads = new FileProject(runtime)
                .define("\"file\": {\"headerRow\": 1, \"acceptColumns\": " + acceptColumns + "}, " + FileProject.TYPED);
        var files = new PipelineOverview(runtime, uploads.pipeline());

        assertThat(uploads.load("a-private-value,2\nx,y\n").reason()).contains("a-private-value");

        assertThat(when(files, raised -> !raised.isEmpty()).toString())
                .contains(alert)
                .doesNotContain("a-private-value");
    }

    @Test
    void wrongSettingsAreRefusedWithTheWayOut() {
        assertThatThrownBy(() -> project.define(
                        "alerts: {connector: local-mongodb, maxFailurePercent: 100, maxSilenceMinutes: 0, email: a}"))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.flaws())
                                .map(Flaw::message)
                                .containsExactlyInAnyOrder(
                                        "\"email\" is not known here. Use one of: connector, channel, to, maxFailurePercent, maxSilenceMinutes, expect, reports.",
                                        "There is no Slack, HTTP or SMTP connector \"local-mongodb\". Use one of: desk.",
                                        "maxFailurePercent must be a number from 0 to under 100.",
                                        "maxSilenceMinutes must be a whole number from 1 to 527040."));
        assertThatThrownBy(() -> project.define("alerts: {connector: desk, channel: general}"))
                .hasMessageContaining("A channel needs a Slack connector");
    }

    private static List<Alert> when(PipelineOverview pipeline, Predicate<List<Alert>> wanted) {
        return await().atMost(SOON).until(pipeline::alerts, wanted);
    }
}
