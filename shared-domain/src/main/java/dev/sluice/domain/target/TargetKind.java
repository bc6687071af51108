package dev.sluice.domain.target;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;

/** The settings of one kind of system, and how they are read. No flaw repeats a value that may be a secret. */
interface TargetKind {
    Setting USER = Setting.optional("user", "User", Input.TEXT, "");
    Setting PASSWORD = Setting.optional("password", "Password", Input.SECRET, "");
    Setting KEY_FIELDS =
            Setting.optional("keyFields", "Key fields", Input.KEYS, "A record replaces the one with the same key");
    Setting INCLUDE_METADATA = Setting.optional("includeMetadata", "Add metadata as _meta", Input.FLAG, "");

    List<Setting> connectorSettings();

    /** Without {@link #INCLUDE_METADATA}, which every target has. */
    List<Setting> targetSettings();

    Connector connector(Spec spec);

    Target target(String connector, boolean includeMetadata, Spec spec);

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

    /** Text that travels in an HTTP header. */
    static String headerText(Spec spec) {
        if (!spec.text().matches("[\\x20-\\x7e\\t]*")) {
            spec.refuse("This must be one line of plain ASCII text.");
        }
        return spec.text();
    }
}
