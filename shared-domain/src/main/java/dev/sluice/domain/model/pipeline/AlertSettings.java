package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Target;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When a pipeline raises alerts beyond the usual ones, and where all of its alerts are sent.
 *
 * @param recipient takes an alert as a record; null if alerts only show in the console
 * @param expect the deadlines, by each of which a new file must have loaded
 */
public record AlertSettings(
        @Nullable Target recipient,
        @Nullable BigDecimal maxFailurePercent,
        @Nullable Integer maxSilenceMinutes,
        Schedule.@Nullable Cron expect,
        @Nullable ReportSettings reports) {

    public static final String KEY = "alerts";
    public static final String CONNECTOR = "connector";
    public static final String CHANNEL = "channel";
    public static final String TO = "to";
    public static final String EXPECT = "expect";
    public static final String REPORTS = "reports";
    public static final String MAX_FAILURE_PERCENT = "maxFailurePercent";
    public static final String MAX_SILENCE_MINUTES = "maxSilenceMinutes";

    /** No alert is raised for a failure rate over fewer records than this. */
    public static final int MIN_RECORDS = 10;

    public static final int YEAR_IN_MINUTES = 366 * 24 * 60;
    private static final BigDecimal ALL = BigDecimal.valueOf(100);

    public static boolean canSendTo(@Nullable ConnectorType type) {
        return type != null && type.can(Capability.ALERTS);
    }

    static AlertSettings parse(Spec spec, Map<String, ConnectorType> connectors) {
        if (!spec.isPresent()) {
            return new AlertSettings(null, null, null, null, null);
        }
        spec.object(CONNECTOR, CHANNEL, TO, MAX_FAILURE_PERCENT, MAX_SILENCE_MINUTES, EXPECT, REPORTS);
        return new AlertSettings(
                recipient(spec, connectors),
                spec.get(MAX_FAILURE_PERCENT)
                        .optional()
                        .map(AlertSettings::percent)
                        .orElse(null),
                spec.get(MAX_SILENCE_MINUTES)
                        .optional()
                        .map(minutes -> minutes.wholeNumber(1, YEAR_IN_MINUTES))
                        .orElse(null),
                spec.get(EXPECT)
                        .optional()
                        .map(expect -> Schedule.Cron.parse(expect.object(Schedule.CRON, Schedule.ZONE)))
                        .orElse(null),
                spec.get(REPORTS)
                        .optional()
                        .map(reports -> ReportSettings.parse(reports, connectors))
                        .orElse(null));
    }

    static List<String> namesThatCan(Capability capability, Map<String, ConnectorType> connectors) {
        return connectors.entrySet().stream()
                .filter(entry -> entry.getValue().can(capability))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private static @Nullable Target recipient(Spec alerts, Map<String, ConnectorType> connectors) {
        Spec connector = alerts.get(CONNECTOR);
        Spec channel = alerts.get(CHANNEL);
        Spec to = alerts.get(TO);
        String name = connector
                .optional()
                .flatMap(named ->
                        named.choice("Slack, HTTP or SMTP connector", namesThatCan(Capability.ALERTS, connectors)))
                .orElse(null);
        ConnectorType type = name == null ? null : connectors.get(name);
        if (channel.isPresent() && (type == null ? !connector.isPresent() : !type.hasChannels())) {
            channel.refuse("A channel needs a Slack connector. Name one as connector, or remove channel.");
        }
        if (to.isPresent() && (type == null ? !connector.isPresent() : !type.can(Capability.SENDS_MAIL))) {
            to.refuse("Addresses need an SMTP connector. Name one as connector, or remove to.");
        }
        return name == null || type == null
                ? null
                : type.alertTarget(name, type.can(Capability.SENDS_MAIL) ? to : channel);
    }

    private static BigDecimal percent(Spec spec) {
        JsonNode value = spec.node();
        if (!value.isNumber()
                || value.decimalValue().signum() < 0
                || value.decimalValue().compareTo(ALL) >= 0) {
            spec.refuse(MAX_FAILURE_PERCENT + " must be a number from 0 to under 100.");
        }
        return value.decimalValue();
    }
}
