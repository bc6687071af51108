package dev.sluice.desktop.feature.failures.repair;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.NewReplay;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.ReplayApi.Remaining;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplayViewModelTest {
    private static final PipelineRef PRICES = PipelineRef.parse("acme/markets/prices");
    private static final RecordChange TRIM = new RecordChange(
            Json.read(
                    "[{\"transformation_fn\": \"trim\", \"transformation_params\": {\"key\": \"close\"}}]",
                    JsonNode.class),
            null);

    private final ViewModelFixture fixture = new ViewModelFixture();
    private ReplayViewModel model;
    private boolean closed;

    @BeforeEach
    void open() {
        fixture.answer(FailureApi.CAUSES, _ -> new FailureApi.Causes(List.of(), 4, true, Instant.EPOCH, 60));
        var remaining = new Remaining("close is not a decimal", "schema", "close", 2, List.of());
        fixture.answer(
                ReplayApi.PREVIEW,
                _ -> new Preview(7, 1, 0, 2, List.of(), List.of(remaining), new Progress(4, 4, null)));
        Selection selection = Selection.of(PRICES.toString()).withIds(List.of("a", "b", "c", "d"));
        model = new ReplayViewModel(fixture.workspace(), new ActionScope(selection, PRICES, "", null), _ -> {});
        model.onFinished(() -> closed = true);
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void thePreviewCountsRecordsAndOffersARepairForThoseThatWouldFailAgain() {
        preview(RecordChange.NONE);

        assertThat(model.buttonText()).isEqualTo("Replay 3 records");
        assertThat(model.previewNote()).startsWith("Tried with version 7");
        assertThat(model.warning(null).text())
                .isEqualTo("2 records would fail again without a repair: close is not a decimal.");
        assertThat(model.warning(null).verb()).isEmpty();
        model.warning(() -> {}).action().run();
        assertThat(closed).isTrue();
    }

    @Test
    void aRepeatedStartKeepsItsRequestIdUntilTheChangeDiffers() {
        fixture.answer(ReplayApi.START, _ -> {
            throw ApiException.conflict("Not now.");
        });
        preview(RecordChange.NONE);
        failToStart();
        failToStart();
        model.setChange(TRIM);
        assertThat(model.submitError()).isNull();
        failToStart();

        List<String> ids =
                fixture.sent(NewReplay.class).stream().map(NewReplay::requestId).toList();
        assertThat(ids.get(0)).isEqualTo(ids.get(1)).isNotEqualTo(ids.get(2));
        assertThat(closed).isFalse();
    }

    @Test
    void anIncompleteFormCannotStartAndSaysWhy() {
        preview(TRIM);

        model.setIncomplete("close must be a number.");

        assertThat(model.canStart()).isFalse();
        assertThat(model.verdict().text()).isEqualTo("close must be a number.");
    }

    @Test
    void cancellingAsksFirstWhenThereAreEdits() {
        model.setChange(RecordChange.NONE);
        model.markUnedited();
        model.setChange(TRIM);

        model.cancel("Discard this repair?", "It is not saved.");

        assertThat(closed).isFalse();
        assertThat(fixture.question()).startsWith("Discard this repair?");
        fixture.confirm();
        assertThat(closed).isTrue();
    }

    private void preview(RecordChange change) {
        model.setChange(change);
        fixture.runUntil(() -> model.preview().isPresent());
    }

    private void failToStart() {
        model.start(null);
        fixture.runUntil(() -> model.submitError() != null);
        assertThat(model.submitError().text()).isEqualTo("The replay did not start. Not now.");
    }
}
