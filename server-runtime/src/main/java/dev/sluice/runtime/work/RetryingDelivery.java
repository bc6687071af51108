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

/** Delivers a batch to one target, and retries with backoff during an outage. */
final class RetryingDelivery {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration MAX_PAUSE = Duration.ofSeconds(10);

    private RetryingDelivery() {}

    /** Returns what was not taken. The outage timeout runs from the last try that got something through. */
    static List<DeliveryFailure> deliver(Supplier<TargetWriter> target, List<Delivery> deliveries, BatchPolicy policy)
            throws InterruptedException {
        List<DeliveryFailure> failures = new ArrayList<>();
        List<Delivery> waiting = deliveries;
        Duration pause = FIRST_PAUSE;
        long since = System.nanoTime();
        while (true) {
            List<DeliveryFailure> outages = new ArrayList<>();
            target.get().deliver(waiting).forEach(failure -> (failure.isOutage() ? outages : failures).add(failure));
            if (outages.size() < waiting.size()) {
                since = System.nanoTime();
                pause = FIRST_PAUSE;
            }
            Duration left = policy.outageTimeout().minusNanos(System.nanoTime() - since);
            Duration retryAfter = outages.stream()
                    .map(DeliveryFailure::retryAfter)
                    .max(Comparator.naturalOrder())
                    .orElse(Duration.ZERO);
            if (outages.isEmpty() || !left.isPositive()) {
                failures.addAll(outages);
                return failures;
            }
            policy.onOutage().run();
            if (retryAfter.compareTo(left) > 0) {
                // No further try fits. Giving up early would only bring the next batch to the target sooner.
                Thread.sleep(left);
                failures.addAll(outages);
                return failures;
            }
            Thread.sleep(Collections.max(List.of(retryAfter, Collections.min(List.of(pause, left)))));
            pause = Collections.min(List.of(pause.multipliedBy(2), MAX_PAUSE));
            waiting = outages.stream().map(DeliveryFailure::delivery).toList();
        }
    }
}
