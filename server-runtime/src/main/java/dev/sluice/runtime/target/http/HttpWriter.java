package dev.sluice.runtime.target.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Splits a batch into requests, and halves a refused request until the records at fault are found. */
record HttpWriter(HttpEndpoint endpoint, boolean oneByOne) implements TargetWriter {
    private static final int MAX_RECORDS = 500;
    private static final int MAX_BYTES = 1_000_000;
    // A 500 may be about one request. This many in a row are about the endpoint.
    private static final int MAX_CONSECUTIVE_ERRORS = 3;

    private record Item(Delivery delivery, ByteBuffer json) {}

    private record Envelope(String id, String messageId, ObjectNode data) {}

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries) throws InterruptedException {
        List<DeliveryFailure> failures = new ArrayList<>();
        Deque<List<Item>> requests = requests(deliveries);
        int consecutiveErrors = 0;
        while (!requests.isEmpty()) {
            List<Item> items = requests.removeFirst();
            HttpEndpoint.Rejected rejected = send(items) instanceof HttpEndpoint.Rejected refused ? refused : null;
            consecutiveErrors =
                    rejected != null && rejected.scope() == HttpEndpoint.Scope.REQUEST ? consecutiveErrors + 1 : 0;
            if (rejected == null) {
                continue;
            }
            if (rejected.scope() == HttpEndpoint.Scope.RECORDS && items.size() > 1) {
                requests.addFirst(items.subList(items.size() / 2, items.size()));
                requests.addFirst(items.subList(0, items.size() / 2));
                continue;
            }
            Consumer<List<Item>> fail = some -> some.forEach(item ->
                    failures.add(new DeliveryFailure(item.delivery(), rejected.problem(), rejected.retryAfter())));
            fail.accept(items);
            if (rejected.scope() == HttpEndpoint.Scope.ENDPOINT || consecutiveErrors == MAX_CONSECUTIVE_ERRORS) {
                requests.forEach(fail);
                break;
            }
        }
        return failures;
    }

    private HttpEndpoint.Answer send(List<Item> items) throws InterruptedException {
        if (oneByOne) {
            return endpoint.post(
                    items.getFirst().json().array(),
                    Map.of("Idempotency-Key", items.getFirst().delivery().id()));
        }
        var array = new ByteArrayOutputStream();
        for (Item item : items) {
            array.write(array.size() == 0 ? '[' : ',');
            array.writeBytes(item.json().array());
        }
        array.write(']');
        return endpoint.post(array.toByteArray(), Map.of());
    }

    private Deque<List<Item>> requests(List<Delivery> deliveries) {
        Deque<List<Item>> requests = new ArrayDeque<>();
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
            requests.getLast().add(new Item(delivery, ByteBuffer.wrap(json)));
            bytes += json.length;
        }
        return requests;
    }
}
