package dev.sluice.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import dev.sluice.benchmarks.Manifest.Fate;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.boot.Logs;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** The short fault drill. {@code -Ddrill.seed=N} tries other faults. */
class DrillTest {
    private static final long SEED = Long.getLong("drill.seed", 1);

    @Test
    void aRoundOfFaultsLosesAndDoublesNothingAndTheReckoningWouldHaveNoticed() throws Exception {
        try (Rig rig = Rig.start(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), Map.of());
                var drill = new Drill(rig, DrillTest::say)) {
            try {
                drill.run(SEED, Fault.ROUND);
                assertThat(drill.settle()).isEmpty();
            } catch (RuntimeException | AssertionError e) {
                say(Files.readString(Logs.file(rig.home())));
                throw e;
            }
            assertThat(drill.manifest(Drill.EVENTS).acknowledged()).containsValues(Fate.values());
            assertThat(drill.manifest(Drill.FILES).acknowledged()).containsValues(Fate.values());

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
                        .collect(Collectors.groupingBy(f -> f.blow() + " " + f.victim(), Collectors.counting())))
                .hasSize(10)
                .allSatisfy((_, times) -> assertThat(times).isEqualTo(5));
    }

    private static void say(String line) {
        System.out.println(line);
    }

    private static void tamperWith(Drill drill, Rig rig) {
        MongoCollection<Document> events = drill.target().collection(Drill.EVENTS.code());
        events.insertOne(new Document("uid", events.find().first().getString("uid")));
        events.insertOne(new Document("uid", "never sent"));

        drill.target().collection(Drill.FILES.code()).deleteOne(new Document());
        Selection failures = Selection.of(Drill.FILES.toString());
        String failure = rig.api()
                .call(FailureApi.PAGE, new FailureApi.PageRequest(failures, null, 1))
                .failures()
                .getFirst()
                .id();
        rig.api().call(FailureApi.ARCHIVE, new FailureApi.StatusChange(failures.withIds(List.of(failure)), null, null));

        Map<String, Map<String, Fate>> files = drill.manifest(Drill.FILES).files();
        files.values().iterator().next().put("one row more", Fate.FILTERED);
        files.put("never-stored.csv", Map.of());
    }
}
