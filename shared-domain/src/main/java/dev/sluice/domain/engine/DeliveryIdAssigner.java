package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.DeliveryId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Renumbers the arrivals of a record that has run before. Counting alone would not do: a path that failed at first and
 * passes on a replay would take the number of one that was delivered. So an arrival keeps the id of an earlier one by
 * the same route. If the pipeline has changed and that route is gone, it keeps the id of an earlier one at the same
 * target. Otherwise it takes a free number.
 */
final class DeliveryIdAssigner {
    private final List<Outcome> outcomes;
    private final List<Arrival> unmatched;
    private final BitSet assigned = new BitSet();

    private DeliveryIdAssigner(List<Outcome> outcomes, List<Arrival> earlier) {
        this.outcomes = outcomes;
        this.unmatched = new ArrayList<>(earlier);
    }

    /** Changes {@code outcomes} in place. */
    static void reassign(List<Outcome> outcomes, List<Arrival> earlier) {
        var assigner = new DeliveryIdAssigner(outcomes, earlier);
        assigner.assign(now -> assigner.inherit(now, then -> now.route().equals(then.route())));
        assigner.assign(now -> assigner.inherit(now, then -> !assigner.failedOnTheWay(then)));
        Set<DeliveryId> taken = earlier.stream().map(Arrival::id).collect(Collectors.toCollection(HashSet::new));
        assigner.assign(now -> Stream.iterate(1, number -> number + 1)
                .map(number -> new DeliveryId(now.id().message(), now.target(), number))
                .filter(taken::add)
                .findFirst());
    }

    private void assign(Function<Arrival, Optional<DeliveryId>> rule) {
        for (int i = 0; i < outcomes.size(); i++) {
            if (!assigned.get(i) && outcomes.get(i) instanceof Outcome.Emitted(Arrival now, ObjectNode data)) {
                Optional<DeliveryId> id = rule.apply(now);
                if (id.isPresent()) {
                    outcomes.set(i, new Outcome.Emitted(new Arrival(id.get(), now.target(), now.route()), data));
                    assigned.set(i);
                }
            }
        }
    }

    private Optional<DeliveryId> inherit(Arrival now, Predicate<Arrival> fits) {
        Optional<DeliveryId> id = unmatched.stream()
                .filter(then -> then.target().equals(now.target()) && fits.test(then))
                .map(Arrival::id)
                .findFirst();
        id.ifPresent(used -> unmatched.removeIf(then -> then.id().equals(used)));
        return id;
    }

    /** A route on which a step has just failed is not gone. Its arrival may come on the next attempt, and keeps its id. */
    private boolean failedOnTheWay(Arrival then) {
        return outcomes.stream()
                .anyMatch(outcome -> outcome instanceof Outcome.Failed failed
                        && failed.stage() == Stage.TRANSFORM
                        && failed.route().size() < then.route().size()
                        && failed.route()
                                .equals(then.route().subList(0, failed.route().size())));
    }
}
