package dev.sluice.domain.target;

import com.google.errorprone.annotations.Immutable;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;

/** Declares a kind of connector that pipelines can deliver to. */
@Immutable
interface TargetKind extends ConnectorKind {
    Setting KEY_FIELDS =
            Setting.optional("keyFields", "Key fields", Input.KEYS, "A record replaces the one with the same key");
    Setting INCLUDE_METADATA = Setting.optional("includeMetadata", "Add metadata as _meta", Input.FLAG, "");

    /** The settings of a target, without {@link #INCLUDE_METADATA}, which every target has. */
    List<Setting> targetSettings();

    Target.Options target(Spec spec);

    static List<FieldKey> keyFields(Spec target) {
        return target.get(KEY_FIELDS.name()).items().stream()
                .map(FieldKey::parse)
                .distinct()
                .toList();
    }

    static URI webAddress(Spec spec, String example) {
        String complaint = "This must be a whole http:// or https:// address, such as " + example + ".";
        try {
            URI url = new URI(spec.text());
            boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            if (!web || url.getHost() == null || url.getPort() > Character.MAX_VALUE) {
                spec.refuse(complaint);
            }
            return url;
        } catch (URISyntaxException e) {
            spec.refuse(complaint);
            return URI.create(example);
        }
    }

    /** Reads text that will be sent in an HTTP header. */
    static String headerText(Spec spec) {
        if (!spec.text().matches("[\\x20-\\x7e\\t]*")) {
            spec.refuse("This must be one line of plain ASCII text.");
        }
        return spec.text();
    }
}
