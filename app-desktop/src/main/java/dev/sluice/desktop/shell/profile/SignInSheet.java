package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.FormSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.client.TrustedCertificates;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks for a runtime, a user and a password, and for a decision on a certificate that nobody vouches for. */
final class SignInSheet {
    private final Workspace workspace;
    private final ProfileStore profiles;
    private final Consumer<Profile> onSignedIn;
    private final TextField address = new TextField();
    private final TextField name = new TextField();
    private final TextField user = new TextField();
    private final PasswordField password = new PasswordField();
    private final CheckBox stay = new CheckBox("Stay signed in on this computer");
    private final CheckBox exposed = new CheckBox("Send my password and data without encryption");
    private final Label trust = Labels.of("", "small-print");
    private final Button distrust = Buttons.small("Stop trusting it", () -> trust(null));
    private final FormSheet form;
    private @Nullable String authority;

    private SignInSheet(
            Workspace workspace,
            ProfileStore profiles,
            String title,
            @Nullable String why,
            Consumer<Profile> onSignedIn) {
        this.workspace = workspace;
        this.profiles = profiles;
        this.onSignedIn = onSignedIn;
        address.setPromptText("https://sluice.example.com:5000");
        name.setPromptText("Optional, such as Production");
        stay.setSelected(true);
        stay.setTooltip(
                new Tooltip("Keeps a token that expires, in a file that only you can read. Never the password."));
        Node tls = Layouts.row(
                trust, Layouts.spacer(), distrust, Buttons.small("Trust a private CA…", this::chooseAuthority));
        address.textProperty().subscribe(text -> {
            Optional<URI> url = SignInAttempt.address(text);
            Layouts.show(exposed, url.filter(SignInAttempt::isUnencrypted).isPresent());
            Layouts.show(
                    tls, url.map(known -> known.getScheme().equals("https")).orElse(true));
            // What was agreed to for one address does not hold for another.
            exposed.setSelected(false);
            trust(null);
        });
        Node secret = Layouts.field("Password", password);
        Node fields = why != null
                ? new VBox(12, Labels.paragraph(why), secret, stay)
                : new VBox(
                        12,
                        Layouts.field("Address", address),
                        tls,
                        exposed,
                        Layouts.field("User", user),
                        secret,
                        Layouts.field("Name in the console", name),
                        stay);
        form = new FormSheet(workspace, title, "Sign in", fields);
    }

    static void forNew(Workspace workspace, ProfileStore profiles, Consumer<Profile> onSignedIn) {
        new SignInSheet(workspace, profiles, "Connect to a remote runtime", null, onSignedIn).open();
    }

    static void toEdit(Workspace workspace, ProfileStore profiles, Profile known, Consumer<Profile> onSignedIn) {
        new SignInSheet(workspace, profiles, "Edit the connection", null, onSignedIn)
                .fill(known)
                .open();
    }

    /** Asks only for the password. */
    static Sheet again(
            Workspace workspace, ProfileStore profiles, Profile known, String why, Consumer<Profile> onSignedIn) {
        return new SignInSheet(workspace, profiles, "Sign in to " + known.name(), why, onSignedIn)
                .fill(known)
                .open();
    }

    private SignInSheet fill(Profile known) {
        address.setText(known.url());
        name.setText(known.name());
        user.setText(known.user());
        stay.setSelected(known.staySignedIn());
        exposed.setSelected(true);
        trust(known.authority());
        return this;
    }

    private Sheet open() {
        return form.open(this::submit);
    }

    private void trust(@Nullable String pem) {
        authority = pem;
        trust.setText(pem == null ? "Trusts public authorities only" : "Trusts the certificate you chose");
        Layouts.show(distrust, pem != null);
    }

    private void chooseAuthority() {
        workspace.choosers().openFiles("The PEM file of the authority").stream()
                .findFirst()
                .ifPresent(file -> workspace
                        .requests()
                        .action()
                        .run(
                                () -> ServerCertificate.pem(TrustedCertificates.read(file)),
                                this::trust,
                                why -> form.refuse(why.message())));
    }

    private void submit() {
        URI url = SignInAttempt.address(address.getText()).orElse(null);
        if (url == null) {
            form.refuse("That is not an address. Write it like https://sluice.example.com:5000.");
        } else if (SignInAttempt.isUnencrypted(url) && !exposed.isSelected()) {
            form.refuse(
                    "Others on the network can read what goes to an http:// address. Use https://, or tick the box.");
        } else if (user.getText().isBlank() || password.getText().isEmpty()) {
            form.refuse("Give your user name and your password. An admin of your organisation sets them.");
        } else {
            var attempt = new SignInAttempt(
                    name.getText().strip(),
                    url,
                    user.getText().strip(),
                    password.getText(),
                    authority,
                    stay.isSelected());
            form.send(() -> attempt.signInAndSave(profiles), onSignedIn, why -> refused(url, why));
        }
    }

    private void refused(URI url, TaskError why) {
        if (why.cause() instanceof SignInAttempt.UntrustedCertificateException doubt) {
            form.message()
                    .show(
                            Tone.WARNING,
                            (authority == null
                                            ? "No authority that you trust signed this runtime's certificate."
                                            : "This runtime shows another certificate than the one that you trust.")
                                    + " Your password was not sent.",
                            Buttons.small("Inspect it…", () -> inspect(url, doubt.offer)));
        } else {
            form.refuse(why.message());
            password.selectAll();
            password.requestFocus();
        }
    }

    private void inspect(URI url, ServerCertificate offer) {
        var facts = new PropertyGrid();
        facts.put("Issued to", offer.subject());
        facts.put("Issued by", offer.issuer().equals(offer.subject()) ? "Itself" : offer.issuer());
        facts.put("Valid until", Formats.fullTime(offer.until()));
        int half = offer.fingerprint().length() / 2 + 1;
        facts.put(
                "SHA-256",
                Labels.paragraph(
                        new StringBuilder(offer.fingerprint())
                                .insert(half, '\n')
                                .toString(),
                        "mono"));
        Button agree = Buttons.danger("Trust this certificate", () -> {});
        var sheet = new Sheet(
                "Trust the certificate of " + url.getHost() + "?",
                new VBox(
                        12,
                        facts,
                        Labels.paragraph(
                                "Trust it only if the runtime's owner gives you the same fingerprint. If it differs,"
                                        + " someone else may be answering, and would get your password.",
                                "muted")),
                agree);
        sheet.setPrefWidth(540);
        agree.setOnAction(_ -> {
            sheet.close();
            if (SignInAttempt.address(address.getText()).equals(Optional.of(url))) {
                trust(offer.pem());
                form.message().hide();
                submit();
            }
        });
        workspace.dialogs().open(sheet);
    }
}
