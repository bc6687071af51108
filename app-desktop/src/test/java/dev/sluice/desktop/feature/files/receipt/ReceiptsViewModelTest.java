package dev.sluice.desktop.feature.files.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Receipts;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ApiException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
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
    void aHeldRunIsResumedAndAnEndedOneIsRunAgain() {
        List<String> calls = new CopyOnWriteArrayList<>();
        fixture.answer(RunApi.RESUME, run -> calls.add("resume " + run.id()) ? HELD : null);
        fixture.answer(RunApi.AGAIN, run -> calls.add("again " + run.id()) ? ENDED : null);

        model.restart(HELD, null, new Submission(fixture.workspace()));
        model.restart(ENDED, null, new Submission(fixture.workspace()));

        fixture.runUntil(() -> calls.size() == 2);
        assertThat(calls).containsExactlyInAnyOrder("resume held", "again ended");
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
        return new Receipt(
                runId,
                "a.csv",
                "a.csv",
                null,
                null,
                status,
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                List.of(),
                null,
                0,
                0,
                Instant.EPOCH,
                null,
                null,
                0,
                List.of());
    }
}
