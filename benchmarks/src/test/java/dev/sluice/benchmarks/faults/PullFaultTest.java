package dev.sluice.benchmarks.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Updates;
import dev.sluice.benchmarks.faults.Fault.Component;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.runtime.platform.home.RuntimeLog;
import dev.sluice.runtime.platform.settings.Timeout;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PullFaultTest {
    /** The killed runtime's leases end sooner. */
    private static final List<String> JVM =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-D" + Timeout.HEARTBEAT.property() + "=6000");

    @Test
    void killsDuringPullsLoseAndDoubleNothingAndTheReconcilerWouldHaveNoticed() throws Exception {
        List<Fault> plan = Stream.of(Component.POSTGRESQL, Component.OPENSSH, Component.MARIADB, Component.RUNTIME)
                .map(component -> new Fault(component, Fault.Kind.KILL, Duration.ZERO, Duration.ofMillis(500)))
                .toList();
        try (BenchRuntime runtime = BenchRuntime.start(JVM, Map.of());
                var injection = new PullFaultRun(runtime, IO::println)) {
            try {
                List<PullFaultRun.Outcome> outcomes = injection.run(1, plan);

                assertThat(outcomes)
                        .allSatisfy(outcome -> assertThat(outcome.hit()).isNotEmpty());
                assertThat(outcomes.getLast().brokenOff()).isPositive();
                assertThat(injection.settle()).isEmpty();
            } catch (RuntimeException | AssertionError e) {
                IO.println(Files.readString(RuntimeLog.file(runtime.home())));
                throw e;
            }
            assertThat(injection.writers())
                    .hasSize(4)
                    .allSatisfy(writer -> assertThat(writer.written).isNotEmpty());

            tamperWith(injection, runtime);

            assertThat(injection.discrepancies())
                    .map(line -> line.replaceFirst(", such as .*", ""))
                    .containsExactlyInAnyOrder(
                            "folder: 1 doubled",
                            "folder: 1 wrong totals",
                            "folder: 1 files missing",
                            "folder: 1 files out of place",
                            "openssh: 1 lost",
                            "openssh: 1 wrong totals",
                            "postgresql: 1 changed",
                            "mariadb: 1 never written",
                            "mariadb: 1 wrong totals");
        }
    }

    private static void tamperWith(PullFaultRun injection, BenchRuntime runtime) throws IOException {
        MongoCollection<Document> folder = injection.target(PullFaultRun.FOLDER);
        folder.insertOne(folder.find().first().append("_id", "a second copy"));
        Files.writeString(runtime.scratch(PullFaultRun.FOLDER).resolve("done/drop-0.csv"), "cut short");
        injection.target("openssh").deleteOne(new Document());
        injection.target("postgresql").updateOne(new Document(), Updates.set("note", "cut short"));
        injection.target("mariadb").insertOne(new Document("uid", "rolled back"));
    }
}
