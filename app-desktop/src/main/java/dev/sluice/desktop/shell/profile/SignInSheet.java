package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import java.net.URI;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;

/** The dialog of a {@link SignInViewModel}, and the dialog in which the user judges an untrusted certificate. */
final class SignInSheet implements SignInViewModel.Prompts {
    private final SignInViewModel model;
    private final Dialogs dialogs;
    private final PasswordField password = new PasswordField();
    private final CheckBox staySignedIn;

    SignInSheet(SignInViewModel model, Dialogs dialogs) {
        this.model = model;
        this.dialogs = dialogs;
        password.textProperty().bindBidirectional(model.password);
        staySignedIn = Inputs.checkBox("Stay signed in on this computer", model.staySignedIn);
        staySignedIn.setTooltip(
                new Tooltip("Keeps a token that expires, in a file that only you can read. Never the password."));
    }

    void openInFull(String title) {
        var allowUnencrypted = Inputs.checkBox("Send my password and data without encryption", model.allowUnencrypted);
        Layouts.showWhen(allowUnencrypted, model.unencrypted);
        open(
                title,
                Layouts.field("Address", Inputs.text(model.address, "https://sluice.example.com:5000")),
                trustRow(),
                allowUnencrypted,
                Layouts.field("User", Inputs.text(model.user, "")),
                Layouts.field("Password", password),
                Layouts.field("Name in the console", Inputs.text(model.name, "Optional, such as Production")),
                staySignedIn);
    }

    Sheet openForPassword(String title, String reason) {
        return open(title, Labels.paragraph(reason), Layouts.field("Password", password), staySignedIn);
    }

    @Override
    public void retypePassword() {
        password.selectAll();
        password.requestFocus();
    }

    @Override
    public void inspectCertificate(URI url, ServerCertificate certificate) {
        var facts = new PropertyGrid();
        facts.put("Issued to", certificate.subject());
        facts.put("Issued by", certificate.issuer().equals(certificate.subject()) ? "Itself" : certificate.issuer());
        facts.put("Valid until", Formats.fullTime(certificate.until()));
        var fingerprint = new StringBuilder(certificate.fingerprint());
        fingerprint.insert(fingerprint.length() / 2 + 1, '\n');
        facts.put("SHA-256", Labels.paragraph(fingerprint.toString(), "mono"));
        Label advice = Labels.paragraph(
                "Trust it only if the runtime's owner gives you the same fingerprint. If it differs,"
                        + " someone else may be answering, and would get your password.",
                "muted");
        Button agree = Buttons.danger("Trust this certificate", () -> model.trustAndSubmit(url, certificate, this));
        var sheet = new Sheet("Trust the certificate of " + url.getHost() + "?", new VBox(12, facts, advice), agree);
        sheet.setPrefWidth(540);
        dialogs.open(sheet.closingOn(agree));
    }

    private Sheet open(String title, Node... fields) {
        return dialogs.openForm(model.submission, title, "Sign in", () -> model.submit(this), fields);
    }

    private Node trustRow() {
        Label trusted = Labels.of("", "small-print");
        Button distrust = Buttons.small("Stop trusting it", () -> model.authority.set(null));
        model.authority.subscribe(pem -> {
            trusted.setText(pem == null ? "Trusts public authorities only" : "Trusts the certificate you chose");
            Layouts.show(distrust, pem != null);
        });
        Node row = Layouts.row(
                trusted, Layouts.spacer(), distrust, Buttons.small("Trust a private CA…", model::chooseAuthority));
        Layouts.showWhen(row, model.usesTls);
        return row;
    }
}
