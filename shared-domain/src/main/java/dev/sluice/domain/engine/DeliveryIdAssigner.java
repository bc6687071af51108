package dev.sluice.domain.engine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Gives each arrival its delivery id. Counting alone would not do: a path that failed at first and passes on a replay
 * would take the number of one that was delivered. So an arrival keeps the id of an earlier one by the same route; if
 * the pipeline has changed and that route is gone, of an earlier one at the same target; else it takes a free number.
 */
final class DeliveryIdAssigner {
    private DeliveryIdAssigner() {}

    static List<Outcome> assign(List<Outcome> outcomes, String messageId, List<Arrival> earlier) {
        if (earlier.isEmpty() && outcomes.size() == 1 && outcomes.getFirst() instanceof Outcome.Emitted only) {
            return List.of(withId(only, Arrival.id(messageId, only.arrival().target(), 1)));
        }
        Set<String> taken = new HashSet<>();
        if (!earlier.isEmpty()) {
            List<Arrival> unmatched = new ArrayList<>(earlier);
            inherit(outcomes, unmatched, (now, then) -> now.route().equals(then.route()));
            inherit(outcomes, unmatched, (now, then) -> !failedOnTheWay(outcomes, then));
            earlier.forEach(arrival -> taken.add(arrival.id()));
        }
        for (int i = 0; i < outcomes.size(); i++) {
            if (outcomes.get(i) instanceof Outcome.Emitted emitted
                    && emitted.arrival().id().isEmpty()) {
                int number = 1;
                String id = Arrival.id(messageId, emitted.arrival().target(), number);
                while (!taken.add(id)) {
                    id = Arrival.id(messageId, emitted.arrival().target(), ++number);
                }
                outcomes.set(i, withId(emitted, id));
            }
        }
        return outcomes;
    }

    private static void inherit(List<Outcome> outcomes, List<Arrival> unmatched, BiPredicate<Arrival, Arrival> fits) {
        for (int i = 0; i < outcomes.size(); i++) {
            if (outcomes.get(i) instanceof Outcome.Emitted emitted
                    && emitted.arrival().id().isEmpty()) {
                for (Arrival then : unmatched) {
                    if (then.target().equals(emitted.arrival().target()) && fits.test(emitted.arrival(), then)) {
                        outcomes.set(i, withId(emitted, then.id()));
                        unmatched.removeIf(other -> other.id().equals(then.id()));
                        break;
                    }
                }
            }
        }
    }

    /** Such a route is not gone: its arrival may come on the next attempt, and keeps its id until then. */
    private static boolean failedOnTheWay(List<Outcome> outcomes, Arrival then) {
        return outcomes.stream()
                .anyMatch(outcome -> outcome instanceof Outcome.Failed failed
                        && failed.stage() == Stage.TRANSFORM
                        && failed.route().size() < then.route().size()
                        && failed.route()
                                .equals(then.route().subList(0, failed.route().size())));
    }

    private static Outcome withId(Outcome.Emitted emitted, String id) {
        return new Outcome.Emitted(
                new Arrival(id, emitted.arrival().target(), emitted.arrival().route()), emitted.data());
    }
}
