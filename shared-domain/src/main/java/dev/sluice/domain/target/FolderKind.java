package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.Set;

/** Declares the connector to the folders of the machine that the runtime runs on. */
final class FolderKind implements ConnectorKind {
    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.GIVES_FILES);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of();
    }

    @Override
    public Connector.BuiltIn connector(Spec spec) {
        return new Connector.BuiltIn();
    }
}
