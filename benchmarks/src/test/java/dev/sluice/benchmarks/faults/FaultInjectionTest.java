package dev.sluice.benchmarks.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.platform.home.RuntimeLog;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One round of faults. {@code -Dfaults.seed=N} tries other faults. */
@Tag("slow")
class FaultInjectionTest {
    private static final long SEED = Long.getLong("faults.seed", 1);

    @Test
    void aRoundOfFaultsLosesAndDoublesNothingAndTheReconcilerWouldHaveNoticed() throws Exception {
        try (BenchRuntime runtime =
                        BenchRuntime.start(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), Map.of());
                var injection = new FaultInjectionRun(runtime, FaultInjectionTest::say)) {
            try {
                injection.run(SEED, Fault.ROUND);
                assertThat(injection.settle()).isEmpty();
            } catch (RuntimeException | AssertionError e) {
                say(Files.readString(RuntimeLog.file(runtime.home())));
                throw e;
            }
            assertThat(injection.sent(FaultInjectionRun.EVENTS).acknowledged())
                    .containsValues(ExpectedOutcome.values());
            assertThat(injection.sent(FaultInjectionRun.FILES).acknowledged()).containsValues(ExpectedOutcome.values());

            tamperWith(injection, runtime);

            assertThat(injection.discrepancies())
                    .map(line -> line.replaceFirst(", such as .*", ""))
                    .containsExactlyInAnyOrder(
                            "events: 1 doubled",
                            "events: 1 misplaced",
                            "events: 1 wrong totals",
                            "files: 2 lost",
                            "files: 1 logs without an open failure",
                            "files: 1 files without a receipt",
                            "files: 1 wrong receipts",
                            "files: 1 wrong totals");
        }
    }

    @Test
    void aSeedGivesOnePlanWhoseEveryRoundKillsAndFreezesEachProcess() {
        List<Fault> plan = Fault.plan(7, 50);

        assertThat(plan).isEqualTo(Fault.plan(7, 50)).isNotEqualTo(Fault.plan(8, 50));
        assertThat(plan.stream()
                        .collect(Collectors.groupingBy(f -> f.kind() + " " + f.component(), Collectors.counting())))
                .hasSize(10)
                .allSatisfy((_, times) -> assertThat(times).isEqualTo(5));
    }

    private static void say(String line) {
        System.out.println(line);
    }

    private static void tamperWith(FaultInjectionRun injection, BenchRuntime runtime) {
        MongoCollection<Document> events = injection.target().collection(FaultInjectionRun.EVENTS.code());
        events.insertOne(new Document("uid", events.find().first().getString("uid")));
        events.insertOne(new Document("uid", "never sent"));

        injection.target().collection(FaultInjectionRun.FILES.code()).deleteOne(new Document());
        Selection failures = Selection.of(FaultInjectionRun.FILES.toString());
        String failure = runtime.api()
                .call(FailureApi.PAGE, new FailureApi.PageRequest(failures, null, 1))
                .failures()
                .getFirst()
                .id();
        runtime.api()
                .call(FailureApi.ARCHIVE, new FailureApi.StatusChange(failures.withIds(List.of(failure)), null, null));

        Map<String, Map<String, ExpectedOutcome>> files =
                injection.sent(FaultInjectionRun.FILES).files();
        files.values().iterator().next().put("one row more", ExpectedOutcome.FILTERED);
        files.put("never-stored.csv", Map.of());
    }
}
