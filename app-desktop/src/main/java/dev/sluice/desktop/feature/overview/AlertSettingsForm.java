package dev.sluice.desktop.feature.overview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.ComboBoxes;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.AlertSettings;
import dev.sluice.domain.target.ConnectorType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The {@code alerts} of one pipeline's definition, as fields. */
final class AlertSettingsForm extends VBox {
    private static final String CONSOLE_ONLY = "";
    private static final int LONGEST_NUMBER = 12;

    private final PipelineDetail pipeline;
    private final ComboBox<String> connector;
    private final TextField channel = new TextField();
    private final TextField percent = new TextField();
    private final TextField silence = new TextField();
    private final ComboBox<Unit> unit =
            ComboBoxes.of(List.of(Unit.values()), one -> one.name().toLowerCase(Locale.ROOT));

    private enum Unit {
        MINUTES(1),
        HOURS(60),
        DAYS(24 * 60);

        private final int minutes;

        Unit(int minutes) {
            this.minutes = minutes;
        }
    }

    AlertSettingsForm(PipelineDetail pipeline) {
        super(14);
        this.pipeline = pipeline;
        List<String> recipients = Stream.concat(
                        Stream.of(CONSOLE_ONLY),
                        pipeline.connectors().keySet().stream()
                                .filter(name -> AlertSettings.canSendTo(
                                        pipeline.connectors().get(name)))
                                .sorted())
                .toList();
        connector = ComboBoxes.of(recipients, name -> name.isEmpty() ? "The console only" : "The console and " + name);
        connector.setMaxWidth(Double.MAX_VALUE);
        channel.setPromptText("#alerts");
        Node channelField = Layouts.field("Slack channel", channel);
        Layouts.showWhen(channelField, connector.valueProperty().map(_ -> needsChannel()));
        getChildren()
                .addAll(
                        Labels.paragraph(
                                "A new cause of failures and a held or rejected file always raise an alert. Each is one"
                                        + " message, however many records it touches.",
                                "muted"),
                        limit("Failure rate over", percent, Labels.of("% of the records in 5 minutes", "muted")),
                        limit("No input for over", silence, unit),
                        Layouts.field("Send alerts to", connector),
                        channelField);
        if (recipients.size() == 1) {
            getChildren()
                    .add(Labels.paragraph(
                            "To get messages too, add a Slack or an HTTP connector on the Access screen.",
                            "small-print"));
        }
        fill(pipeline.definition().path(AlertSettings.KEY));
    }

    void onEdit(Runnable action) {
        List.<Observable>of(
                        connector.valueProperty(),
                        channel.textProperty(),
                        percent.textProperty(),
                        silence.textProperty(),
                        unit.valueProperty())
                .forEach(value -> value.addListener(_ -> action.run()));
    }

    /** What is wrong with the fields, in the words of the form. */
    Optional<String> validationError() {
        if (isFilled(percent)
                && number(percent)
                        .filter(rate -> rate.compareTo(BigDecimal.valueOf(100)) < 0)
                        .isEmpty()) {
            return Optional.of("The failure rate must be a number from 0 to under 100, or empty for no limit.");
        }
        if (isFilled(silence) && minutes().isEmpty()) {
            return Optional.of("The time without input must be from a minute to a year, or empty for no limit.");
        }
        return needsChannel() && !isFilled(channel) ? Optional.of("Name the Slack channel.") : Optional.empty();
    }

    /** The whole definition, with these settings. */
    JsonNode definition() {
        ObjectNode alerts = Json.object();
        if (!connector.getValue().isEmpty()) {
            alerts.put(AlertSettings.CONNECTOR, connector.getValue());
        }
        if (needsChannel()) {
            alerts.put(AlertSettings.CHANNEL, channel.getText().strip());
        }
        number(percent).ifPresent(rate -> alerts.put(AlertSettings.MAX_FAILURE_PERCENT, rate));
        minutes().ifPresent(minutes -> alerts.put(AlertSettings.MAX_SILENCE_MINUTES, minutes));
        ObjectNode definition = pipeline.definition().deepCopy();
        return alerts.isEmpty() ? definition.without(AlertSettings.KEY) : definition.set(AlertSettings.KEY, alerts);
    }

    int baseVersion() {
        return pipeline.summary().version();
    }

    private void fill(JsonNode alerts) {
        connector.setValue(alerts.path(AlertSettings.CONNECTOR).asText(CONSOLE_ONLY));
        channel.setText(alerts.path(AlertSettings.CHANNEL).asText(""));
        percent.setText(alerts.path(AlertSettings.MAX_FAILURE_PERCENT).asText(""));
        int minutes = alerts.path(AlertSettings.MAX_SILENCE_MINUTES).asInt();
        unit.setValue(Unit.HOURS);
        for (Unit whole : Unit.values()) {
            if (minutes > 0 && minutes % whole.minutes == 0) {
                unit.setValue(whole);
                silence.setText(Integer.toString(minutes / whole.minutes));
            }
        }
    }

    private Optional<Integer> minutes() {
        return number(silence)
                .map(amount -> Math.round(amount.doubleValue() * unit.getValue().minutes))
                .filter(minutes -> minutes >= 1 && minutes <= AlertSettings.YEAR_IN_MINUTES)
                .map(Long::intValue);
    }

    private boolean needsChannel() {
        ConnectorType type = pipeline.connectors().get(connector.getValue());
        return type != null && type.hasChannels();
    }

    private static boolean isFilled(TextField field) {
        return !field.getText().isBlank();
    }

    private static Optional<BigDecimal> number(TextField field) {
        String text = field.getText().strip();
        return text.length() <= LONGEST_NUMBER && text.matches("\\d+(\\.\\d+)?")
                ? Optional.of(new BigDecimal(text))
                : Optional.empty();
    }

    private static Node limit(String caption, TextField field, Node after) {
        field.setPromptText("No limit");
        field.setPrefColumnCount(7);
        var label = Labels.of(caption, "field-label");
        label.setLabelFor(field);
        return new VBox(4, label, Layouts.row(field, after));
    }
}
