package dev.sluice.runtime.work;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What earlier attempts did with a record.
 *
 * @param delivered arrivals that their targets took, and that are not sent again
 * @param undelivered arrivals that have a delivery id but that no target has taken
 * @param firstOffers for each undelivered arrival, a digest of the data that its target was first offered. Releases up to
 *     3 stored none
 * @param effects for each delivered arrival, what it did at its target. Releases up to 3 stored none, nor does a log
 */
public record DeliveryHistory(
        List<Arrival> delivered,
        List<Arrival> undelivered,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> firstOffers,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, ArrivalEffect> effects) {
    public static final DeliveryHistory NONE = new DeliveryHistory(List.of(), List.of(), Map.of(), Map.of());

    /**
     * What one delivery did.
     *
     * @param counted whether the totals of the record's run have it
     * @param run the run that delivered it, once it is counted. Null for a replay
     */
    public record ArrivalEffect(
            String target,
            Effect effect,
            boolean counted,
            @Nullable String run) {}

    public static DeliveryHistory of(FailureLog log) {
        FailureLog.Context context = log.context();
        if (context == null) {
            return NONE;
        }
        Map<String, String> offers = new HashMap<>();
        context.undelivered().stream()
                .filter(arrival ->
                        context.stage() == Stage.DELIVER && arrival.route().equals(context.route()))
                .forEach(arrival -> offers.put(key(arrival), digest(log.currentInput())));
        return new DeliveryHistory(context.deliveries(), context.undelivered(), offers, Map.of());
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
        Map<String, String> offers = new HashMap<>(later.firstOffers);
        offers.putAll(firstOffers);
        Map<String, ArrivalEffect> firstEffects = new HashMap<>(later.effects);
        firstEffects.putAll(effects);
        return new DeliveryHistory(List.copyOf(taken.values()), List.copyOf(open.values()), offers, firstEffects);
    }

    public DeliveryHistory withoutOffers() {
        return new DeliveryHistory(delivered, undelivered, Map.of(), effects);
    }

    /** The effects that are not counted yet, for so many records with this history. */
    public Stream<EffectCounts.Count> uncounted(long records) {
        return effects.values().stream()
                .filter(one -> !one.counted)
                .map(one -> new EffectCounts.Count(one.target, one.effect, records));
    }

    public DeliveryHistory asCounted(@Nullable String run) {
        Map<String, ArrivalEffect> counted = new HashMap<>(effects);
        counted.replaceAll((_, one) -> one.counted ? one : new ArrivalEffect(one.target, one.effect, true, run));
        return new DeliveryHistory(delivered, undelivered, firstOffers, counted);
    }

    /** This history once the chosen deliveries have been taken back. They keep their ids, and can be sent again. */
    public DeliveryHistory takenBack(Predicate<Arrival> chosen) {
        List<Arrival> back = delivered.stream().filter(chosen).toList();
        if (back.isEmpty()) {
            return this;
        }
        List<Arrival> open = Stream.concat(undelivered.stream(), back.stream()).toList();
        // Where an offer is lacking, a replay reads the logs, which say that these were delivered.
        Map<String, String> offers = new HashMap<>(firstOffers);
        open.forEach(arrival -> offers.putIfAbsent(key(arrival), ""));
        Map<String, ArrivalEffect> left = new HashMap<>(effects);
        back.forEach(arrival -> left.remove(key(arrival)));
        return new DeliveryHistory(delivered.stream().filter(chosen.negate()).toList(), open, offers, left);
    }

    /** The arrivals that a run delivered, with their effects. */
    public Map<Arrival, Effect> deliveredBy(String run) {
        Map<Arrival, Effect> found = new HashMap<>();
        for (Arrival arrival : delivered) {
            ArrivalEffect one = effects.get(key(arrival));
            if (one != null && run.equals(one.run)) {
                found.put(arrival, one.effect);
            }
        }
        return found;
    }

    public boolean lacksOffers() {
        return undelivered.stream().anyMatch(arrival -> !firstOffers.containsKey(key(arrival)));
    }

    /** Whether this arrival has failed before, with data that is not known to be the same. */
    boolean isRevised(Arrival arrival, JsonNode payload) {
        return !undelivered.isEmpty()
                && undelivered.stream().anyMatch(open -> open.id().equals(arrival.id()))
                && !digest(payload).equals(firstOffers.get(key(arrival)));
    }

    /** For a history that is being built. */
    void addDelivered(Arrival arrival, Effect effect) {
        delivered.add(arrival);
        effects.put(key(arrival), new ArrivalEffect(arrival.target(), effect, false, null));
    }

    /** For a history that is being built. The first offer of a revised delivery is not this one, so it is left blank. */
    void addUndelivered(Arrival arrival, Delivery delivery) {
        undelivered.add(arrival);
        firstOffers.put(key(arrival), delivery.revised() ? "" : digest(delivery.data()));
    }

    DeliveryHistory forMessage(MessageId id) {
        return new DeliveryHistory(
                delivered.stream().map(arrival -> arrival.forMessage(id)).toList(),
                undelivered.stream().map(arrival -> arrival.forMessage(id)).toList(),
                firstOffers,
                effects);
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

    private static String key(Arrival arrival) {
        return arrival.target() + ":" + arrival.id().number();
    }

    private static String digest(JsonNode payload) {
        return Digests.sha256(Json.text(payload));
    }
}
