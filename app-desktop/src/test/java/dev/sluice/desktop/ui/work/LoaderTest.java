package dev.sluice.desktop.ui.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.work.Loader.Phase;
import dev.sluice.domain.client.UnreachableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoaderTest {
    private final BackgroundExecutor background = new BackgroundExecutor();
    private final Requests requests = new Requests(background);
    private final List<String> answers = new CopyOnWriteArrayList<>();
    private final Loader<String> loader = requests.<String>loader().onValue(answers::add);
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch interrupted = new CountDownLatch(1);

    @BeforeEach
    void activate() {
        Fx.start();
        Fx.run(() -> requests.setActive(true));
    }

    @AfterEach
    void stop() {
        background.close();
    }

    @Test
    void theNewestRequestWinsEvenIfAnOlderOneAnswers() throws InterruptedException {
        Fx.run(() -> loader.load(this::answerWhenInterrupted));
        started.await();

        Fx.run(() -> loader.load(() -> {
            interrupted.await();
            return "new";
        }));

        await().untilAsserted(() -> assertThat(answers).containsExactly("new"));
    }

    @Test
    void leavingCancelsTheRequestAndReturningAsksAgain() throws InterruptedException {
        Fx.run(() -> loader.load(() -> started.getCount() > 0 ? answerWhenInterrupted() : "again"));
        started.await();

        Fx.run(() -> requests.setActive(false));
        interrupted.await();
        Fx.run(() -> requests.setActive(true));

        await().untilAsserted(() -> assertThat(answers).containsExactly("again"));
    }

    @Test
    void aRefreshThatFailsKeepsWhatWasShown() {
        var calls = new AtomicInteger();
        Fx.run(() -> loader.every(Duration.ofMillis(1)).load(() -> {
            if (calls.incrementAndGet() > 3) {
                throw new UnreachableException("gone");
            }
            return "first";
        }));

        await().until(() -> Fx.get(() -> loader.error().get() != null));
        assertThat(Fx.get(() -> loader.phase().get())).isEqualTo(Phase.READY);
        assertThat(answers).containsExactly("first");
    }

    @Test
    void aRequestThatHangsFailsAfterItsLimit() {
        Fx.run(() -> loader.withTimeout(Duration.ofMillis(20)).load(this::answerWhenInterrupted));

        await().until(() -> Fx.get(() -> loader.phase().get() == Phase.FAILED));
        assertThat(answers).isEmpty();
    }

    private String answerWhenInterrupted() {
        started.countDown();
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            interrupted.countDown();
        }
        return "old";
    }
}
