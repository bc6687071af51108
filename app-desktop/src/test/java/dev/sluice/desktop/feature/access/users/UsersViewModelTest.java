package dev.sluice.desktop.feature.access.users;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.UserApi;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UsersViewModelTest {
    private static final UserApi.User ANA =
            new UserApi.User("ana", Map.of("acme", Role.ANALYST), true, Instant.EPOCH, null);

    private final ViewModelFixture fixture = new ViewModelFixture();
    private final UsersViewModel model = new UsersViewModel(fixture.workspace());
    private final Submission form = new Submission(fixture.workspace());

    @BeforeEach
    void open() {
        fixture.answer(UserApi.LIST, _ -> new UserApi.Users(List.of(ANA)));
        model.setShowing(true);
        fixture.runUntil(() -> model.users.value().isPresent());
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aUserOfAnotherOrganisationGetsTheRoleAndKeepsTheirPassword() {
        fixture.answer(UserApi.SET_ROLE, _ -> ANA);
        model.add(form, "initech", " Ana ", Role.ADMIN, "not to be sent");
        fixture.runUntil(() -> !form.busy.get());

        assertThat(fixture.sent(UserApi.Grant.class)).containsExactly(new UserApi.Grant("initech", "ana", Role.ADMIN));
        assertThat(fixture.sent(UserApi.NewUser.class)).isEmpty();
    }

    @Test
    void addingAUserAgainDoesNotChangeTheirRole() {
        model.add(form, "acme", "ana", Role.UPLOADER, "");

        assertThat(form.message.getValue().text()).startsWith("ana already has a role in acme.");
        assertThat(form.busy.get()).isFalse();
    }

    @Test
    void removingTheLastRoleWarnsThatTheAccountGoesToo() {
        model.remove(model.matching("ANALYST").getFirst());

        assertThat(fixture.question()).contains("Remove ana from acme?", "the account goes too");
    }
}
