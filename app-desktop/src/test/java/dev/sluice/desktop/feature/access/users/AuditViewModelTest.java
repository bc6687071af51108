package dev.sluice.desktop.feature.access.users;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.AuditApi;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AuditViewModelTest {
    @Test
    void pagesFollowTheirCursorsAndANewFilterStartsAtTheNewest() {
        try (var fixture = new ViewModelFixture()) {
            var entry = new AuditApi.Entry(
                    "1", Instant.EPOCH, "ana", "key.create", null, AuditApi.Outcome.DONE, Map.of(), "");
            fixture.answer(
                    AuditApi.LIST,
                    query -> query.after() == null
                            ? new AuditApi.Entries(Collections.nCopies(100, entry), "next")
                            : new AuditApi.Entries(List.of(entry), null));
            var model = new AuditViewModel(fixture.workspace());
            model.showing.set(true);
            fixture.runUntil(() -> !model.isOldestPage.get());

            model.showOlder();
            fixture.runUntil(() -> !model.position.get().isEmpty());
            assertThat(model.position.get()).isEqualTo("Entries 101 to 101, newest first");
            assertThat(model.isOldestPage.get()).isTrue();

            model.user.set("Ana");
            fixture.runUntil(() -> !model.position.get().isEmpty());
            assertThat(fixture.sent(AuditApi.Query.class).getLast())
                    .isEqualTo(new AuditApi.Query(null, "ana", null, null, null, 100));
            assertThat(model.isNewestPage.get()).isTrue();
        }
    }
}
