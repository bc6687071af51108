package dev.sluice.benchmarks.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Updates;
import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.benchmarks.faults.SentRecords.TakenBack;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.upload.Transfer;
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
                injection.run(SEED, FaultInjectionRun.ROUND);
                assertThat(injection.settle()).isEmpty();
            } catch (RuntimeException | AssertionError e) {
                say(Files.readString(RuntimeLog.file(runtime.home())));
                throw e;
            }
            assertThat(injection.sent(FaultInjectionRun.EVENTS).acknowledged())
                    .containsValues(ExpectedOutcome.values());
            assertThat(injection.sent(FaultInjectionRun.FILES).acknowledged()).containsValues(ExpectedOutcome.values());

            assertThat(injection.sent(FaultInjectionRun.FILES).takenBack()).containsValues(TakenBack.values());
            assertThat(injection.sent(FaultInjectionRun.FILES).repeats()).isNotEmpty();

            tamperWith(injection, runtime);

            assertThat(injection.discrepancies())
                    .map(line -> line.replaceFirst(", such as .*", ""))
                    .containsExactlyInAnyOrder(
                            "events: 1 doubled",
                            "events: 1 misplaced",
                            "events: 1 wrong totals",
                            "events: 1 wrong histories",
                            "files: 3 lost",
                            "files: 1 left behind",
                            "files: 1 not archived",
                            "files: 1 keyed rows lost",
                            "files: 1 wrong keyed rows",
                            "files: 1 logs without an open failure",
                            "files: 1 files without a receipt",
                            "files: 2 wrong receipts",
                            "files: 1 wrong totals");
        }
    }

    @Test
    void aSeedGivesOnePlanWhoseEveryRoundKillsAndFreezesEachProcess() {
        List<Fault> plan = Fault.plan(7, 50, FaultInjectionRun.COMPONENTS);

        assertThat(plan)
                .isEqualTo(Fault.plan(7, 50, FaultInjectionRun.COMPONENTS))
                .isNotEqualTo(Fault.plan(8, 50, FaultInjectionRun.COMPONENTS));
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
        SentRecords sentEvents = injection.sent(FaultInjectionRun.EVENTS);
        sentEvents.acknowledged().entrySet().stream()
                .filter(event -> event.getValue() == ExpectedOutcome.FAILED)
                .limit(1)
                .forEach(event -> sentEvents.repeats().put(event.getKey(), 1));

        MongoCollection<Document> rows = injection.target().collection(FaultInjectionRun.FILES.code());
        rows.deleteOne(new Document());
        rows.deleteOne(new Document());
        Selection failures = Selection.of(FaultInjectionRun.FILES.toString()).withStatuses(FailureStatus.OPEN);
        String failure = runtime.api()
                .call(FailureApi.PAGE, new FailureApi.PageRequest(failures, null, 1))
                .failures()
                .getFirst()
                .id();
        runtime.api()
                .call(FailureApi.ARCHIVE, new FailureApi.StatusChange(failures.withIds(List.of(failure)), null, null));

        MongoCollection<Document> slots = injection.target().collection("files_slots");
        slots.deleteOne(new Document());
        slots.updateOne(new Document(), Updates.set("uid", "an earlier row"));

        SentRecords sent = injection.sent(FaultInjectionRun.FILES);
        SentFile gone = sent.files().get(sent.takenBack().keySet().iterator().next());
        rows.insertOne(new Document("uid", gone.slots().values().iterator().next()));
        gone.rows().put("one row more", ExpectedOutcome.FAILED);
        var neverStored = Transfer.ofText("none", FaultInjectionRun.FILES, "never-stored.csv", "");
        sent.stored(new SentFile(0, neverStored, Map.of(), Map.of()));
    }
}
