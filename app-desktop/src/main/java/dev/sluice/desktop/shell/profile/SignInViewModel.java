package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.client.TrustedCertificates;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The sign-in form: a runtime, a user, a password, and the certificate that the user has chosen to trust. */
final class SignInViewModel {
    final StringProperty address = new SimpleStringProperty("");
    final StringProperty name = new SimpleStringProperty("");
    final StringProperty user = new SimpleStringProperty("");
    final StringProperty password = new SimpleStringProperty("");
    final BooleanProperty staySignedIn = new SimpleBooleanProperty(true);
    final BooleanProperty allowUnencrypted = new SimpleBooleanProperty();
    /** The PEM text of the trusted certificates, or null for those that Java trusts. */
    final ObjectProperty<@Nullable String> authority = new SimpleObjectProperty<>();

    final ObservableValue<Boolean> unencrypted = address.map(text ->
            SignInAttempt.address(text).filter(SignInAttempt::isUnencrypted).isPresent());
    final ObservableValue<Boolean> usesTls = address.map(text -> SignInAttempt.address(text)
            .filter(url -> url.getScheme().equals("http"))
            .isEmpty());
    final Submission submission;

    private final Workspace workspace;
    private final ProfileStore profiles;
    private final Consumer<Profile> onSignedIn;

    /** What the form asks of its view. */
    interface Prompts {
        void inspectCertificate(URI url, ServerCertificate certificate);

        void retypePassword();
    }

    /** The form starts with the values of {@code known}, if there is one. */
    SignInViewModel(Workspace workspace, ProfileStore profiles, @Nullable Profile known, Consumer<Profile> onSignedIn) {
        this.workspace = workspace;
        this.profiles = profiles;
        this.onSignedIn = onSignedIn;
        submission = new Submission(workspace);
        if (known != null) {
            address.set(known.url());
            name.set(known.name());
            user.set(known.user());
            staySignedIn.set(known.staySignedIn());
            allowUnencrypted.set(true);
            authority.set(known.authority());
        }
        // What was agreed to for one address does not hold for another.
        address.addListener((_, _, _) -> {
            allowUnencrypted.set(false);
            authority.set(null);
        });
    }

    void chooseAuthority() {
        workspace.choosers().openFile("The PEM file of the authority").ifPresent(file -> {
            Callable<String> read = () -> ServerCertificate.pem(TrustedCertificates.read(file));
            workspace.background().run(read, authority::set, error -> submission.refuse(error.message()));
        });
    }

    void submit(Prompts prompts) {
        URI url = SignInAttempt.address(address.get()).orElse(null);
        if (url == null) {
            submission.refuse("That is not an address. Write it like https://sluice.example.com:5000.");
        } else if (SignInAttempt.isUnencrypted(url) && !allowUnencrypted.get()) {
            submission.refuse(
                    "Others on the network can read what goes to an http:// address. Use https://, or tick the box.");
        } else if (user.get().isBlank() || password.get().isEmpty()) {
            submission.refuse("Give your user name and your password. An admin of your organisation sets them.");
        } else {
            var attempt = new SignInAttempt(
                    name.get().strip(), url, user.get().strip(), password.get(), authority.get(), staySignedIn.get());
            submission.send(() -> attempt.signInAndSave(profiles), onSignedIn, error -> refused(url, error, prompts));
        }
    }

    /** Does nothing if the address has changed since {@code url} showed the certificate. */
    void trustAndSubmit(URI url, ServerCertificate certificate, Prompts prompts) {
        if (SignInAttempt.address(address.get()).equals(Optional.of(url))) {
            authority.set(certificate.pem());
            submit(prompts);
        }
    }

    private void refused(URI url, TaskError error, Prompts prompts) {
        if (error.cause() instanceof SignInAttempt.UntrustedCertificateException untrusted) {
            String reason = authority.get() == null
                    ? "No authority that you trust signed this runtime's certificate."
                    : "This runtime shows another certificate than the one that you trust.";
            submission.message.set(new Message(
                    Tone.WARNING,
                    reason + " Your password was not sent.",
                    "Inspect it…",
                    () -> prompts.inspectCertificate(url, untrusted.certificate)));
        } else {
            submission.refuse(error.message());
            prompts.retypePassword();
        }
    }
}
