package dev.sluice.runtime.platform.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.health.UnresponsiveService;
import dev.sluice.runtime.testkit.RawHttpConnection;
import io.javalin.Javalin;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tests advance the guard's clock by calling {@code tick}. */
class RequestGuardTest {
    private static final int CONNECTIONS = 8;
    private static final int MIB = 1 << 20;
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final ServiceProbe mongo = new ServiceProbe("MongoDB", () -> true);
    private final RequestGuard guard = new RequestGuard(mongo, new RequestLimits(CONNECTIONS, MIB));
    private final AtomicLong read = new AtomicLong();
    private final Semaphore entered = new Semaphore(0);
    private final Semaphore left = new Semaphore(0);
    private final CountDownLatch unblock = new CountDownLatch(1);
    private final List<RawHttpConnection> calls = new ArrayList<>();
    private Javalin server;

    @BeforeEach
    void start() {
        server = Javalin.create(config -> {
                    config.startup.showJavalinBanner = false;
                    config.concurrency.useVirtualThreads = true;
                    config.jetty.modifyServer(guard::install);
                    config.routes.post("/count", this::count);
                    config.routes.post("/spool", http -> {
                        RequestGuard.streamedBody(http.req());
                        count(http);
                    });
                    config.routes.post("/stuck", http -> {
                        block();
                        http.result("late");
                    });
                    config.routes.post("/export", http -> {
                        http.res().getOutputStream().print("first part");
                        http.res().flushBuffer();
                        block();
                    });
                })
                .start("127.0.0.1", 0);
    }

    @AfterEach
    void stop() throws IOException {
        unblock.countDown();
        for (RawHttpConnection call : calls) {
            call.close();
        }
        server.stop();
    }

    @Test
    void slowHeadersAndSilentConnectionsAreCutOff() throws Exception {
        RawHttpConnection silent = connect();
        RawHttpConnection slow = connect().send("POST /count HTTP/1.1\r\nX-Slow: ");
        await().atMost(TIMEOUT).until(() -> guard.connections() == 2);

        for (int i = 1; i < RequestLimits.FIRST_HEADERS; i++) {
            slow.send("x");
            guard.tick();
        }
        assertThat(guard.connections()).isEqualTo(2);
        assertServesAnother();
        guard.tick();

        assertThat(silent.answer()).isEmpty();
        assertThat(slow.answer()).doesNotContain("200");
    }

    @Test
    void aBodyThatArrivesTooSlowlyIsRefused() throws Exception {
        RawHttpConnection call = connect().begin("POST /count", MIB);
        entered.acquire();

        await().atMost(TIMEOUT).pollInterval(Duration.ofMillis(5)).until(() -> {
            call.send("x");
            guard.tick();
            return call.isAnswered();
        });

        assertThat(call.answer()).startsWith("HTTP/1.1 408").contains("Retry-After: 5", "came too slowly");
        ticks(RequestLimits.LINGER);
        assertThat(left.tryAcquire(1, TimeUnit.MINUTES))
                .as("the handler is let go")
                .isTrue();
    }

    @Test
    void aBodyThatKeepsMovingMayTakeAnyTimeEvenWhileMongoIsUnresponsive() throws Exception {
        int steps = 30;
        int ticksPerStep = RequestLimits.MAX_STALL - 1;
        String piece = "x".repeat(ticksPerStep * RequestLimits.MIN_BYTES_PER_TICK);
        UnresponsiveService.simulate(mongo);
        RawHttpConnection call = connect().begin("POST /count", (long) steps * piece.length());
        entered.acquire();

        for (int step = 1; step <= steps; step++) {
            ticks(ticksPerStep);
            call.send(piece);
            awaitRead((long) step * piece.length());
        }

        assertThat(steps * ticksPerStep).isGreaterThan(RequestLimits.MAX_BODY_LAG + RequestLimits.NEXT_HEADERS);
        assertThat(call.answer()).startsWith("HTTP/1.1 200").endsWith(String.valueOf(steps * piece.length()));
    }

    @Test
    void idleConnectionsAreClosedForNewOnesAndActiveRequestsAreNot() throws Exception {
        RawHttpConnection working = connect().begin("POST /stuck", 0);
        entered.acquire();
        RawHttpConnection oldest = connect();
        await().atMost(TIMEOUT).until(() -> guard.connections() == 2);
        guard.tick();

        for (int i = 0; i < 5 * CONNECTIONS; i++) {
            connect();
        }
        assertThat(oldest.answer()).isEmpty();
        await().atMost(TIMEOUT).until(() -> guard.connections() <= CONNECTIONS);
        guard.tick();

        assertServesAnother();
        unblock.countDown();
        assertThat(working.answer()).endsWith("late");
    }

    @Test
    void aRequestMayTakeItsTimeUntilMongoIsUnresponsive() throws Exception {
        RawHttpConnection call = connect().begin("POST /stuck", 0);
        RawHttpConnection export =
                connect().send("POST /export HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n");
        entered.acquire(2);
        ticks(10 * RequestLimits.NEXT_HEADERS);
        assertThat(guard.connections()).isEqualTo(2);
        assertThat(call.isAnswered()).isFalse();

        UnresponsiveService.simulate(mongo);
        guard.tick();

        assertThat(call.answer())
                .startsWith("HTTP/1.1 503")
                .contains("Retry-After: 5", "SERVICE_ERROR", "MongoDB does not answer");
        assertThat(export.answer())
                .as("it lacks the chunk that ends a reply")
                .contains("first part")
                .doesNotEndWith("0\r\n\r\n");
        unblock.countDown();
        assertServesAnother();
    }

    @Test
    void largeBodiesShareTheMemoryButOneAloneOrSpooledAlwaysFits() throws Exception {
        String large = "x".repeat(3 * MIB);
        RawHttpConnection first =
                connect().begin("POST /count", large.length() + 1).send(large);
        awaitRead(large.length());

        RawHttpConnection second =
                connect().begin("POST /count", large.length()).send("x".repeat(MIB + 1));
        assertThat(second.answer()).startsWith("HTTP/1.1 503").contains("busy with other large requests");
        assertServesAnother();
        assertThat(connect().begin("POST /spool", large.length()).send(large).answer())
                .startsWith("HTTP/1.1 200");

        assertThat(first.send("x").answer()).startsWith("HTTP/1.1 200");
        await().atMost(TIMEOUT)
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(connect()
                                .begin("POST /count", large.length())
                                .send(large)
                                .answer())
                        .startsWith("HTTP/1.1 200"));
    }

    @Test
    void whatJettyRefusesIsExplainedInJson() throws Exception {
        assertThat(connect()
                        .begin("POST /count", 0, "X-Long: " + "x".repeat(9000))
                        .answer())
                .startsWith("HTTP/1.1 431")
                .contains("\"code\":\"TOO_LARGE\"");
        assertThat(connect().send("not HTTP at all\r\n\r\n").answer()).contains("\"code\":\"VALIDATION_ERROR\"");
    }

    private void count(Context http) throws IOException {
        entered.release();
        try {
            byte[] buffer = new byte[8192];
            long total = 0;
            for (int count = 0; count >= 0; count = http.req().getInputStream().read(buffer)) {
                total += count;
                read.addAndGet(count);
            }
            http.result(String.valueOf(total));
        } finally {
            left.release();
        }
    }

    private void block() throws InterruptedException {
        entered.release();
        unblock.await();
    }

    private void assertServesAnother() throws IOException {
        assertThat(connect().begin("POST /count", 2).send("ok").answer())
                .startsWith("HTTP/1.1 200")
                .endsWith("2");
    }

    private void awaitRead(long bytes) {
        await().atMost(TIMEOUT).pollInterval(Duration.ofMillis(2)).until(() -> read.get() == bytes);
    }

    private void ticks(int count) {
        for (int i = 0; i < count; i++) {
            guard.tick();
        }
    }

    private RawHttpConnection connect() throws IOException {
        calls.add(new RawHttpConnection(server.port()));
        return calls.getLast();
    }
}
