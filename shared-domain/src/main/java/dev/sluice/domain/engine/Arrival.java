package dev.sluice.domain.engine;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import java.util.List;

/**
 * One path's arrival at a target. Failure logs store it.
 *
 * @param route the nodes that the record went through, the end node last
 */
public record Arrival(DeliveryId id, String target, List<String> route) {
    record Stored(String id, String target, List<String> route) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Arrival of(Stored stored) {
        return new Arrival(DeliveryId.parse(stored.id(), stored.target()), stored.target(), stored.route());
    }

    /** The arrival of another record that took the same paths. */
    public Arrival forMessage(MessageId message) {
        return new Arrival(new DeliveryId(message, target, id.number()), target, route);
    }
}
