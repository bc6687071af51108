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
import org.junit.jupiter.api.Test;

/** The short fault drill. {@code -Ddrill.seed=N} tries other faults. */
class FaultInjectionTest {
    private static final long SEED = Long.getLong("drill.seed", 1);

    @Test
    void aRoundOfFaultsLosesAndDoublesNothingAndTheReckoningWouldHaveNoticed() throws Exception {
        try (BenchRuntime rig = BenchRuntime.start(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), Map.of());
                var drill = new FaultInjectionRun(rig, FaultInjectionTest::say)) {
            try {
                drill.run(SEED, Fault.ROUND);
                assertThat(drill.settle()).isEmpty();
            } catch (RuntimeException | AssertionError e) {
                say(Files.readString(RuntimeLog.file(rig.home())));
                throw e;
            }
            assertThat(drill.manifest(FaultInjectionRun.EVENTS).acknowledged())
                    .containsValues(ExpectedOutcome.values());
            assertThat(drill.manifest(FaultInjectionRun.FILES).acknowledged()).containsValues(ExpectedOutcome.values());

            tamperWith(drill, rig);

            assertThat(drill.discrepancies())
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
    void aSeedGivesOnePlanWhoseEveryRoundStrikesEachProcessBothWays() {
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

    private static void tamperWith(FaultInjectionRun drill, BenchRuntime rig) {
        MongoCollection<Document> events = drill.target().collection(FaultInjectionRun.EVENTS.code());
        events.insertOne(new Document("uid", events.find().first().getString("uid")));
        events.insertOne(new Document("uid", "never sent"));

        drill.target().collection(FaultInjectionRun.FILES.code()).deleteOne(new Document());
        Selection failures = Selection.of(FaultInjectionRun.FILES.toString());
        String failure = rig.api()
                .call(FailureApi.PAGE, new FailureApi.PageRequest(failures, null, 1))
                .failures()
                .getFirst()
                .id();
        rig.api().call(FailureApi.ARCHIVE, new FailureApi.StatusChange(failures.withIds(List.of(failure)), null, null));

        Map<String, Map<String, ExpectedOutcome>> files =
                drill.manifest(FaultInjectionRun.FILES).files();
        files.values().iterator().next().put("one row more", ExpectedOutcome.FILTERED);
        files.put("never-stored.csv", Map.of());
    }
}
