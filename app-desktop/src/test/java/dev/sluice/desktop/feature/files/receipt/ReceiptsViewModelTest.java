package dev.sluice.desktop.feature.files.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.SampleReceipts;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Receipts;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReceiptsViewModelTest {
    private static final Receipt HELD = receipt("held", Status.HELD);
    private static final Receipt ENDED = receipt("ended", Status.SUCCEEDED);

    private final ViewModelFixture fixture = new ViewModelFixture();
    private final ReceiptsViewModel model = new ReceiptsViewModel(fixture.workspace());

    @BeforeEach
    void show() {
        fixture.answer(RunApi.LIST, _ -> new Receipts(List.of(HELD), null));
        fixture.answer(RunApi.GET, run -> receipt(run.id(), Status.HELD));
        model.show(new CatalogScope.All());
        fixture.runUntil(() -> model.open.value().isPresent());
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void theNewestReceiptIsOpenUntilTheUserChoosesOne() {
        assertThat(model.isOpen(HELD)).isTrue();
        list(ENDED, HELD);
        assertThat(model.isOpen(ENDED)).isTrue();

        model.openReceipt(HELD.runId());
        list(receipt("newer", Status.RUNNING), ENDED, HELD);

        assertThat(model.isOpen(HELD)).isTrue();
    }

    @Test
    void aDuplicateIsSkippedAtOnceAndLoadedOnlyAfterAWarning() {
        fixture.answer(RunApi.RESUME, _ -> HELD);

        model.skipDuplicate(HELD);
        fixture.runUntil(() -> !model.asking.busy.get());
        model.loadDuplicate(HELD);
        assertThat(fixture.question()).contains("a.csv", "twice");
        assertThat(fixture.sent(RunApi.Restart.class)).hasSize(1);
        fixture.confirm();
        fixture.runUntil(() -> !model.asking.busy.get());

        assertThat(fixture.sent(RunApi.Restart.class))
                .map(RunApi.Restart::options)
                .containsExactly(Json.object().put("duplicates", "skip"), null);
    }

    @Test
    void aPartialRunLooksFinishedOnlyWhenNothingIsOpenAndEveryFileWasRead() {
        String counts = "\"read\": 200, \"delivered\": 56, \"failed\": 144, ";
        Receipt some = SampleReceipts.of("r", Status.PARTIAL, counts + "\"open\": 81");
        Receipt none = SampleReceipts.of("r", Status.PARTIAL, counts + "\"open\": 0");
        Receipt unread = SampleReceipts.of("r", Status.PARTIAL, counts + "\"reason\": \"b.csv is damaged.\"");

        assertThat(RunLabels.outcome(some)).endsWith("144 failed, 81 still open");
        assertThat(RunLabels.state(some)).isNull();
        assertThat(RunLabels.state(none).tone()).isEqualTo(Tone.SUCCESS);
        assertThat(RunLabels.state(unread).tone()).isEqualTo(Tone.WARNING);
    }

    @Test
    void aRunThatIsBeingUndoneOffersNoOtherChange() {
        Rights rights = fixture.workspace().rights();
        assertThat(RunAction.of(SampleReceipts.of("r", Status.SUCCEEDED, "\"read\": 1"), rights))
                .containsExactly(RunAction.UNDO, RunAction.RUN_AGAIN, RunAction.REPLACE);
        assertThat(RunAction.of(SampleReceipts.of("r", Status.PARTIAL, "\"read\": 1, \"open\": 1"), rights))
                .contains(RunAction.REPORT);
        assertThat(RunAction.of(SampleReceipts.of("r", Status.UNDOING, "\"read\": 1, \"open\": 1"), rights))
                .isEmpty();
        String paused = "\"undo\": {\"runId\": \"r\", \"status\": \"paused\", \"targets\": []}";
        assertThat(RunAction.of(SampleReceipts.of("r", Status.UNDOING, paused), rights))
                .containsExactly(RunAction.CANCEL_UNDO);
        assertThat(RunAction.of(SampleReceipts.of("r", Status.UNDONE, "\"read\": 1"), rights))
                .containsExactly(RunAction.RUN_AGAIN);
    }

    @Test
    void cancellingARunAsksFirstAndReportsARefusal() {
        fixture.answer(RunApi.CANCEL, _ -> {
            throw ApiException.conflict("It has ended.");
        });

        model.cancelRun(HELD);
        assertThat(fixture.question()).startsWith("Cancel this run?");
        fixture.confirm();

        fixture.runUntil(() -> !fixture.notices().isEmpty());
        assertThat(fixture.notices()).containsExactly("The run was not cancelled: It has ended.");
    }

    private void list(Receipt... runs) {
        var page = new Receipts(List.of(runs), null);
        fixture.answer(RunApi.LIST, _ -> page);
        model.refresh();
        fixture.runUntil(() -> model.receipts.value().equals(Optional.of(page)));
    }

    private static Receipt receipt(String runId, Status status) {
        return SampleReceipts.of(runId, status, "");
    }
}
