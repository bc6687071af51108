package dev.sluice.runtime.migration;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.source.files.answer.ReadAnswer;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunAnswer;
import dev.sluice.runtime.source.files.run.RunReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Gives each run of releases 1 to 3 a {@link RunReading}. One that may have sent rows keeps the way in which it read them,
 * because a row's position is its message id.
 */
record RunReadingMigration(MongoDatabase database) implements Runnable {
    private static final int RUNS_PER_WRITE = 500;
    private static final Bson UNCONVERTED = Filters.exists("reading", false);
    static final Bson MAY_HAVE_SENT_ROWS = Filters.or(
            Filters.gt("progress.counts.delivered", 0),
            Filters.gt("progress.counts.filtered", 0),
            Filters.gt("progress.counts.failed", 0),
            Filters.eq("execution.repeats", true),
            Filters.eq("status", "RUNNING"),
            Filters.eq("hold", "OUTAGE"));
    private static final FileOptions AS_RELEASED = Json.read("""
            {"sheets": "one", "keepAllRows": true, "headerRows": 1, "acceptColumns": true}""", FileOptions.class);

    private record Version(String pipelineId, int number) {}

    @Override
    public void run() {
        MongoCollection<Document> runs = database.getCollection("runs");
        runs.updateMany(
                Filters.and(UNCONVERTED, Filters.nor(MAY_HAVE_SENT_ROWS)), Updates.set("reading", RunReading.NEW));
        List<UpdateOneModel<Document>> writes = new ArrayList<>();
        var pipelines = new PipelineStore(database);
        Map<Version, FileOptions> centuries = new HashMap<>();
        for (Document run : runs.find(UNCONVERTED)) {
            var version = new Version(
                    run.getEmbedded(List.of("owner", "pipelineId"), ""),
                    run.getEmbedded(List.of("execution", "pipelineVersion"), 0));
            FileOptions century = centuries.computeIfAbsent(version, _ -> releasedCentury(pipelines, version));
            writes.add(new UpdateOneModel<>(
                    Filters.and(Filters.eq(run.get("_id")), UNCONVERTED), keepReading(run, century)));
            if (writes.size() == RUNS_PER_WRITE) {
                runs.bulkWrite(writes);
                writes.clear();
            }
        }
        if (!writes.isEmpty()) {
            runs.bulkWrite(writes);
        }
    }

    /** Every two-digit year was read as one from 1950 to 2049. */
    private static FileOptions releasedCentury(PipelineStore pipelines, Version version) {
        ObjectNode centuries = Json.object();
        pipelines.version(version.pipelineId(), version.number()).stream()
                .flatMap(stored -> stored.pipeline().schema().fields().stream())
                .filter(field -> field.type().isTemporal())
                .forEach(field -> centuries.put(field.name(), "1950"));
        return FileOptions.DETECT.with(CommonOptions.CENTURY, centuries);
    }

    private Bson keepReading(Document run, FileOptions century) {
        String detected = run.getEmbedded(List.of("progress", "current", "detected"), String.class);
        var description = new StoredDescription(detected == null ? firstDescription(run.getString("_id")) : detected);
        // A run that delivered nothing may be waiting for its pipeline to get another header row or record path.
        boolean pinsRows = !description.text().isEmpty()
                && !Run.hasSeveralFiles(run.getString("file"))
                && run.getEmbedded(List.of("progress", "counts", "delivered"), Number.class)
                                .longValue()
                        > 0;
        FileOptions options = Json.read(run.getString("options"), FileOptions.class)
                .withDefaults(pinsRows ? description.rowOptions() : FileOptions.DETECT)
                .withDefaults(AS_RELEASED)
                .with(
                        CommonOptions.IGNORE,
                        Run.hasSeveralFiles(run.getString("file")) ? skippedMembers(run.getString("_id")) : null);
        FileOptions answers = Run.hasSeveralFiles(run.getString("file"))
                ? description.answers().with(CommonOptions.ENCODING, "windows-1252")
                : description.answers();
        String fallbacks = Json.text(ReadAnswer.split(answers.withDefaults(century)).stream()
                .map(RunAnswer::fallback)
                .toList());
        return Updates.combine(
                Updates.set("options", Json.text(options)),
                Updates.set("reading", new RunReading(0, fallbacks, null, null, false, true)));
    }

    /** The members of archives that were skipped for their endings, some of which are read now. Null if there are none. */
    private String @Nullable [] skippedMembers(String runId) {
        List<String> names = database.getCollection("run_files")
                .distinct(
                        "line.entry",
                        Filters.and(Filters.eq("runId", runId), Filters.regex("line.reason", "^Its name does not end")),
                        String.class)
                .into(new ArrayList<>());
        return names.isEmpty() ? null : names.toArray(String[]::new);
    }

    private String firstDescription(String runId) {
        Document file = database.getCollection("run_files")
                .find(Filters.and(Filters.eq("runId", runId), Filters.exists("line.detected")))
                .sort(Sorts.ascending("number"))
                .first();
        return file == null ? "" : file.getEmbedded(List.of("line", "detected"), "");
    }
}
