package dev.sluice.desktop.feature.overview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.schedule.ScheduleViewModel;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.AlertSettings;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.MailAddresses;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The {@code alerts} of one pipeline's definition, as a form. Saving makes a new version of the pipeline. */
final class AlertSettingsViewModel {
    static final String CONSOLE_ONLY = "";
    private static final int LONGEST_NUMBER = 12;

    enum SilenceUnit {
        MINUTES(1),
        HOURS(60),
        DAYS(24 * 60);

        private final int minutes;

        SilenceUnit(int minutes) {
            this.minutes = minutes;
        }
    }

    final StringProperty connector = new SimpleStringProperty();
    final StringProperty channel = new SimpleStringProperty();
    final StringProperty to = new SimpleStringProperty();
    final BooleanProperty expects = new SimpleBooleanProperty();
    final ScheduleViewModel deadline;

    /** The connector that sends reports to senders; empty if none are sent. */
    final StringProperty reportConnector = new SimpleStringProperty();

    final StringProperty reportTo = new SimpleStringProperty();
    final StringProperty percent = new SimpleStringProperty();
    final StringProperty silence = new SimpleStringProperty("");
    final ObjectProperty<SilenceUnit> unit = new SimpleObjectProperty<>(SilenceUnit.HOURS);
    final PipelineDetail pipeline;
    final Submission submission;
    private final Workspace workspace;

    AlertSettingsViewModel(Workspace workspace, PipelineDetail pipeline) {
        this.workspace = workspace;
        this.pipeline = pipeline;
        submission = new Submission(workspace);
        JsonNode alerts = pipeline.definition().path(AlertSettings.KEY);
        connector.set(alerts.path(AlertSettings.CONNECTOR).asText(CONSOLE_ONLY));
        channel.set(alerts.path(AlertSettings.CHANNEL).asText(""));
        percent.set(alerts.path(AlertSettings.MAX_FAILURE_PERCENT).asText(""));
        to.set(addresses(alerts));
        expects.set(alerts.hasNonNull(AlertSettings.EXPECT));
        deadline = new ScheduleViewModel(alerts.path(AlertSettings.EXPECT), null);
        deadline.onChange(() -> submission.message.set(null));
        JsonNode reports = alerts.path(AlertSettings.REPORTS);
        reportConnector.set(reports.path(AlertSettings.CONNECTOR).asText(""));
        reportTo.set(addresses(reports));
        int minutes = alerts.path(AlertSettings.MAX_SILENCE_MINUTES).asInt();
        for (SilenceUnit candidate : SilenceUnit.values()) {
            if (minutes > 0 && minutes % candidate.minutes == 0) {
                unit.set(candidate);
                silence.set(Integer.toString(minutes / candidate.minutes));
            }
        }
        List.<ObservableValue<?>>of(connector, channel, to, expects, reportConnector, reportTo, percent, silence, unit)
                .forEach(field -> field.subscribe(_ -> submission.message.set(null)));
    }

    /** {@link #CONSOLE_ONLY}, and the names of the connectors that can take alerts. */
    List<String> recipients() {
        Stream<String> names = pipeline.connectors().keySet().stream()
                .filter(name -> AlertSettings.canSendTo(pipeline.connectors().get(name)));
        return Stream.concat(Stream.of(CONSOLE_ONLY), names.sorted()).toList();
    }

    /** The empty name, for no reports, and the names of the connectors that send e-mail. */
    List<String> mailServers() {
        return recipients().stream()
                .filter(name -> name.isEmpty() || sendsMail(name))
                .toList();
    }

    boolean needsAddresses() {
        return sendsMail(connector.get());
    }

    boolean needsChannel() {
        ConnectorType type = pipeline.connectors().get(connector.get());
        return type != null && type.hasChannels();
    }

    void save() {
        if (!percent.get().isBlank()
                && number(percent).filter(rate -> rate.doubleValue() < 100).isEmpty()) {
            submission.refuse("The failure rate must be a number from 0 to under 100, or empty for no limit.");
        } else if (!silence.get().isBlank() && minutes().isEmpty()) {
            submission.refuse("The time without input must be from a minute to a year, or empty for no limit.");
        } else if (needsChannel() && channel.get().isBlank()) {
            submission.refuse("Name the Slack channel.");
        } else if (needsAddresses() && split(to).isEmpty()) {
            submission.refuse("Give at least one e-mail address for the alerts.");
        } else if (wrongAddress().isPresent()) {
            submission.refuse(wrongAddress().orElseThrow()
                    + " is not an e-mail address. Write each as data@example.com, with commas between them.");
        } else if (expects.get() && deadline.problem().isPresent()) {
            submission.refuse(deadline.problem().orElseThrow());
        } else {
            PipelineSummary base = pipeline.summary();
            var version = new CatalogApi.NewVersion(base.pipeline(), base.version(), definition(), "Change the alerts");
            submission.send(workspace.request(CatalogApi.SAVE_PIPELINE, version), saved -> {
                int number = saved.summary().version();
                workspace.notices().success("The alerts are saved, in version " + number + ".");
            });
        }
    }

    /** The whole definition, with these settings. */
    private JsonNode definition() {
        ObjectNode alerts = Json.object();
        if (!connector.get().isEmpty()) {
            alerts.put(AlertSettings.CONNECTOR, connector.get());
        }
        if (needsChannel()) {
            alerts.put(AlertSettings.CHANNEL, channel.get().strip());
        }
        if (needsAddresses()) {
            alerts.set(AlertSettings.TO, Json.tree(split(to)));
        }
        if (expects.get()) {
            alerts.set(AlertSettings.EXPECT, deadline.json());
        }
        if (!reportConnector.get().isEmpty()) {
            alerts.set(AlertSettings.REPORTS, reports());
        }
        number(percent).ifPresent(rate -> alerts.put(AlertSettings.MAX_FAILURE_PERCENT, rate));
        minutes().ifPresent(minutes -> alerts.put(AlertSettings.MAX_SILENCE_MINUTES, minutes));
        ObjectNode definition = pipeline.definition().deepCopy();
        return alerts.isEmpty() ? definition.without(AlertSettings.KEY) : definition.set(AlertSettings.KEY, alerts);
    }

    /** The addresses by publisher token have no place in the form, and stay as they are. */
    private ObjectNode reports() {
        JsonNode before = pipeline.definition().path(AlertSettings.KEY).path(AlertSettings.REPORTS);
        ObjectNode reports = before instanceof ObjectNode kept ? kept.deepCopy() : Json.object();
        reports.put(AlertSettings.CONNECTOR, reportConnector.get());
        return split(reportTo).isEmpty()
                ? reports.without(AlertSettings.TO)
                : reports.set(AlertSettings.TO, Json.tree(split(reportTo)));
    }

    private boolean sendsMail(String name) {
        ConnectorType type = pipeline.connectors().get(name);
        return type != null && type.can(Capability.SENDS_MAIL);
    }

    private Optional<String> wrongAddress() {
        return Stream.concat(
                        split(to).stream().filter(_ -> needsAddresses()),
                        split(reportTo).stream()
                                .filter(_ -> !reportConnector.get().isEmpty()))
                .filter(address -> !MailAddresses.isAddress(address))
                .findFirst();
    }

    private static List<String> split(StringProperty addresses) {
        return Stream.of(addresses.get().split("[,;\\s]+"))
                .filter(one -> !one.isEmpty())
                .toList();
    }

    private static String addresses(JsonNode owner) {
        JsonNode given = owner.path(AlertSettings.TO);
        return given.isTextual()
                ? given.textValue()
                : given.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "));
    }

    private Optional<Integer> minutes() {
        return number(silence)
                .map(amount -> Math.round(amount.doubleValue() * unit.get().minutes))
                .filter(minutes -> minutes >= 1 && minutes <= AlertSettings.YEAR_IN_MINUTES)
                .map(Long::intValue);
    }

    private static Optional<BigDecimal> number(StringProperty field) {
        return Optional.of(field.get().strip())
                .filter(text -> text.length() <= LONGEST_NUMBER && text.matches("\\d+(\\.\\d+)?"))
                .map(BigDecimal::new);
    }
}
