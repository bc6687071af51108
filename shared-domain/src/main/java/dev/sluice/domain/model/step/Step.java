package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.schema.RecordContext;
import java.util.List;
import java.util.stream.Stream;

/** One change to a record. Steps hold no state, so any thread may use them. */
public interface Step {
    /** Changes the record in place, or throws a {@code ProblemException} and leaves it as it was. */
    void apply(ObjectNode record, RecordContext context);

    /** What the step does with which fields, in the order in which it does so. */
    List<FieldUse> uses();

    /** The filter outside which the step does nothing. */
    default Condition condition() {
        return Condition.ALWAYS;
    }

    /** The plain steps that this one runs, under a condition or on several fields, or else this one alone. */
    default Stream<Step> parts() {
        return Stream.of(this);
    }
}
