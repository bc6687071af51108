package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A kind of target on one of the runtime's own services. It needs no connector settings. It can also be read, whereas
 * other people's systems are only written to.
 */
record BuiltInKind(TargetKind external) implements TargetKind {
    @Override
    public Set<Capability> capabilities() {
        Set<Capability> all = EnumSet.of(Capability.READ);
        all.addAll(external.capabilities());
        return all;
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of();
    }

    @Override
    public List<Setting> targetSettings() {
        return external.targetSettings();
    }

    @Override
    public Connector.BuiltIn connector(Spec spec) {
        return new Connector.BuiltIn();
    }

    @Override
    public Target.Options target(Spec spec) {
        return external.target(spec);
    }
}
