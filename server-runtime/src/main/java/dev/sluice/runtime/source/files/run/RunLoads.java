package dev.sluice.runtime.source.files.run;

import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.Load;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Load}s under which a run's records were delivered. Each is stored before it delivers. A replay may add one
 * at any time, so this record is changed by updates and never written whole.
 *
 * @param generation goes up with each repeat and each undo, and not with a resume
 * @param live the loads that may have rows in targets
 * @param replaced the loads of another run that this one is to take the place of
 * @param takenBack the loads whose notes in the targets are kept only to list the rows that stayed
 * @param gap why some of the run's rows belong to no load, and cannot be taken back
 * @param usedAt when a replay, a corrected export or an undo last used a load
 * @param undo the latest
 */
public record RunLoads(
        int generation,
        List<Entry> live,
        List<Entry> replaced,
        List<Entry> takenBack,
        @Nullable Gap gap,
        @Nullable Instant usedAt,
        @Nullable Undo undo) {
    public static final RunLoads NONE = new RunLoads(1, List.of(), List.of(), List.of(), null, null, null);

    /**
     * A load, with one version of the pipeline that it went through. The version's targets are where its rows are.
     *
     * @param id the run's id and generation. For a corrected export, a plus sign and those of the export's run follow
     */
    public record Entry(String id, int version) {
        /** The runs that store this entry: the one that first read the records, and then a corrected export's. */
        public List<String> runIds() {
            return parts().map(part -> part.substring(0, part.indexOf('.'))).toList();
        }

        private Stream<String> parts() {
            return Stream.of(id.split("\\+"));
        }
    }

    public enum Gap {
        EARLIER_RELEASE,
        UNDO_OFF,
        EXPIRED,
        /** A repeat found that a target had not been allowed to keep notes. */
        NOT_NOTED
    }

    /**
     * An undo of the run.
     *
     * @param round is new with each start, also after a pause
     * @param before the run's status when the undo began
     * @param loads those that it takes back
     * @param queuedAt that of the run's execution when the undo began. A repeat counts its deliveries afresh
     * @param accountedFor JSON: by target id, how many of those deliveries undos have dealt with
     * @param report JSON: how far it has come, without rows
     */
    public record Undo(
            long round,
            boolean paused,
            Status before,
            List<Entry> loads,
            Instant queuedAt,
            String accountedFor,
            String report) {
        /** Whether the run has not been repeated since. A repeat that was cancelled in its check does not count. */
        public boolean isOf(Run.Execution execution) {
            return queuedAt.equals(execution.queuedAt());
        }

        public UndoApi.Undo view() {
            return Json.read(report, UndoApi.Undo.class);
        }
    }

    /** Has the load that the run will most likely use, which saves it a write. */
    static RunLoads first(String runId, @Nullable LivePipeline pipeline) {
        return pipeline == null
                ? NONE
                : new RunLoads(
                        1,
                        List.of(new Entry(NONE.loadId(runId), pipeline.version())),
                        List.of(),
                        List.of(),
                        null,
                        null,
                        null);
    }

    /** The update that begins a generation. Its load supersedes those that are live now. */
    public static Bson nextGeneration() {
        return Updates.inc("loads.generation", 1);
    }

    /** The update by which a run's load supersedes these loads of another run too. */
    public static Bson replacing(List<Entry> others) {
        return Updates.addEachToSet("loads.replaced", others);
    }

    public String loadId(String runId) {
        return runId + "." + generation;
    }

    /** The load that gets the rows which this generation had to keep of earlier ones. It delivers nothing. */
    public String heirId(String runId) {
        return loadId(runId) + "k";
    }

    /** The run's own loads that may have rows in targets, and the replaced ones. */
    public List<Entry> notTakenBack() {
        return Stream.concat(live.stream(), replaced.stream()).toList();
    }

    /** The live loads of the run's earlier generations, the heirs, and the replaced ones. */
    public List<Entry> superseded(String runId) {
        String current = loadId(runId);
        return Stream.concat(live.stream().filter(entry -> entry.parts().noneMatch(current::equals)), replaced.stream())
                .toList();
    }

    public static Set<String> ids(List<Entry> entries) {
        return entries.stream().map(Entry::id).collect(Collectors.toUnmodifiableSet());
    }
}
