package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.bucket.LoadObjects.Entry;
import dev.sluice.runtime.target.bucket.LoadObjects.State;
import dev.sluice.runtime.target.spi.UndoLog;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes loads back by deleting their objects, each of which holds one load's records. It counts records. An object that
 * someone else has overwritten is kept.
 *
 * @param denial why the store must not be contacted, if there is such a reason
 */
record BucketUndoLog(BucketWriter writer, Supplier<Optional<Problem>> denial) implements UndoLog {
    private static final Duration STEP = Duration.ofSeconds(2);
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int OBJECTS_PER_PAGE = 100;
    private static final int EXAMPLES = 10;
    private static final int LONGEST_EXAMPLE = 64 << 10;

    @Override
    public String place() {
        return writer.place();
    }

    @Override
    public Result preview(Set<String> loads) {
        LoadObjects objects = writer.objectsOf(loads);
        Map<State, Long> records = objects.records();
        records.keySet().removeIf(State::isOpen);
        List<JsonNode> removed = objects.examples();
        List<Entry> kept = objects.kept(0, EXAMPLES);
        for (Entry entry : open(objects, 0)) {
            State outcome = outcome(entry);
            if (outcome != State.ANNOUNCED) {
                records.merge(outcome, (long) entry.records(), Long::sum);
            }
            if (outcome == State.KEPT) {
                kept.add(entry);
            } else if (outcome == State.REMOVED) {
                removed.addAll(examples(entry, EXAMPLES - removed.size()));
            }
        }
        return result(records, removed, kept);
    }

    @Override
    public Result takeBack(Set<String> loads) throws InterruptedException {
        long deadline = System.nanoTime() + STEP.toNanos();
        LoadObjects objects = writer.objectsOf(loads);
        int wanted = EXAMPLES - objects.examples().size();
        Deque<Entry> page = new ArrayDeque<>(open(objects, OBJECTS_PER_PAGE));
        while (!page.isEmpty()) {
            Entry entry = page.removeFirst();
            State outcome = outcome(entry);
            if (outcome == State.ANNOUNCED) {
                objects.discard(entry);
            } else if (outcome == State.REMOVED) {
                List<JsonNode> examples = examples(entry, wanted);
                if (!examples.isEmpty()) {
                    objects.setExamples(entry, examples);
                    wanted -= examples.size();
                }
                remove(objects, entry);
            } else if (!objects.move(entry, entry.state(), outcome)) {
                Thread.sleep(PAUSE);
            }
            if (System.nanoTime() - deadline > 0) {
                break;
            }
            if (page.isEmpty()) {
                page.addAll(objects.open(OBJECTS_PER_PAGE));
            }
        }
        Map<State, Long> records = objects.records();
        Result result = result(records, objects.examples(), objects.kept(0, EXAMPLES));
        if (result.remaining() == 0) {
            writer.forgetColumnsIfEmpty();
        }
        return result;
    }

    @Override
    public List<UndoApi.Row> kept(Set<String> loads, int from, int limit) {
        return writer.objectsOf(loads).kept(from, limit).stream()
                .map(BucketUndoLog::keptRow)
                .toList();
    }

    @Override
    public void passOnKept(Set<String> loads, String heir) {
        LoadObjects objects = writer.objectsOf(loads);
        objects.passOnKept(writer.objectsOf(Set.of(heir)));
        objects.forget();
    }

    @Override
    public void forget(Set<String> loads) {
        writer.objectsOf(loads).forget();
    }

    private List<Entry> open(LoadObjects objects, int limit) {
        List<Entry> open = objects.open(limit);
        if (!open.isEmpty()) {
            denial.get().ifPresent(problem -> {
                throw new ProblemException(problem);
            });
        }
        return open;
    }

    /** {@code ANNOUNCED} for an object that was never put. */
    private State outcome(Entry entry) {
        Optional<String> etag = writer.folder().etag(entry.key());
        if (etag.isEmpty()) {
            return switch (entry.state()) {
                case ANNOUNCED -> State.ANNOUNCED;
                case REMOVING -> State.REMOVED;
                default -> State.GONE;
            };
        }
        // An ETag changes for other reasons too, as when the store encrypts an object anew.
        boolean unchanged = etag.get().equals(entry.etag())
                || writer.folder()
                        .read(entry.key())
                        .map(content -> entry.checksums().contains(WrittenObjects.checksum(content)))
                        .orElseGet(() -> writer.folder().etag(entry.key()).isEmpty());
        return unchanged ? State.REMOVED : State.KEPT;
    }

    private void remove(LoadObjects objects, Entry entry) throws InterruptedException {
        if (!objects.move(entry, entry.state(), State.REMOVING)) {
            Thread.sleep(PAUSE);
            return;
        }
        try {
            writer.folder().remove(entry.key());
        } catch (ProblemException e) {
            if (e.problem().type() == Problem.Type.TARGET_REFUSED) {
                objects.move(entry, State.REMOVING, entry.state());
            }
            throw e;
        }
        objects.move(entry, State.REMOVING, State.REMOVED);
    }

    private List<JsonNode> examples(Entry entry, int wanted) {
        try {
            return wanted <= 0
                    ? List.of()
                    : writer.read(entry.key()).stream()
                            .limit(wanted)
                            .<JsonNode>map(
                                    record -> Json.text(record).length() > LONGEST_EXAMPLE ? name(entry) : record)
                            .toList();
        } catch (ApiException e) {
            // The undo goes on without examples. If the store is down, its next request says so.
            return List.of();
        }
    }

    private static Result result(Map<State, Long> records, List<JsonNode> removed, List<Entry> kept) {
        return new Result(
                records.getOrDefault(State.REMOVED, 0L),
                0,
                records.getOrDefault(State.KEPT, 0L),
                records.getOrDefault(State.GONE, 0L),
                Stream.of(State.values())
                        .filter(State::isOpen)
                        .mapToLong(state -> records.getOrDefault(state, 0L))
                        .sum(),
                Stream.concat(
                                removed.stream()
                                        .limit(EXAMPLES)
                                        .map(record -> new UndoApi.Row(UndoApi.Action.REMOVED, record, null, null)),
                                kept.stream().limit(EXAMPLES).map(BucketUndoLog::keptRow))
                        .toList());
    }

    /** What the object holds now is unknown, so one row stands for all its records. */
    private static UndoApi.Row keptRow(Entry entry) {
        return new UndoApi.Row(
                UndoApi.Action.CHANGED_SINCE, name(entry), null, "Someone else has overwritten this object.");
    }

    private static ObjectNode name(Entry entry) {
        return Json.object().put("object", entry.key()).put("records", entry.records());
    }
}
