package dev.sluice.domain.target;

import com.google.errorprone.annotations.Immutable;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.util.List;
import java.util.Set;

/**
 * Declares one kind of connector: what it can do, its settings, and how they are read. It needs no driver, so the console
 * builds its forms and checks pipelines from the same declaration as the runtime. No error message repeats a value that
 * may be a secret.
 */
@Immutable
interface ConnectorKind {
    Setting USER = Setting.optional("user", "User", Input.TEXT, "");
    Setting PASSWORD = Setting.optional("password", "Password", Input.SECRET, "");

    Set<Capability> capabilities();

    List<Setting> connectorSettings();

    Connector.Options connector(Spec spec);

    /** The target to which alerts are sent, at a channel or mailboxes. Only a kind that declares {@link Capability#ALERTS} has one. */
    default Target.Options alertTarget(Spec address) {
        throw new UnsupportedOperationException("This kind of connector takes no alerts.");
    }
}
