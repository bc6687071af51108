package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.Checkpoint;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunStore;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The message ids of a run's rows. They are the same in every try, resumption and repeat that finds the same rows. */
final class RowIds {
    private static final int PREFIX_LENGTH = 24;

    private RowIds() {}

    /** How the ids of an object's rows begin. */
    static String prefix(Run run, ObjectVersion object) {
        int series = run.repeat().series().number();
        String digest = series == 0
                ? Digests.sha256(run.pipelineId(), object.id())
                : Digests.sha256(run.pipelineId(), object.id(), Integer.toString(series));
        return digest.substring(0, PREFIX_LENGTH);
    }

    static String prefix(Run run, ObjectVersion object, int entry) {
        return String.format(Locale.ROOT, "%s-%05d-", prefix(run, object), entry);
    }

    /** Matches the ids of the rows up to a checkpoint. */
    static Predicate<MessageId> upTo(Checkpoint at, Run run, RunStore store) {
        Set<String> whole = IntStream.range(0, at.object())
                .mapToObj(number -> prefix(run, store.object(run, number).orElseThrow()))
                .collect(Collectors.toSet());
        long rows = at.current() == null ? 0 : at.current().counts().read();
        String last = store.object(run, at.object())
                .map(object -> new MessageId.Row(prefix(run, object, at.entry()), rows).toString())
                .orElse("");
        return id -> {
            if (!(id instanceof MessageId.Row row) || row.prefix().length() < PREFIX_LENGTH) {
                return false;
            }
            String object = row.prefix().substring(0, PREFIX_LENGTH);
            return whole.contains(object)
                    || (last.startsWith(object) && id.toString().compareTo(last) <= 0);
        };
    }
}
