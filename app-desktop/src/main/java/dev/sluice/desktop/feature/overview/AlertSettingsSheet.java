package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.feature.overview.AlertSettingsViewModel.SilenceUnit;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.schedule.ScheduleField;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The dialog of an {@link AlertSettingsViewModel}. */
final class AlertSettingsSheet {
    private AlertSettingsSheet() {}

    static void open(AlertSettingsViewModel model, Dialogs dialogs) {
        var connector = Inputs.choice(
                model.recipients(),
                name -> name.isEmpty() ? "The console only" : "The console and " + name,
                model.connector);
        connector.setMaxWidth(Double.MAX_VALUE);
        var unit =
                Inputs.choice(List.of(SilenceUnit.values()), one -> one.name().toLowerCase(Locale.ROOT), model.unit);
        Node channel = Layouts.field("Slack channel", Inputs.text(model.channel, "#alerts"));
        Layouts.showWhen(channel, model.connector.map(_ -> model.needsChannel()));
        Node hint = Labels.paragraph(
                "To get messages too, add an SMTP, a Slack or an HTTP connector on the Access screen.", "small-print");
        Layouts.show(hint, model.recipients().size() == 1);
        Node to = Layouts.field("E-mail addresses", Inputs.text(model.to, "data@example.com, ops@example.com"));
        Layouts.showWhen(to, model.connector.map(_ -> model.needsAddresses()));
        var deadline = new ScheduleField("A file must have loaded", "by", model.deadline);
        Layouts.showWhen(deadline, model.expects);
        var form = new VBox(
                14,
                Labels.paragraph(
                        "A new cause of failures and a held or rejected file always raise an alert. Each is one"
                                + " message, however many records it touches.",
                        "muted"),
                Layouts.equalColumns(
                        28,
                        List.of(
                                new VBox(
                                        14,
                                        limit(
                                                "Failure rate over",
                                                model.percent,
                                                Labels.of("% of the records in 5 minutes", "muted")),
                                        limit("No input for over", model.silence, unit),
                                        Inputs.checkBox("Expect a file by a certain time", model.expects),
                                        deadline),
                                new VBox(
                                        14,
                                        Layouts.field("Send alerts to", connector),
                                        channel,
                                        to,
                                        hint,
                                        reports(model)))));
        String title = "Alerts of " + model.pipeline.summary().name();
        dialogs.openForm(model.submission, title, "Save", model::save, form).setPrefWidth(760);
    }

    private static Node reports(AlertSettingsViewModel model) {
        var server = Inputs.choice(
                model.mailServers(), name -> name.isEmpty() ? "No" : "Yes, through " + name, model.reportConnector);
        server.setMaxWidth(Double.MAX_VALUE);
        Node fallback =
                Layouts.field("If the sender has no address, send it to", Inputs.text(model.reportTo, "Nobody"));
        Layouts.showWhen(fallback, model.reportConnector.isNotEmpty());
        String help = "When a run ends with failures, the file's sender gets its report, with the failed rows.";
        var part = new VBox(14, Layouts.field("E-mail reports to senders", server, help), fallback);
        Layouts.show(part, model.mailServers().size() > 1);
        return part;
    }

    private static Node limit(String caption, StringProperty value, Node after) {
        TextField field = Inputs.text(value, "No limit");
        field.setPrefColumnCount(7);
        var label = Labels.of(caption, "field-label");
        label.setLabelFor(field);
        return new VBox(4, label, Layouts.row(field, after));
    }
}
