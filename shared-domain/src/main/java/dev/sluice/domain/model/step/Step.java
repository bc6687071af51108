package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import java.util.Optional;

/** One change to a record. Steps hold no state, so any thread may use them. */
public interface Step {
    /** Changes the record in place, or throws a {@code ProblemException} and leaves it as it was. */
    void apply(ObjectNode record, Metadata metadata);

    /** The key that this step can add to a record. A file need not have a column for it. */
    default Optional<FieldKey> addedKey() {
        return Optional.empty();
    }
}
