package dev.sluice.runtime.target;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.ConnectorType;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TargetRegistryTest {
    @Test
    void everyConnectorTypeHasATestOfTheContract() {
        assertThat(new ClassFileImporter()
                        .importPackagesOf(TargetContract.class)
                        .get(TargetContract.class)
                        .getAllSubclasses())
                .extracting(test ->
                        test.getAnnotationOfType(TargetContract.Covers.class).value())
                .containsAll(Stream.of(ConnectorType.values())
                        .filter(ConnectorType::isTarget)
                        .toList());
    }

    /** An undo can be interrupted and retried, so it must find each record at the target only once. */
    @Test
    void everyTypeThatCanUndoIgnoresRepeats() {
        assertThat(ConnectorType.values())
                .filteredOn(type -> type.can(Capability.UNDO))
                .isNotEmpty()
                .allMatch(type -> type.can(Capability.IGNORES_REPEATS));
    }
}
