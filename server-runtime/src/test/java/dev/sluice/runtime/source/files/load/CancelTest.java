package dev.sluice.runtime.source.files.load;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class CancelTest {
    private final FileProject project = FileProject.typed();

    @Test
    void aRunWhoseRowsAllFailHasStoppedWhenCancelReturns() {
        Receipt held = project.load(csv(1, 100_000, _ -> true));
        project.runtime().cli("runs", "resume", held.runId());
        project.when(held.file(), run -> run.status() == Status.RUNNING && run.failed() >= 1000);

        Receipt cancelled = cancel(held);

        assertThat(cancelled.status()).isEqualTo(Status.CANCELLED);
        assertThat(cancelled.open() - cancelled.failed()).isBetween(0L, 2000L);
        project.define(FileProject.LENIENT);
        Cli again = project.runtime().cli("runs", "again", held.runId());
        assertThat(again.exitCode()).as("%s", again).isZero();
        assertThat(cancel(held).status()).isEqualTo(Status.CANCELLED);
    }

    @Test
    void aBatchThatWaitsForALockedTableNeverArrivesAfterTheCancel() throws SQLException {
        TestPostgres postgres = TestPostgres.get();
        String schema = postgres.newSchema();
        String table = schema + ".rows";
        postgres.run("create table " + table + " (n int, close numeric)");
        project.deliverTo(
                        "{\"db\": {\"type\": \"postgres\", \"url\": \"%s\", \"user\": \"%s\", \"password\": \"%s\"}}"
                                .formatted(postgres.url(), TestPostgres.USER, TestPostgres.PASSWORD),
                        "{\"connector\": \"db\", \"table\": \"" + table + "\"}")
                .define(FileProject.TYPED);
        assertThat(summary(project.load(csv(1, 1)))).isEqualTo("succeeded 1=1+0+0");
        String locks = "select pid from pg_locks where relation = '" + table + "'::regclass";
        String key = project.key("locked", "csv");

        try (Connection holder =
                DriverManager.getConnection(postgres.url(), TestPostgres.USER, TestPostgres.PASSWORD)) {
            holder.setAutoCommit(false);
            holder.createStatement().execute("lock table " + table + " in share mode");
            project.put(key, csv(2, 100));
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> !postgres.run(locks + " and not granted").isEmpty());
            assertThat(summary(cancel(project.when(key, _ -> true)))).isEqualTo("cancelled 0=0+0+0");
        }

        await().atMost(FileProject.TIMEOUT).until(() -> postgres.run(locks).isEmpty());
        assertThat(postgres.run("select n from " + table)).containsExactly("1");
    }

    @Test
    void aRequestToAStoreThatNeverAnswersIsBrokenOff() throws IOException {
        try (var store = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            store.setSoTimeout((int) FileProject.TIMEOUT.toMillis());
            project.deliverTo("""
                            {"lake": {"type": "s3", "endpoint": "http://127.0.0.1:%d", "bucket": "lake", "accessKey": "user", "secretKey": "password"}}""".formatted(store.getLocalPort()), "{\"connector\": \"lake\", \"prefix\": \"rows/\"}")
                    .define(FileProject.TYPED);
            String key = project.key("silent", "csv");
            project.put(key, csv(1, 2));
            try (Socket request = store.accept()) {
                assertThat(summary(cancel(project.when(key, _ -> true)))).isEqualTo("cancelled 0=0+0+0");
                assertThat(request.getInputStream().readAllBytes()).asString().contains("/lake");
            }
        }
    }

    private Receipt cancel(Receipt run) {
        return project.runtime().api().call(RunApi.CANCEL, new RunApi.OfRun(run.runId()));
    }
}
