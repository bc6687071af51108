package dev.sluice.runtime.target.bucket;

import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Lets an interrupt end a delivery to a store that hangs, which the S3 client does not. When it throws, no request of that
 * delivery is under way any more.
 *
 * @param abortRequests breaks off the requests to the target's folder. Other deliveries see an outage, and try again
 */
record InterruptibleWriter(TargetWriter writer, Runnable abortRequests) implements TargetWriter {
    private static final Duration BETWEEN_ABORTS = Duration.ofMillis(200);

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects)
            throws InterruptedException {
        var delivery = new FutureTask<>(() -> writer.deliver(deliveries, effects));
        Thread thread = Thread.startVirtualThread(delivery);
        try {
            return delivery.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
        } catch (InterruptedException e) {
            thread.interrupt();
            while (!hasEnded(thread)) {
                abortRequests.run();
            }
            throw e;
        }
    }

    @Override
    public List<DeliveryFailure> check(List<Delivery> deliveries) throws InterruptedException {
        return writer.check(deliveries);
    }

    /** A second interrupt must not end the wait. */
    private static boolean hasEnded(Thread thread) {
        try {
            return thread.join(BETWEEN_ABORTS);
        } catch (InterruptedException e) {
            return false;
        }
    }
}
