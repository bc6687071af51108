package dev.sluice.desktop.feature.failures.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.feature.failures.maintenance.BulkActionViewModel.Action;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.FailureApi.StatusChange;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.Selection;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BulkActionViewModelTest {
    private static final ActionScope SCOPE =
            new ActionScope(Selection.of("acme/markets/prices").withIds(List.of("a", "b", "c")), null, "", null);

    private final ViewModelFixture fixture = new ViewModelFixture();
    private boolean closed;

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void archivingGoesThroughEveryPageAndAnnouncesTheSum() {
        BulkActionViewModel model = counted(Action.ARCHIVE, 3);
        fixture.answer(FailureApi.ARCHIVE, change -> change.after() == null ? page(2, "next") : page(1, null));
        assertThat(model.buttonText()).isEqualTo("Archive 3 failures");

        model.changeStatus(" Known gap ");

        assertThat(model.canStart()).isFalse();
        fixture.runUntil(() -> closed);
        assertThat(fixture.notices()).containsExactly("Archived 3 failures.");
        assertThat(fixture.sent(StatusChange.class))
                .extracting(StatusChange::note)
                .containsExactly("Known gap", "Known gap");
    }

    @Test
    void cancellingFinishesTheCurrentPageAndAnnouncesWhatWasChanged() {
        BulkActionViewModel model = counted(Action.RESTORE, 3);
        fixture.answer(FailureApi.RESTORE, _ -> page(2, "next"));

        model.changeStatus("");
        model.cancel();

        fixture.runUntil(() -> closed);
        assertThat(fixture.notices()).containsExactly("Restored 2 failures.");
        assertThat(fixture.sent(StatusChange.class)).hasSize(1);
    }

    @Test
    void aFailedPageIsRetriedFromItsCursor() {
        BulkActionViewModel model = counted(Action.ARCHIVE, 3);
        fixture.answer(FailureApi.ARCHIVE, change -> {
            if (change.after() != null) {
                throw ApiException.conflict("Not now.");
            }
            return page(2, "next");
        });
        model.changeStatus("");
        fixture.runUntil(() -> model.message() != null);
        assertThat(model.message().text()).isEqualTo("Not now.");

        fixture.answer(FailureApi.ARCHIVE, _ -> page(1, null));
        model.message().action().run();

        fixture.runUntil(() -> closed);
        assertThat(fixture.sent(StatusChange.class))
                .extracting(StatusChange::after)
                .containsExactly(null, "next", "next");
        assertThat(fixture.notices()).containsExactly("Archived 3 failures.");
    }

    @Test
    void saysWhyThereIsNothingToRestore() {
        BulkActionViewModel model = counted(Action.RESTORE, 0);

        assertThat(model.canStart()).isFalse();
        assertThat(model.message().text()).isEqualTo("None of these failures is archived.");
    }

    @Test
    void aFailedExportLeavesNoFileAndCanBeStartedAgain(@TempDir Path folder) {
        BulkActionViewModel model = counted(Action.EXPORT, 3);
        fixture.choosers().answerWith(folder.resolve("missing/failures.csv"));

        model.export(FailureApi.Format.CSV);

        assertThat(model.isDownloading()).isTrue();
        fixture.runUntil(model::canStart);
        assertThat(model.message().text()).startsWith("Nothing was saved to ");
        assertThat(folder).isEmptyDirectory();
        assertThat(closed).isFalse();
    }

    private BulkActionViewModel counted(Action action, long total) {
        fixture.answer(FailureApi.CAUSES, _ -> new FailureApi.Causes(List.of(), total, true, Instant.EPOCH, 60));
        var model = new BulkActionViewModel(fixture.workspace(), SCOPE, action);
        model.onFinished(() -> closed = true);
        assertThat(model.progress().text()).isEqualTo("Counting…");
        fixture.runUntil(() -> model.progress() == null);
        return model;
    }

    private static FailureApi.Counted page(long count, String next) {
        return new FailureApi.Counted(count, new Progress(count, 3, next));
    }
}
