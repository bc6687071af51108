package dev.sluice.desktop.shell.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.client.UnreachableException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccountViewModelTest implements RuntimeSwitcher {
    private static final Profile ADA =
            new Profile("1", "Team", "https://localhost:5000", "ada", "PEM", Map.of(), "token", true);

    @AutoClose
    private final ViewModelFixture fixture = new ViewModelFixture();

    private final List<Profile> opened = new ArrayList<>();
    private ProfileStore profiles;
    private AccountViewModel model;

    @BeforeEach
    void signIn(@TempDir Path folder) {
        profiles = new ProfileStore(folder);
        model = new AccountViewModel(fixture.workspace(), profiles, new ProfileSession(profiles, ADA), this);
    }

    @Test
    void aRefusedTokenAsksForThePasswordAndTheScreensStay() {
        var _ = model.session.tokenRefused("token");
        fixture.runUntil(model.askingForPassword::get);
        assertThat(model.signedIn.getValue()).isFalse();

        model.signedInAs(ADA.withToken("next"));

        assertThat(model.signedIn.getValue()).isTrue();
        assertThat(opened).isEmpty();
    }

    @Test
    void aFailedSignOutKeepsTheTokenUntilTheUserAgrees() {
        fixture.answer(SessionApi.SIGN_OUT, _ -> {
            throw new UnreachableException("Nothing answers.");
        });
        model.signOut();
        fixture.runUntil(() -> fixture.question().startsWith("Sign out on this computer only?"));
        assertThat(model.session.isSignedIn()).isTrue();

        fixture.confirm();

        assertThat(opened).containsExactly(ADA.withToken(null));
    }

    @Test
    void aNewPasswordIsSentOnlyIfBothBoxesAgree() {
        fixture.answer(SessionApi.CHANGE_PASSWORD, _ -> new Endpoint.None());
        var form = new Submission(fixture.workspace());
        model.changePassword(form, "old", "new", "neu");
        assertThat(form.message.getValue().text()).contains("not the same in both boxes");

        model.changePassword(form, "old", "new", "new");
        fixture.runUntil(() -> fixture.notices().contains("Your password is changed."));

        assertThat(fixture.sent(SessionApi.PasswordChange.class))
                .containsExactly(new SessionApi.PasswordChange("old", "new"));
    }

    @Test
    void whatWasTrustedForOneAddressDoesNotHoldForAnother() {
        var form = new SignInViewModel(fixture.workspace(), profiles, ADA, opened::add);
        assertThat(form.authority.get()).isEqualTo("PEM");

        // The password stays empty, so that nothing could be sent.
        form.address.set("http://sluice.invalid");
        form.submit(null);

        assertThat(form.authority.get()).isNull();
        assertThat(form.submission.message.getValue().text()).startsWith("Others on the network can read");
    }

    @Override
    public void beforeLeaving(Runnable then) {
        then.run();
    }

    @Override
    public void open(Profile profile) {
        opened.add(profile);
    }
}
