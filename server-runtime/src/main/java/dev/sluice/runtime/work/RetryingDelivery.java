package dev.sluice.runtime.work;

import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Brings a batch to one target, and waits out an outage. */
final class RetryingDelivery {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private RetryingDelivery() {}

    /** Returns what was not taken. Patience runs from the last try that got something through. */
    static List<DeliveryFailure> deliver(Supplier<TargetWriter> target, List<Delivery> deliveries, Duration patience)
            throws InterruptedException {
        List<DeliveryFailure> setbacks = new ArrayList<>();
        List<Delivery> waiting = deliveries;
        Duration pause = FIRST_PAUSE;
        long since = System.nanoTime();
        while (true) {
            List<DeliveryFailure> outages = new ArrayList<>();
            target.get().deliver(waiting).forEach(setback -> (setback.isOutage() ? outages : setbacks).add(setback));
            if (outages.size() < waiting.size()) {
                since = System.nanoTime();
                pause = FIRST_PAUSE;
            }
            Duration left = patience.minusNanos(System.nanoTime() - since);
            Duration asked = outages.stream()
                    .map(DeliveryFailure::retryAfter)
                    .max(Comparator.naturalOrder())
                    .orElse(Duration.ZERO);
            if (outages.isEmpty() || !left.isPositive()) {
                setbacks.addAll(outages);
                return setbacks;
            }
            if (asked.compareTo(left) > 0) {
                // No further try fits. Giving up early would only bring the next batch to the target sooner.
                Thread.sleep(left);
                setbacks.addAll(outages);
                return setbacks;
            }
            Thread.sleep(Collections.max(List.of(asked, Collections.min(List.of(pause, left)))));
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            waiting = outages.stream().map(DeliveryFailure::delivery).toList();
        }
    }
}
