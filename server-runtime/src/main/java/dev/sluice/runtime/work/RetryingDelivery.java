package dev.sluice.runtime.work;

import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Delivers a batch to one target, and retries with backoff during an outage. */
final class RetryingDelivery {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration MAX_PAUSE = Duration.ofSeconds(10);

    private static final Duration SUSPECT_TIMEOUT = Duration.ofSeconds(10);

    private RetryingDelivery() {}

    /**
     * Returns what was not taken. The outage timeout runs from the last try that got something through. When only
     * {@linkplain DeliveryFailure#suspect suspect} records are left and the target has taken others, it is short, and they
     * then count as refused. A batch of which nothing was taken ends that trust, so a second one is an outage.
     */
    static List<DeliveryFailure> deliver(
            Supplier<TargetWriter> target, List<Delivery> deliveries, BatchPolicy policy, EffectListener effects)
            throws InterruptedException {
        List<DeliveryFailure> failures = new ArrayList<>();
        Map<DeliveryId, String> suspectCauses = new HashMap<>();
        String targetId = deliveries.getFirst().deliveryId().target();
        boolean accepted = false;
        List<Delivery> waiting = deliveries;
        Duration pause = FIRST_PAUSE;
        long since = System.nanoTime();
        while (true) {
            List<DeliveryFailure> outages = new ArrayList<>();
            target.get()
                    .deliver(waiting, effects)
                    .forEach(failure -> (failure.isOutage() ? outages : failures).add(failure));
            if (outages.size() < waiting.size()) {
                accepted = true;
                policy.acceptingTargets().add(targetId);
                since = System.nanoTime();
                pause = FIRST_PAUSE;
            }
            outages.stream()
                    .filter(DeliveryFailure::suspect)
                    .forEach(failure -> suspectCauses.put(
                            failure.delivery().deliveryId(), failure.problem().cause()));
            boolean onlySuspects = (accepted || policy.acceptingTargets().contains(targetId))
                    && outages.stream()
                            .allMatch(failure -> failure.problem()
                                    .cause()
                                    .equals(suspectCauses.get(failure.delivery().deliveryId())));
            Duration timeout = onlySuspects
                    ? Collections.min(List.of(policy.outageTimeout(), SUSPECT_TIMEOUT))
                    : policy.outageTimeout();
            Duration left = timeout.minusNanos(System.nanoTime() - since);
            Duration retryAfter = outages.stream()
                    .map(DeliveryFailure::retryAfter)
                    .max(Comparator.naturalOrder())
                    .orElse(Duration.ZERO);
            if (outages.isEmpty() || !left.isPositive()) {
                if (!accepted) {
                    policy.acceptingTargets().remove(targetId);
                }
                outages.forEach(failure -> failures.add(onlySuspects ? asRefused(failure) : failure));
                return failures;
            }
            if (!onlySuspects) {
                policy.onOutage().run();
            }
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

    private static DeliveryFailure asRefused(DeliveryFailure failure) {
        Problem problem = failure.problem();
        String advice =
                "The target took other records, but failed on this one each time. Correct the record or the target, and replay it.";
        return DeliveryFailure.of(
                failure.delivery(),
                new Problem(Problem.Type.TARGET_REFUSED, problem.cause(), problem.message(), advice, null, null, null));
    }
}
