package dev.sluice.runtime.platform.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class DiskSpaceTest {
    private static final long MB = 1 << 20;

    private final AtomicLong free = new AtomicLong(700 * MB);
    private final DiskSpace disk = new DiskSpace(free::get, 10_000 * MB, 500);

    @Test
    void inputIsRefusedWhileTheDiskIsFullAndTakenWhenSpaceReturns() {
        var service = new ServiceProbe("A service", () -> true);
        try (var scheduler = new Scheduler()) {
            var health = new HealthMonitor(service, disk);
            health.start(scheduler);
            health.requireCapacity(0);

            free.set(599 * MB);
            await().atMost(Duration.ofMinutes(1)).until(disk::isFull);
            assertThatThrownBy(() -> health.requireCapacity(0))
                    .isInstanceOfSatisfying(
                            ApiException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SERVICE_ERROR))
                    .hasMessage("Sluice's disk is full: 599 MB are free, and it keeps 600 MB in reserve."
                            + " Free some space, or lower disk.reserveMb.");

            free.set(600 * MB);
            await().atMost(Duration.ofMinutes(1)).until(() -> !disk.isFull());
            health.requireCapacity(0);
        }
    }

    @Test
    void aFileThatWouldEatIntoTheReserveIsRefusedBeforeItsFirstByte() {
        disk.require(100 * MB);

        assertThatThrownBy(() -> disk.require(100 * MB + 1)).hasMessageContaining("has no room for 101 MB more");
    }

    @Test
    void aFaultIsPutDownToADiskThatIsReallyFullAlsoWithoutAReserve() {
        assertThat(new DiskSpace(() -> 120 * MB, 10_000 * MB, 0).explain("MongoDB ended."))
                .isEqualTo(
                        "Sluice's disk is full: 120 MB are free, and its services need 400 MB. Free some space. MongoDB ended.");
        assertThat(disk.explain("MongoDB ended.")).isEqualTo("MongoDB ended.");
    }

    @Test
    void withNoReserveOrNoKnownSizeNothingIsRefused() {
        for (DiskSpace unwatched : List.of(new DiskSpace(() -> 0, 10_000 * MB, 0), new DiskSpace(() -> 0, 0, 500))) {
            unwatched.require(MB);
            assertThat(unwatched.isFull()).isFalse();
        }
    }
}
