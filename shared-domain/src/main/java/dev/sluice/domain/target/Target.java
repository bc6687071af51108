package dev.sluice.domain.target;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a pipeline does with the records that reach one of its end nodes.
 *
 * @param connector the connector's name
 * @param type the connector's type when the pipeline was saved
 * @param includeMetadata whether each record is delivered with its metadata, as {@code _meta}
 */
public record Target(String connector, ConnectorType type, boolean includeMetadata, Options options) {
    /** The target's settings, read and checked. Each {@link TargetKind} has its own record for them. */
    public interface Options {
        /** The fields by which a record replaces an earlier one; none if records are only added. */
        default List<FieldKey> keys() {
            return List.of();
        }

        /** The fields that the settings name. */
        default List<FieldKey> fields() {
            return keys();
        }

        /** Where at its connector a target that cannot take a delivery back sends, such as a channel. */
        default String address() {
            return "";
        }

        /** Empty unless a field's values divide the target into partitions. */
        default Optional<PartitionLimit> partitionLimit() {
            return Optional.empty();
        }
    }

    /** A run is held if its records have more than {@code most} different values at {@code key}. */
    public record PartitionLimit(FieldKey key, int most) {}

    /** Returns empty, and notes an error in {@code spec}, if the target names no known connector. */
    public static Optional<Target> parse(Spec spec, Map<String, ConnectorType> connectors) {
        List<String> usable = connectors.entrySet().stream()
                .filter(entry -> entry.getValue().isTarget())
                .map(Map.Entry::getKey)
                .toList();
        return spec.get("connector")
                .choice("connector", usable)
                .map(connectors::get)
                .map(type -> type.readTarget(spec));
    }

    public boolean can(Capability capability) {
        return type.can(capability);
    }
}
