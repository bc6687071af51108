package dev.sluice.runtime.target.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.UndoableTarget;
import dev.sluice.runtime.target.UndoableTarget.Counts;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.bson.Document;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random loads, events, edits, crashes and undos must leave a keyed collection as a simple model says. */
class KeyedUndoModelTest {
    private static final long SEED = Long.getLong("undoModel.seed", 1);
    private static final int SEEDS = Integer.getInteger("undoModel.seeds", 2);
    private static final int KEYS = 8;

    private final TestRuntime runtime = SharedRuntime.get();
    private final MongoDatabase data = runtime.data(TestRuntime.newProject());
    private final MongoCollection<Document> rows = data.getCollection("rows");
    private final InterceptedWrites writes = new InterceptedWrites();
    private final UndoableTarget target = writes.target(data, runtime.mongo().getDatabase("target-tests"), "k");

    /** By key, the writes in the order of their arrival. The last is the row. */
    private final Map<Integer, NavigableMap<String, Write>> histories = new HashMap<>();

    private final List<Run> runs = new ArrayList<>();
    private final List<String> steps = new ArrayList<>();
    private Random random;
    private int values;

    /** {@code load} is null for a write that cannot be taken back. */
    private record Write(String load, int value, boolean edited) {}

    private record Run(
            int time,
            Load load,
            List<List<Delivery>> unsent,
            Map<List<Delivery>, List<Effect>> sent,
            Set<Integer> keys) {}

    static LongStream seeds() {
        return LongStream.range(SEED, SEED + SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void oneStepAfterAnotherWithCrashes(long seed) throws Exception {
        random = new Random(seed);
        for (int step = 0; step < 90; step++) {
            Run run = runs.isEmpty() ? null : runs.get(random.nextInt(runs.size()));
            int key = random.nextInt(KEYS);
            switch (run == null ? 0 : random.nextInt(14)) {
                case 0, 1 -> runs.add(newRun(newTime(), Set.of(), 6));
                case 2 -> deliver(List.of(target.event(newTime(), record(key))));
                case 3 -> edit(key);
                case 4 -> delete(key);
                case 5 -> undo(run);
                case 6 -> supersede(run);
                case 7 -> repeat(run);
                default -> sendNext(run);
            }
            assertThat(held()).as("%s", steps).isEqualTo(expected());
        }
        Collections.shuffle(runs, random);
        for (Run run : List.copyOf(runs)) {
            undo(run);
            assertThat(held()).as("%s", steps).isEqualTo(expected());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void loadsEventsAndUndosAtOnce(long seed) throws Exception {
        random = new Random(seed);
        for (int round = 0; round < 5; round++) {
            List<Callable<Object>> work = new ArrayList<>();
            for (Run run : List.copyOf(runs)) {
                if (random.nextInt(3) > 0) {
                    removeFromModel(run);
                    work.add(() -> target.takeBack(run.load().id()));
                }
            }
            List<List<Delivery>> batches = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                runs.add(newRun(newTime(), Set.of(), 30));
                batches.addAll(runs.getLast().unsent());
            }
            batches.add(List.of(target.event(newTime(), record(random.nextInt(KEYS)))));
            for (List<Delivery> batch : batches) {
                batch.forEach(this::addToModel);
                work.add(() -> target.deliver(batch));
            }
            Collections.shuffle(work, random);
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                for (Future<Object> done : threads.invokeAll(work)) {
                    done.get();
                }
            }
            assertThat(held()).isEqualTo(expected());
        }
        for (Run run : List.copyOf(runs)) {
            undo(run);
            assertThat(held()).isEqualTo(expected());
        }
    }

    /** Half of all times are before some that were used already. */
    private int newTime() {
        return (random.nextBoolean() ? random.nextInt(100) : 100) * 10_000 + 2 * ++values;
    }

    private Run newRun(int time, Set<String> supersedes, int size) {
        var load = new Load("load" + ++values, supersedes);
        List<List<Delivery>> batches = new ArrayList<>();
        for (int row = 1; row <= size; row++) {
            if (row == 1 || random.nextInt(size) < 3) {
                batches.add(new ArrayList<>());
            }
            batches.getLast().add(target.row(time, row, load, record(random.nextInt(KEYS))));
        }
        Collections.shuffle(batches, random);
        return new Run(time, load, batches, new LinkedHashMap<>(), new HashSet<>());
    }

    private void sendNext(Run run) throws Exception {
        if (!run.unsent().isEmpty()) {
            List<Delivery> batch = run.unsent().removeLast();
            run.sent().put(batch, deliver(batch));
        }
    }

    private void repeat(Run run) throws Exception {
        steps.add("repeat " + run.load().id());
        for (Map.Entry<List<Delivery>, List<Effect>> batch : run.sent().entrySet()) {
            assertThat(target.deliver(batch.getKey())).as("%s", steps).isEqualTo(batch.getValue());
        }
    }

    private void supersede(Run old) throws Exception {
        Run run = newRun(
                old.time() + (old.time() % 2 == 0 ? random.nextInt(2) : 0),
                Set.of(old.load().id()),
                6);
        runs.add(run);
        while (!run.unsent().isEmpty()) {
            sendNext(run);
        }
        undo(old);
        // What a repeat would skip depends on the superseded load, which is no longer in the model.
        run.sent().clear();
    }

    private List<Effect> deliver(List<Delivery> batch) throws Exception {
        steps.add("\n" + batch.getFirst().load()
                + batch.stream().map(each -> each.id() + each.data()).toList());
        List<Effect> expected =
                batch.reversed().stream().map(this::addToModel).toList().reversed();
        if (batch.getFirst().load() != null && random.nextInt(3) == 0) {
            int moment = random.nextInt(10);
            steps.add("crash at " + moment);
            writes.crashAt(moment);
            target.writer().deliver(batch);
            writes.hasActed();
        }
        assertThat(target.deliver(batch)).as("%s", steps).isEqualTo(expected);
        return expected;
    }

    private void edit(int key) {
        steps.add("edit " + key);
        rows.updateOne(Filters.eq("k", key), Updates.set("v", ++values));
        NavigableMap<String, Write> history = history(key);
        if (!history.isEmpty()) {
            history.put(
                    history.lastKey(), new Write(history.lastEntry().getValue().load(), values, true));
        }
    }

    private void delete(int key) {
        steps.add("delete " + key);
        rows.deleteOne(Filters.eq("k", key));
        history(key).clear();
        runs.forEach(run -> run.sent().keySet().removeIf(batch -> batch.stream().anyMatch(each -> key(each) == key)));
    }

    private void undo(Run run) throws Exception {
        steps.add("\nundo " + run.load().id());
        Counts expected = removeFromModel(run);
        Set<String> load = Set.of(run.load().id());
        assertThat(Counts.of(target.log().preview(load))).as("%s", steps).isEqualTo(expected);
        int moment = random.nextInt(12);
        steps.add("crash at " + moment);
        writes.crashAt(moment);
        try {
            target.log().takeBack(load);
        } catch (ProblemException e) {
            assertThat(e.problem().type()).isEqualTo(Problem.Type.TARGET_UNAVAILABLE);
        }
        writes.hasActed();
        assertThat(Counts.of(target.takeBack(run.load().id()))).as("%s", steps).isEqualTo(expected);
    }

    private Effect addToModel(Delivery delivery) {
        int key = key(delivery);
        NavigableMap<String, Write> history = history(key);
        String load = delivery.load() == null ? null : delivery.load().id();
        Predicate<String> superseded = other ->
                load != null && other != null && delivery.load().supersedes().contains(other);
        if (history.descendingMap().values().stream()
                .takeWhile(write -> write.load() != null)
                .anyMatch(write -> write.edited() && superseded.test(write.load()))) {
            return Effect.CHANGED_SINCE;
        }
        history.values().removeIf(write -> superseded.test(write.load()));
        runs.stream()
                .filter(run -> superseded.test(run.load().id()))
                .forEach(run -> run.keys().remove(key));
        runs.stream()
                .filter(run -> run.load().id().equals(load))
                .forEach(run -> run.keys().add(key));
        Map.Entry<String, Write> top = history.lastEntry();
        history.put(
                delivery.arrivalOrder(),
                new Write(load, delivery.data().get("v").asInt(), false));
        if (top == null) {
            return Effect.INSERTED;
        }
        boolean late = top.getKey().compareTo(delivery.arrivalOrder()) > 0;
        return late && (load == null || !load.equals(top.getValue().load())) ? Effect.NEWER_ROW : Effect.REPLACED;
    }

    private Counts removeFromModel(Run run) {
        runs.remove(run);
        String load = run.load().id();
        long[] counts = new long[4];
        for (int key : run.keys()) {
            NavigableMap<String, Write> history = history(key);
            Write top = history.isEmpty() ? null : history.lastEntry().getValue();
            history.values().removeIf(write -> load.equals(write.load()) && !write.edited());
            history.replaceAll((_, write) -> load.equals(write.load()) ? new Write(null, write.value(), true) : write);
            counts[top == null ? 3 : top.edited() || !load.equals(top.load()) ? 2 : history.isEmpty() ? 0 : 1]++;
        }
        return new Counts(counts[0], counts[1], counts[2], counts[3]);
    }

    private NavigableMap<String, Write> history(int key) {
        return histories.computeIfAbsent(key, _ -> new TreeMap<>());
    }

    private List<String> expected() {
        return histories.entrySet().stream()
                .filter(history -> !history.getValue().isEmpty())
                .map(history -> history.getKey() + "="
                        + history.getValue().lastEntry().getValue().value())
                .sorted()
                .toList();
    }

    private List<String> held() {
        return rows.find().map(row -> row.get("k") + "=" + row.get("v")).into(new ArrayList<>()).stream()
                .sorted()
                .toList();
    }

    private String record(int key) {
        return "{\"k\": %d, \"v\": %d}".formatted(key, ++values);
    }

    private static int key(Delivery delivery) {
        return delivery.data().get("k").asInt();
    }
}
