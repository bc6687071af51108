package dev.sluice.runtime.target;

import static dev.sluice.runtime.target.UndoableTarget.load;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.ALREADY_THERE;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.INSERTED;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.NEWER_ROW;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.REPLACED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.UndoableTarget.Counts;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * What every kind of target that declares {@code UNDO} must do. {@link TargetContract} runs each case on a new place. A
 * row is written as its key and its value: {@code a1}.
 */
final class UndoContract {
    private final Destination.Place place;
    private final UndoableTarget target;

    interface Opener {
        UndoableTarget open(String target) throws Exception;
    }

    private interface Case {
        void check(UndoContract contract) throws Exception;
    }

    private UndoContract(Destination destination, Opener opener, boolean keyed) throws Exception {
        place = destination.newPlace().apply("u" + UUID.randomUUID().toString().substring(0, 8));
        ObjectNode settings = Json.read(place.target(), ObjectNode.class);
        if (keyed) {
            settings.putArray("keyFields").add("k");
        }
        target = opener.open(settings.toString());
    }

    static Stream<DynamicTest> cases(Destination destination, Opener opener) {
        Map<String, Case> plain = Map.of(
                "a load is removed, and equal rows of others stay", UndoContract::removesOnlyItsOwn,
                "a repeat is reported and counted as its first try", UndoContract::repeatsWithoutKeys,
                "what was taken back can be delivered again", UndoContract::deliversAgain,
                "a forgotten load stays", UndoContract::forgets,
                "two undos at once count each row once", UndoContract::undoesTwiceAtOnce);
        Map<String, Case> keyed = Map.of(
                "added rows are removed and replaced rows restored", UndoContract::restores,
                "overlapping loads are undone, the earlier first", contract -> contract.overlaps("x", "y"),
                "overlapping loads are undone, the later first", contract -> contract.overlaps("y", "x"),
                "late writes surface when the later load is undone", UndoContract::surfacesLateWrites,
                "an event's row is kept and listed", UndoContract::keepsEvents,
                "a key that a load repeats is one row", UndoContract::repeatsKeys,
                "a load takes the place of those that it supersedes", UndoContract::supersedes,
                "a forgotten load's rows count as an event's", UndoContract::forgetsWithKeys,
                "two undos at once count each key once", UndoContract::undoesTwiceAtOnce);
        return Stream.concat(
                tests(destination, opener, false, plain),
                tests(destination, opener, true, destination.keys() == Destination.Keys.NONE ? Map.of() : keyed));
    }

    private static Stream<DynamicTest> tests(
            Destination destination, Opener opener, boolean keyed, Map<String, Case> cases) {
        return new TreeMap<>(cases)
                .entrySet().stream()
                        .map(each -> DynamicTest.dynamicTest(
                                destination.name() + ": " + each.getKey(),
                                () -> each.getValue().check(new UndoContract(destination, opener, keyed))));
    }

    private void removesOnlyItsOwn() throws Exception {
        List<Delivery> mixed = new ArrayList<>(file(1, load("x"), "a1", "a1", "b1"));
        mixed.addAll(file(2, load("y"), "a1"));
        mixed.add(event(3, "b1"));
        assertThat(target.deliver(mixed)).containsOnly(INSERTED);

        assertThat(target.log().preview(Set.of("x")).rows())
                .extracting(UndoContract::text)
                .containsExactlyInAnyOrder("REMOVED a1", "REMOVED a1", "REMOVED b1");
        assertThat(held()).hasSize(5);
        assertThat(target.undo("x", "unknown")).isEqualTo(new Counts(3, 0, 0, 0));

        assertThat(held()).containsExactly("a1", "b1");
        assertThat(Counts.of(target.takeBack("x", "unknown"))).isEqualTo(new Counts(3, 0, 0, 0));
        assertThat(target.log().place()).isNotBlank();
    }

    private void repeatsWithoutKeys() throws Exception {
        target.deliver(file(1, load("x"), "a1", "b1"));

        assertThat(target.deliver(file(1, load("x"), "a1", "b1", "c1"))).containsOnly(INSERTED);
        assertThat(target.deliver(file(1, load("y"), "a1", "b1", "c1", "d1")))
                .containsExactly(ALREADY_THERE, ALREADY_THERE, ALREADY_THERE, INSERTED);

        assertThat(target.undo("y")).isEqualTo(new Counts(1, 0, 0, 0));
        assertThat(held()).containsExactly("a1", "b1", "c1");
        assertThat(target.undo("x")).isEqualTo(new Counts(3, 0, 0, 0));
    }

    private void deliversAgain() throws Exception {
        target.deliver(file(1, load("x"), "a1", "b1"));
        target.undo("x");

        assertThat(target.deliver(file(1, load("y", "x"), "a1", "b2"))).containsOnly(INSERTED);

        target.takeBack("x");
        assertThat(held()).containsExactly("a1", "b2");
    }

    private void forgets() throws Exception {
        target.deliver(file(1, load("x"), "a1"));

        target.log().forget(Set.of("x"));

        assertThat(target.undo("x")).isEqualTo(new Counts(0, 0, 0, 0));
        assertThat(target.deliver(file(1, load("y"), "a1"))).containsExactly(ALREADY_THERE);
        assertThat(held()).containsExactly("a1");
    }

    private void undoesTwiceAtOnce() throws Exception {
        target.deliver(List.of(event(1, "z0")));
        List<Delivery> rows = file(
                2, load("x"), IntStream.range(0, 300).mapToObj(n -> n + "k1").toArray(String[]::new));
        for (int from = 0; from < rows.size(); from += 100) {
            target.deliver(rows.subList(from, from + 100));
        }

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<Counts> undo = () -> Counts.of(target.takeBack("x"));
            for (Future<Counts> counts : threads.invokeAll(List.of(undo, undo))) {
                assertThat(counts.get()).isEqualTo(new Counts(300, 0, 0, 0));
            }
        }
        assertThat(held()).containsExactly("z0");
    }

    private void restores() throws Exception {
        target.deliver(List.of(event(1, "a0"), event(2, "c0")));
        List<Delivery> batch = file(3, load("x"), "a1", "b1");

        assertThat(target.deliver(batch)).containsExactly(REPLACED, INSERTED);
        assertThat(target.deliver(batch)).containsExactly(REPLACED, INSERTED);
        assertThat(target.log().preview(Set.of("x")).rows())
                .extracting(UndoContract::text)
                .containsExactlyInAnyOrder("RESTORED a1 a0", "REMOVED b1");

        assertThat(target.undo("x")).isEqualTo(new Counts(1, 1, 0, 0));
        assertThat(held()).containsExactly("a0", "c0");
        assertThat(target.deliver(file(3, load("y"), "a2", "b2"))).containsExactly(REPLACED, INSERTED);
        assertThat(held()).containsExactly("a2", "b2", "c0");
    }

    private void overlaps(String first, String second) throws Exception {
        target.deliver(List.of(event(1, "a0")));
        target.deliver(file(2, load("x"), "a1", "b1", "c1"));
        target.deliver(file(3, load("y"), "d2", "b2", "a2"));
        boolean earlierFirst = first.equals("x");

        assertThat(target.undo(first)).isEqualTo(earlierFirst ? new Counts(1, 0, 2, 0) : new Counts(1, 2, 0, 0));
        assertThat(held()).isEqualTo(earlierFirst ? List.of("a2", "b2", "d2") : List.of("a1", "b1", "c1"));
        assertThat(target.undo(second)).isEqualTo(new Counts(2, 1, 0, 0));
        assertThat(held()).containsExactly("a0");
    }

    private void surfacesLateWrites() throws Exception {
        target.deliver(file(3, load("y"), "a3", "b3"));

        assertThat(target.deliver(file(1, load("x"), "a1"))).containsExactly(NEWER_ROW);
        assertThat(target.deliver(List.of(event(2, "b2")))).containsExactly(NEWER_ROW);
        assertThat(held()).containsExactly("a3", "b3");

        assertThat(target.undo("y")).isEqualTo(new Counts(0, 2, 0, 0));
        assertThat(held()).containsExactly("a1", "b2");
        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 0, 0));
        assertThat(held()).containsExactly("b2");
    }

    private void keepsEvents() throws Exception {
        target.deliver(file(1, load("x"), "a1", "b1", "c1"));
        target.deliver(List.of(event(2, "a2"), event(3, "b3")));

        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 2, 0));

        assertThat(held()).containsExactly("a2", "b3");
        List<UndoApi.Row> kept = target.log().kept(Set.of("x"), 0, 10);
        assertThat(kept)
                .extracting(UndoContract::text)
                .containsExactlyInAnyOrder("CHANGED_SINCE a2", "CHANGED_SINCE b3");
        assertThat(target.log().kept(Set.of("x"), 1, 10)).isEqualTo(kept.subList(1, 2));
    }

    private void repeatsKeys() throws Exception {
        List<Delivery> rows = file(1, load("x"), "a1", "a2", "a3", "a4", "a5");
        List<Effect> effects = new ArrayList<>(target.deliver(rows.subList(1, 3)));
        effects.addAll(target.deliver(rows.subList(3, 5)));
        effects.addAll(target.deliver(rows.subList(0, 1)));

        assertThat(effects).containsExactlyInAnyOrder(INSERTED, REPLACED, REPLACED, REPLACED, REPLACED);
        assertThat(target.deliver(rows.subList(1, 3))).isEqualTo(effects.subList(0, 2));
        assertThat(held()).containsExactly("a5");
        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 0, 0));
        assertThat(held()).isEmpty();
    }

    private void supersedes() throws Exception {
        target.deliver(List.of(event(1, "a0")));
        target.deliver(file(2, load("x"), "a1", "b1", "c1", "d1"));
        target.deliver(file(3, load("later"), "c3"));

        assertThat(target.deliver(file(2, load("y", "x"), "a2", "b2", "c2")))
                .containsExactly(REPLACED, INSERTED, NEWER_ROW);
        assertThat(held()).containsExactly("a2", "b2", "c3", "d1");

        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 0, 0));
        target.undo("later");
        assertThat(held()).containsExactly("a2", "b2", "c2");
        assertThat(target.undo("y")).isEqualTo(new Counts(2, 1, 0, 0));
        assertThat(held()).containsExactly("a0");
    }

    private void forgetsWithKeys() throws Exception {
        target.deliver(file(1, load("x"), "a1"));
        target.deliver(file(2, load("y"), "a2", "b2"));
        target.deliver(file(3, load("z"), "b3"));

        target.log().forget(Set.of("y"));

        assertThat(target.undo("y")).isEqualTo(new Counts(0, 0, 0, 0));
        assertThat(target.undo("x")).isEqualTo(new Counts(0, 0, 1, 0));
        assertThat(target.undo("z")).isEqualTo(new Counts(0, 1, 0, 0));
        assertThat(held()).containsExactly("a2", "b2");
    }

    private List<Delivery> file(int time, Load load, String... rows) {
        return target.file(time, load, Stream.of(rows).map(UndoContract::record).toArray(String[]::new));
    }

    private Delivery event(int time, String row) {
        return target.event(time, record(row));
    }

    private List<String> held() throws Exception {
        return place.reader().call().stream().map(UndoContract::text).sorted().toList();
    }

    private static String record(String row) {
        int last = row.length() - 1;
        return Json.object()
                .put("k", row.substring(0, last))
                .put("v", row.substring(last))
                .toString();
    }

    private static String text(JsonNode row) {
        return row.path("k").asText() + row.path("v").asText();
    }

    private static String text(UndoApi.Row row) {
        return row.action() + " " + text(row.now()) + (row.earlier() == null ? "" : " " + text(row.earlier()));
    }
}
