package dev.sluice.runtime.execution;

import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.failure.FailureLog;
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
public record History(List<Arrival> delivered, List<Arrival> undelivered) {
    public static final History NONE = new History(List.of(), List.of());

    public static History of(FailureLog log) {
        FailureLog.Context context = log.context();
        return context == null ? NONE : new History(context.deliveries(), context.undelivered());
    }

    /** This history, followed by a later one. */
    public History then(History later) {
        Map<String, Arrival> taken = new LinkedHashMap<>();
        Map<String, Arrival> open = new LinkedHashMap<>();
        for (History history : List.of(this, later)) {
            history.delivered.forEach(arrival -> taken.put(arrival.id(), arrival));
            history.undelivered.forEach(arrival -> open.put(arrival.id(), arrival));
        }
        open.keySet().removeAll(taken.keySet());
        return new History(List.copyOf(taken.values()), List.copyOf(open.values()));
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
