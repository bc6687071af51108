package dev.sluice.desktop.feature.overview;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.overview.AlertSettingsViewModel.SilenceUnit;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.target.ConnectorType;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertSettingsViewModelTest {
    private final ViewModelFixture fixture = new ViewModelFixture();

    @AfterEach
    void close() {
        fixture.close();
    }

    @ParameterizedTest
    @CsvSource({"90, 90, MINUTES", "120, 2, HOURS", "2880, 2, DAYS"})
    void theTimeWithoutInputIsShownInItsLargestWholeUnit(int minutes, String amount, SilenceUnit unit) {
        AlertSettingsViewModel model = open("{\"maxSilenceMinutes\": " + minutes + "}");

        assertThat(model.silence.get()).isEqualTo(amount);
        assertThat(model.unit.get()).isEqualTo(unit);
    }

    @ParameterizedTest
    @CsvSource({
        "100, '', The failure rate",
        "-1, '', The failure rate",
        "'', 0, The time without",
        "'', 9000, The time without"
    })
    void aLimitOutOfRangeIsRefusedUntilItIsEdited(String percent, String hours, String refusal) {
        AlertSettingsViewModel model = open("{}");
        model.percent.set(percent);
        model.silence.set(hours);

        model.save();

        assertThat(model.submission.busy.get()).isFalse();
        assertThat(model.submission.message.getValue().text()).startsWith(refusal);
        model.percent.set("5");
        assertThat(model.submission.message.getValue()).isNull();
    }

    @Test
    void emptyingEveryFieldRemovesTheAlertsFromTheDefinition() {
        AlertSettingsViewModel model = open("{\"maxFailurePercent\": 5}");
        fixture.answer(CatalogApi.SAVE_PIPELINE, _ -> model.pipeline);
        model.percent.set("");

        model.save();

        fixture.runUntil(() -> !fixture.notices().isEmpty());
        CatalogApi.NewVersion saved = fixture.sent(CatalogApi.NewVersion.class).getFirst();
        assertThat(saved.baseVersion()).isEqualTo(3);
        assertThat(saved.definition()).hasToString("{\"pipelineCode\":\"prices\"}");
    }

    @Test
    void addressesAreCheckedAndWhatTheFormDoesNotShowIsKept() {
        AlertSettingsViewModel model = open("""
                {"connector": "mail", "to": "ops@example.com", "expect": {"schedule": "0 6 * * 1-5", "zone": "Europe/Berlin"},
                 "reports": {"connector": "mail", "publishers": {"north": "north@example.com"}}}""");
        fixture.answer(CatalogApi.SAVE_PIPELINE, _ -> model.pipeline);
        model.to.set("ops@example.com; data");
        model.save();
        assertThat(model.submission.message.getValue().text()).startsWith("data is not an e-mail address");

        model.to.set("ops@example.com; data@example.com");
        model.reportTo.set("desk@example.com");
        model.save();
        fixture.runUntil(() -> !fixture.notices().isEmpty());

        assertThat(fixture.sent(CatalogApi.NewVersion.class)
                        .getFirst()
                        .definition()
                        .path("alerts"))
                .isEqualTo(Json.read("""
                {"connector": "mail", "to": ["ops@example.com", "data@example.com"],
                 "expect": {"schedule": "0 6 * * 1-5", "zone": "Europe/Berlin"},
                 "reports": {"connector": "mail", "to": ["desk@example.com"], "publishers": {"north": "north@example.com"}}}""", JsonNode.class));
    }

    private AlertSettingsViewModel open(String alerts) {
        var summary = new PipelineSummary("id", PipelineRef.parse("acme/markets/prices"), "Prices", 3, true, false);
        JsonNode definition =
                Json.object().put("pipelineCode", "prices").set("alerts", Json.read(alerts, JsonNode.class));
        return new AlertSettingsViewModel(
                fixture.workspace(),
                new PipelineDetail(
                        summary,
                        definition,
                        Map.of("mail", ConnectorType.SMTP),
                        "default",
                        "owner",
                        Instant.EPOCH,
                        null));
    }
}
