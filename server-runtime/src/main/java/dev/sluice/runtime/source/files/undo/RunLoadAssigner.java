package dev.sluice.runtime.source.files.undo;

import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.Batch;
import dev.sluice.runtime.work.LoadAssigner;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.StaleWorkerException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each record the current load of the run that read it. A batch of a file's rows costs one read. A load is stored
 * only while its run is not being undone, so an undo knows every load that can still deliver.
 *
 * @param enabled false if nothing is kept for an undo
 */
public record RunLoadAssigner(LoadStore store, boolean enabled) implements LoadAssigner {
    /** What becomes of the records of one run. */
    private record Assignment(@Nullable Load load, @Nullable Problem refusal) {
        static final Assignment NO_LOAD = new Assignment(null, null);

        Message applyTo(Message message) {
            return refusal != null && message.content() instanceof Message.Parsed parsed
                    ? message.withContent(new Message.Unreadable(parsed.original(), refusal))
                    : message;
        }
    }

    private record WithLoads(Batch batch, IntFunction<Assignment> assignments) implements Batch {
        @Override
        public int size() {
            return batch.size();
        }

        @Override
        public MessageId id(int index) {
            return batch.id(index);
        }

        @Override
        public Message message(int index) {
            return assignments.apply(index).applyTo(batch.message(index));
        }

        @Override
        public boolean needsHistory() {
            return batch.needsHistory();
        }

        @Override
        public @Nullable Load load(int index) {
            return assignments.apply(index).load();
        }
    }

    @Override
    public Batch assign(Attempt attempt, Batch batch) {
        if (!(batch instanceof Batch.OfMessages mixed)) {
            Assignment ofRows = assign(attempt, Optional.empty());
            return new WithLoads(batch, _ -> ofRows);
        }
        Map<Optional<String>, Assignment> byRun = new HashMap<>();
        List<Assignment> each = mixed.messages().stream()
                .map(message -> byRun.computeIfAbsent(
                        Optional.ofNullable(message.metadata().runId()), reader -> assign(attempt, reader)))
                .toList();
        return new WithLoads(batch, each::get);
    }

    /** {@code reader} is the run that first read the records, which need not be the one that sends them now. */
    private Assignment assign(Attempt attempt, Optional<String> reader) {
        Optional<String> sender = Attempt.runOf(attempt.id());
        while (true) {
            Optional<Run> own = sender.map(id -> store.find(id)
                    .filter(run ->
                            run.status() == Status.RUNNING && run.attemptId().equals(attempt.id()))
                    .orElseThrow(StaleWorkerException::new));
            Optional<Run> other = reader.equals(sender) ? Optional.empty() : reader.flatMap(store::find);
            if (other.isPresent() && isUndoneFor(other.get(), own)) {
                return new Assignment(null, undone(other.get()));
            }
            List<Run> runs = Stream.concat(other.stream(), own.stream()).toList();
            if (runs.isEmpty()) {
                return Assignment.NO_LOAD;
            }
            var entry = new RunLoads.Entry(
                    runs.stream().map(run -> run.loads().loadId(run.id())).collect(Collectors.joining("+")),
                    attempt.pipeline().version());
            if (runs.stream().allMatch(run -> note(run, entry))) {
                return enabled ? new Assignment(load(entry, runs), null) : Assignment.NO_LOAD;
            }
        }
    }

    /** A corrected export that was sent before the undo began is undone with the run, wherever its reading has got to. */
    private static boolean isUndoneFor(Run reader, Optional<Run> export) {
        RunLoads.Undo undo = reader.loads().undo();
        return reader.status() == Status.UNDOING
                || (reader.status() == Status.UNDONE
                        && undo != null
                        && export.filter(run ->
                                        run.createdAt().isBefore(undo.view().startedAt()))
                                .isPresent());
    }

    private boolean note(Run run, RunLoads.Entry entry) {
        if (!enabled) {
            return run.loads().gap() != null || store.markGap(run, RunLoads.Gap.UNDO_OFF);
        }
        // The retention of a run at work counts from its end.
        return (run.status() == Status.RUNNING && run.loads().live().contains(entry)) || store.add(run, entry);
    }

    private static Load load(RunLoads.Entry entry, List<Run> runs) {
        return new Load(
                entry.id(),
                RunLoads.ids(runs.stream()
                        .flatMap(run -> run.loads().superseded(run.id()).stream())
                        .toList()));
    }

    private static Problem undone(Run run) {
        return Problem.of(
                Problem.Type.REFUSED_BY_RULE,
                "The run " + run.id() + ", which read this record, was undone while the record was on its way",
                "To deliver it after all, replay it or upload its correction anew once the undo has ended.");
    }
}
