package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.MailAddresses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * That the sender of a file gets its run's report by e-mail, when the run ends with failures.
 *
 * @param connector the name of an SMTP connector
 * @param to who gets the report if neither the uploader nor the publisher token has an address; may be empty
 * @param publishers addresses by publisher token
 */
public record ReportSettings(String connector, List<String> to, Map<String, List<String>> publishers) {
    public static final String PUBLISHERS = "publishers";

    /** {@code uploader} is the name of the user who uploaded the file. Empty if the sender has no address. */
    public List<String> recipients(@Nullable String uploader, @Nullable String publisherToken) {
        if (uploader != null && MailAddresses.isAddress(uploader)) {
            return List.of(uploader);
        }
        return publisherToken == null ? to : publishers.getOrDefault(publisherToken, to);
    }

    static ReportSettings parse(Spec spec, Map<String, ConnectorType> connectors) {
        spec.object(AlertSettings.CONNECTOR, AlertSettings.TO, PUBLISHERS);
        Map<String, List<String>> publishers = new LinkedHashMap<>();
        spec.get(PUBLISHERS).entries().forEach((token, to) -> publishers.put(token, MailAddresses.parse(to)));
        return new ReportSettings(
                spec.get(AlertSettings.CONNECTOR)
                        .choice("SMTP connector", AlertSettings.namesThatCan(Capability.SENDS_MAIL, connectors))
                        .orElse(""),
                MailAddresses.parse(spec.get(AlertSettings.TO)),
                Map.copyOf(publishers));
    }
}
