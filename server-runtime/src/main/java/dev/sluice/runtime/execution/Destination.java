package dev.sluice.runtime.execution;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.record.Metadata;
import dev.sluice.domain.record.Problem;
import dev.sluice.runtime.pipeline.LivePipeline;
import java.time.Duration;
import java.util.List;

/**
 * One target, ready to take deliveries. It is called from many threads, and makes one try: the caller does the waiting
 * and repeating. A delivery may be given again, with the same id.
 */
public interface Destination {
    /** Returns what was not taken; all else was. A fault of the target is never thrown. */
    List<Setback> deliver(List<Delivery> deliveries) throws InterruptedException;

    /** Opens the targets of pipelines. Cheap enough to call for each try, which lets a corrected connector apply. */
    @FunctionalInterface
    interface Opener {
        Destination open(LivePipeline pipeline, String targetId);
    }

    /** Other deliveries may share {@code data}, so it is read only. */
    record Delivery(String id, Metadata metadata, ObjectNode data) {}

    /**
     * Why a delivery was not taken. {@code TARGET_UNAVAILABLE} is worth another try; any other problem is not.
     *
     * @param retryAfter how long the target asked to be left alone
     */
    record Setback(Delivery delivery, Problem problem, Duration retryAfter) {
        public static Setback of(Delivery delivery, Problem problem) {
            return new Setback(delivery, problem, Duration.ZERO);
        }

        public static List<Setback> ofAll(List<Delivery> deliveries, Problem problem, Duration retryAfter) {
            return deliveries.stream()
                    .map(delivery -> new Setback(delivery, problem, retryAfter))
                    .toList();
        }

        boolean isOutage() {
            return problem.type() == Problem.Type.TARGET_UNAVAILABLE;
        }
    }
}
