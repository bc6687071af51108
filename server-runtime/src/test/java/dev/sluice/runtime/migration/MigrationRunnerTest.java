package dev.sluice.runtime.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.mongo.MongoLease;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MigrationRunnerTest {
    private final MongoDatabase database = SharedRuntime.get().mongo().getDatabase("own_" + UUID.randomUUID());
    private final List<String> ran = new CopyOnWriteArrayList<>();
    private final List<String> notices = new CopyOnWriteArrayList<>();

    @AutoClose
    private final Scheduler scheduler = new Scheduler();

    @Test
    void stepsRunInOrderAndALaterStartRunsOnlyNewOnes() throws InterruptedException {
        start(step("b"), step("a"));
        start(step("b"), step("a"), step("c"));

        assertThat(ran).containsExactly("b", "a", "c");
        assertThat(notices).isEmpty();
    }

    @Test
    void aFailedStepStopsTheStartAndTheNextStartResumesThere() throws InterruptedException {
        var failing = new MigrationStep("b", () -> {
            throw new IllegalStateException("No.");
        });
        assertThatThrownBy(() -> start(step("a"), failing, step("c")))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("step b");
        assertThat(ran).containsExactly("a");

        start(step("a"), step("b"), step("c"));

        assertThat(ran).containsExactly("a", "b", "c");
    }

    @Test
    void aSecondProcessWaitsForTheFirstAndRepeatsNothing() throws Exception {
        var second = new FutureTask<>(() -> start(step("a"), step("b")));
        var slow = new MigrationStep("a", () -> {
            Thread.startVirtualThread(second);
            await().atMost(Duration.ofMinutes(1)).until(() -> !notices.isEmpty());
            assertThat(second).isNotDone();
            ran.add("a");
        });

        start(slow, step("b"));

        assertThat(second.get()).containsExactly("a", "b");
    }

    @Test
    void theLeaseOfAKilledProcessPassesOn() throws InterruptedException {
        assertThat(new MongoLease(database, "migrations", Duration.ofMillis(500)).tryAcquire())
                .isTrue();

        assertThat(start(step("a"))).containsExactly("a");
    }

    /** Returns the steps that had run when the start returned. */
    private List<String> start(MigrationStep... steps) throws InterruptedException {
        new MigrationRunner(database, scheduler, notices::add).run(List.of(steps));
        return List.copyOf(ran);
    }

    private MigrationStep step(String name) {
        return new MigrationStep(name, () -> ran.add(name));
    }
}
