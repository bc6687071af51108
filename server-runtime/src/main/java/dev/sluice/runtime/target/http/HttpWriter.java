package dev.sluice.runtime.target.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.target.http.HttpEndpoint.Rejected;
import dev.sluice.runtime.target.http.HttpEndpoint.Scope;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/**
 * Splits a batch into requests, and halves a rejected request until the records at fault are found. An answer such as 404
 * or 500 may be about a record or about the endpoint. After two in a row, single records are sent to tell which.
 */
record HttpWriter(HttpEndpoint endpoint, boolean oneByOne, RandomGenerator random) implements TargetWriter {
    private static final int MAX_RECORDS = 500;
    private static final int MAX_BYTES = 1_000_000;
    private static final int KEY_DIGEST_LENGTH = 16;

    // After so many unclear answers in a row: send single records, take them out of order, and blame the endpoint.
    private static final int SINGLY = 2;
    private static final int OUT_OF_ORDER = 4;
    private static final int GIVE_UP = 8;

    private record Item(int index, Delivery delivery, ByteBuffer json) {}

    private record Envelope(String id, String messageId, ObjectNode data) {}

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects)
            throws InterruptedException {
        List<List<Item>> requests = requests(deliveries);
        SortedMap<Integer, Rejected> failed = new TreeMap<>();
        Set<Integer> failedAlone = new HashSet<>();
        boolean accepted = false;
        int unclear = 0;
        while (!requests.isEmpty()) {
            List<Item> items = unclear < SINGLY ? requests.removeFirst() : takeOne(requests, unclear);
            if (!(send(items) instanceof Rejected rejected)) {
                items.forEach(item -> effects.report(item.delivery(), EffectListener.Effect.INSERTED));
                accepted = true;
                unclear = 0;
                continue;
            }
            // An endpoint that has taken a request has the right url and credentials, but may have gone down since.
            boolean outage = rejected.problem().type() == Problem.Type.TARGET_UNAVAILABLE;
            unclear = rejected.scope() == Scope.REQUEST && (outage || !accepted) ? unclear + 1 : 0;
            if (rejected.scope() == Scope.ENDPOINT || unclear == GIVE_UP) {
                requests.add(items);
                requests.forEach(request -> request.forEach(item -> failed.put(item.index(), rejected)));
                requests.clear();
                failedAlone.clear();
            } else if (items.size() > 1) {
                requests.addFirst(items.subList(items.size() / 2, items.size()));
                requests.addFirst(items.subList(0, items.size() / 2));
            } else {
                failed.put(items.getFirst().index(), rejected);
                // A 409 for an Idempotency-Key is no fault of the record: an earlier request is still being processed.
                if (rejected.retryAfter().isZero() && !(oneByOne && rejected.status() == 409)) {
                    failedAlone.add(items.getFirst().index());
                }
            }
        }
        List<DeliveryFailure> failures = new ArrayList<>();
        failed.forEach((index, rejected) -> failures.add(new DeliveryFailure(
                deliveries.get(index), rejected.problem(), rejected.retryAfter(), failedAlone.contains(index))));
        return failures;
    }

    /** Takes the next record, or later the last or a random one, so that a run of bad records is not taken for an outage. */
    private List<Item> takeOne(List<List<Item>> requests, int unclear) {
        int count = requests.stream().mapToInt(List::size).sum();
        int position = unclear < OUT_OF_ORDER ? 0 : unclear == OUT_OF_ORDER ? count - 1 : random.nextInt(count);
        int request = 0;
        while (position >= requests.get(request).size()) {
            position -= requests.get(request++).size();
        }
        List<Item> rest = new ArrayList<>(requests.remove(request));
        Item taken = rest.remove(position);
        if (!rest.isEmpty()) {
            requests.add(request, rest);
        }
        return List.of(taken);
    }

    /** A strict endpoint refuses a key that it has seen with another body. */
    private static String idempotencyKey(Item item) {
        String id = item.delivery().id();
        return item.delivery().revised()
                ? id + "." + Digests.sha256(Json.text(item.delivery().data())).substring(0, KEY_DIGEST_LENGTH)
                : id;
    }

    private HttpEndpoint.Answer send(List<Item> items) throws InterruptedException {
        if (oneByOne) {
            return endpoint.post(
                    items.getFirst().json().array(), Map.of("Idempotency-Key", idempotencyKey(items.getFirst())));
        }
        var array = new ByteArrayOutputStream();
        for (Item item : items) {
            array.write(array.size() == 0 ? '[' : ',');
            array.writeBytes(item.json().array());
        }
        array.write(']');
        return endpoint.post(array.toByteArray(), Map.of());
    }

    private List<List<Item>> requests(List<Delivery> deliveries) {
        List<List<Item>> requests = new ArrayList<>();
        int index = 0;
        long bytes = 0;
        for (Delivery delivery : deliveries) {
            byte[] json = Json.bytes(
                    oneByOne
                            ? delivery.data()
                            : new Envelope(
                                    delivery.id(),
                                    delivery.metadata().messageId().toString(),
                                    delivery.data()));
            if (oneByOne
                    || requests.isEmpty()
                    || requests.getLast().size() == MAX_RECORDS
                    || bytes + json.length > MAX_BYTES) {
                requests.add(new ArrayList<>());
                bytes = 0;
            }
            requests.getLast().add(new Item(index++, delivery, ByteBuffer.wrap(json)));
            bytes += json.length;
        }
        return requests;
    }
}
