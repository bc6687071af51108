package dev.sluice.runtime.work;

import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What earlier attempts did with a record.
 *
 * @param delivered arrivals that their targets took, and that are not sent again
 * @param undelivered arrivals that have a delivery id but that no target has taken
 */
public record DeliveryHistory(List<Arrival> delivered, List<Arrival> undelivered) {
    public static final DeliveryHistory NONE = new DeliveryHistory(List.of(), List.of());

    public static DeliveryHistory of(FailureLog log) {
        FailureLog.Context context = log.context();
        return context == null ? NONE : new DeliveryHistory(context.deliveries(), context.undelivered());
    }

    /** This history, followed by a later one. */
    public DeliveryHistory followedBy(DeliveryHistory later) {
        Map<DeliveryId, Arrival> taken = new LinkedHashMap<>();
        Map<DeliveryId, Arrival> open = new LinkedHashMap<>();
        for (DeliveryHistory history : List.of(this, later)) {
            history.delivered.forEach(arrival -> taken.put(arrival.id(), arrival));
            history.undelivered.forEach(arrival -> open.put(arrival.id(), arrival));
        }
        open.keySet().removeAll(taken.keySet());
        return new DeliveryHistory(List.copyOf(taken.values()), List.copyOf(open.values()));
    }

    DeliveryHistory forMessage(MessageId id) {
        return new DeliveryHistory(
                delivered.stream().map(arrival -> arrival.forMessage(id)).toList(),
                undelivered.stream().map(arrival -> arrival.forMessage(id)).toList());
    }

    List<Arrival> arrivals() {
        return undelivered.isEmpty()
                ? delivered
                : Stream.concat(delivered.stream(), undelivered.stream()).toList();
    }

    boolean hasDelivered(Arrival arrival) {
        return !delivered.isEmpty()
                && delivered.stream().anyMatch(made -> made.id().equals(arrival.id()));
    }
}
