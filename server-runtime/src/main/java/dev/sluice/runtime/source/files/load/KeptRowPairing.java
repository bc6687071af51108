package dev.sluice.runtime.source.files.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.runtime.failure.correction.RowPairing;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.undo.LoadPlace;
import dev.sluice.runtime.source.files.undo.LoadRemover.Removal;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.work.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Keeps a load from doubling the earlier rows that had to stay in targets without keys. Those have other ids than the load's
 * rows, so they are looked for by their values, and the deliveries that they stand for are skipped. The files are read for
 * that only if there are such rows.
 */
final class KeptRowPairing {
    private static final int PAGE = 5000;
    /** Further rows count as unpaired. */
    private static final int MOST_ROWS = 100_000;

    private final Map<DeliveryId, Effect> skipped = new HashMap<>();
    private final List<Repeat.Stayed> unpaired = new ArrayList<>();

    /** The kept rows of one place, and the targets that write there now. */
    private record Place(
            Removal removal, List<String> targetIds, RowPairing<DeliveryId> pairing, List<UndoApi.Action> causes) {}

    /**
     * @param removals what has been taken back at the places without keys
     * @param now the places of the version that loads
     * @param corrected puts people's corrections in the place of rows
     */
    void pair(List<Removal> removals, List<LoadPlace> now, RunLoader loader, UnaryOperator<List<Message>> corrected)
            throws IOException, EarlyStop, InterruptedException {
        List<Place> places = new ArrayList<>();
        for (Removal removal : removals) {
            for (LoadPlace written : now) {
                if (removal.result().kept() > 0 && written.isSameAs(removal.place())) {
                    places.add(read(removal, written));
                }
            }
        }
        if (places.isEmpty()) {
            return;
        }
        new RowScan(loader)
                .readAll(rows -> corrected
                        .apply(rows)
                        .forEach(row -> RowScan.forEachDelivery(
                                row,
                                loader.pipeline().pipeline(),
                                (id, data) -> places.stream()
                                        .filter(place -> place.targetIds().contains(id.target()))
                                        .forEach(place -> place.pairing().offer(data, id)))));
        places.forEach(this::settle);
    }

    /** The same targets, which get no delivery that a kept row stands for. */
    TargetWriter.Opener skipping(TargetWriter.Opener targets) {
        return skipped.isEmpty()
                ? targets
                : (pipeline, target) -> (deliveries, effects) -> {
                    List<Delivery> rest = new ArrayList<>();
                    for (Delivery delivery : deliveries) {
                        Effect effect = skipped.get(delivery.deliveryId());
                        if (effect == null) {
                            rest.add(delivery);
                        } else {
                            effects.report(delivery, effect);
                        }
                    }
                    return rest.isEmpty()
                            ? List.of()
                            : targets.open(pipeline, target).deliver(rest, effects);
                };
    }

    List<Repeat.Stayed> unpaired() {
        return unpaired;
    }

    private static Place read(Removal removal, LoadPlace written) throws InterruptedException {
        var place = new Place(removal, written.targetIds(), new RowPairing<>(), new ArrayList<>());
        List<UndoApi.Row> page;
        do {
            page = removal.place()
                    .log()
                    .kept(removal.place().loads(), place.causes().size(), PAGE);
            for (UndoApi.Row row : page) {
                place.pairing().add(row.now() instanceof ObjectNode values ? values.without("_meta") : row.now(), true);
                place.causes().add(row.action());
            }
        } while (page.size() == PAGE && place.causes().size() < MOST_ROWS);
        return place;
    }

    /** A person's change wins over the file, as it does in a target with keys. An old value that merely could not go does not. */
    private void settle(Place place) {
        long left = place.removal().result().kept();
        List<RowPairing.Finding<DeliveryId>> findings = place.pairing().findings();
        for (int i = 0; i < findings.size(); i++) {
            if (findings.get(i) instanceof RowPairing.Paired<DeliveryId> paired) {
                boolean changed = place.causes().get(i) == UndoApi.Action.CHANGED_SINCE;
                skipped.put(paired.row(), changed ? Effect.CHANGED_SINCE : Effect.ALREADY_THERE);
                left -= changed || paired.equal() ? 1 : 0;
            }
        }
        if (left > 0) {
            unpaired.add(new Repeat.Stayed(
                    Repeat.Stayed.Cause.UNPAIRED, place.removal().place().log().place(), left));
        }
    }
}
