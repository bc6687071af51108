package dev.sluice.desktop.ui.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeleteViewModelTest {
    @Test
    void lostRecordsMustBeAcceptedAndAcceptedAgainAfterARefusal() {
        try (var fixture = new ViewModelFixture()) {
            var failures = new Loss(Kind.OPEN_FAILURES, 2);
            fixture.answer(
                    DeletionApi.PROJECT_IMPACT,
                    _ -> new DeletionApi.Impact(List.of(failures, new Loss(Kind.KEYS, 1)), List.of(), null));
            fixture.answer(DeletionApi.DELETE_PROJECT, _ -> {
                throw ApiException.conflict("There is more by now.");
            });
            var model =
                    new DeleteViewModel(fixture.workspace(), new CatalogScope.Project(new ProjectRef("acme", "shops")));
            fixture.runUntil(() -> model.impact.value().isPresent());
            assertThat(model.canDelete.get()).isFalse();

            model.accept(failures, true);
            assertThat(model.canDelete.get()).isTrue();

            model.delete(() -> {});
            fixture.runUntil(() -> model.submission.message.getValue() != null
                    && model.impact.value().isPresent());
            assertThat(model.submission.message.getValue().text()).startsWith("Nothing was deleted");
            assertThat(model.canDelete.get()).isFalse();
            assertThat(fixture.notices()).isEmpty();
        }
    }
}
