package dev.sluice.runtime.platform.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    @Test
    void groupsTakeTurnsAndALateOneWaitsForOneItemOfEachOther() {
        var queue = new FairQueue<String>();
        IntStream.range(0, 2000).forEach(number -> queue.add("a", "a" + number));
        assertThat(queue.take(2)).containsExactly("a0", "a1");

        List.of("b0", "b1", "c0").forEach(item -> queue.add(item.substring(0, 1), item));

        assertThat(queue.take(7)).containsExactly("a2", "b0", "c0", "a3", "b1", "a4", "a5");
        assertThat(queue.take(5000)).hasSize(1994);
        assertThat(queue.size()).isZero();
    }
}
