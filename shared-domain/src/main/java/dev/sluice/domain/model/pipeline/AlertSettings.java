package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Target;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When a pipeline raises alerts beyond the usual ones, and where all of its alerts are sent.
 *
 * @param recipient takes an alert as a record; null if alerts only show in the console
 */
public record AlertSettings(
        @Nullable Target recipient,
        @Nullable BigDecimal maxFailurePercent,
        @Nullable Integer maxSilenceMinutes) {

    public static final String KEY = "alerts";
    public static final String CONNECTOR = "connector";
    public static final String CHANNEL = "channel";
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
            return new AlertSettings(null, null, null);
        }
        spec.object(CONNECTOR, CHANNEL, MAX_FAILURE_PERCENT, MAX_SILENCE_MINUTES);
        return new AlertSettings(
                recipient(spec.get(CONNECTOR), spec.get(CHANNEL), connectors),
                spec.get(MAX_FAILURE_PERCENT)
                        .optional()
                        .map(AlertSettings::percent)
                        .orElse(null),
                spec.get(MAX_SILENCE_MINUTES)
                        .optional()
                        .map(minutes -> minutes.wholeNumber(1, YEAR_IN_MINUTES))
                        .orElse(null));
    }

    private static @Nullable Target recipient(Spec connector, Spec channel, Map<String, ConnectorType> connectors) {
        String name = connector
                .optional()
                .flatMap(named -> named.choice(
                        "Slack or HTTP connector",
                        connectors.keySet().stream()
                                .filter(known -> canSendTo(connectors.get(known)))
                                .sorted()
                                .toList()))
                .orElse(null);
        ConnectorType type = name == null ? null : connectors.get(name);
        if (channel.isPresent() && (type == null ? !connector.isPresent() : !type.hasChannels())) {
            channel.refuse("A channel needs a Slack connector. Name one as connector, or remove channel.");
        }
        return name == null || type == null ? null : type.alertTarget(name, channel);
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
