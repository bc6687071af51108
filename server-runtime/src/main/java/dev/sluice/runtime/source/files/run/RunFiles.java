package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.conversions.Bson;

/** The lists that are too long for a run's own document: the objects to read, and the files that are done. */
final class RunFiles {
    private static final String REMOVED_AT = "removedAt";

    private final MongoCollection<RunObject> objects;
    private final MongoCollection<FinishedFile> lines;

    /** Public, because MongoDB's record codec requires that. */
    public record RunObject(String runId, int number, String objectId, ObjectVersion object) {}

    /** Public, because MongoDB's record codec requires that. */
    public record FinishedFile(String runId, int number, FileResult line) {}

    RunFiles(MongoDatabase database) {
        objects = database.getCollection("run_objects", RunObject.class);
        lines = database.getCollection("run_files", FinishedFile.class);
        objects.createIndex(Indexes.ascending("runId", "number"), new IndexOptions().unique(true));
        objects.createIndex(Indexes.ascending("objectId"));
        lines.createIndex(Indexes.ascending("runId", "number"), new IndexOptions().unique(true));
    }

    void setObjects(ClientSession session, String runId, List<ObjectVersion> list) {
        objects.deleteMany(session, eq("runId", runId));
        if (!list.isEmpty()) {
            keep(session, in("objectId", list.stream().map(ObjectVersion::id).toList()));
            objects.insertMany(
                    session,
                    IntStream.range(0, list.size())
                            .mapToObj(number -> new RunObject(
                                    runId, number, list.get(number).id(), list.get(number)))
                            .toList());
        }
    }

    /** Gives each new run its origin's object, which no other run names. */
    void addNew(ClientSession session, List<Run> runs) {
        objects.insertMany(
                session,
                runs.stream()
                        .map(run -> new RunObject(
                                run.id(),
                                0,
                                run.origin().object().id(),
                                run.origin().object()))
                        .toList());
    }

    Optional<ObjectVersion> object(String runId, int number) {
        return Optional.ofNullable(objects.find(and(eq("runId", runId), eq("number", number)))
                        .first())
                .map(RunObject::object);
    }

    List<ObjectVersion> objects(String runId) {
        return objects.find(eq("runId", runId))
                .sort(Sorts.ascending("number"))
                .map(RunObject::object)
                .into(new ArrayList<>());
    }

    Optional<ObjectVersion> objectById(String objectId) {
        return Optional.ofNullable(objects.find(eq("objectId", objectId)).first())
                .map(RunObject::object);
    }

    Map<String, List<String>> objectIdsByRun(ClientSession session, Collection<String> objectIds) {
        return objects.find(session, in("objectId", objectIds)).into(new ArrayList<>()).stream()
                .collect(Collectors.groupingBy(
                        RunObject::runId, Collectors.mapping(RunObject::objectId, Collectors.toList())));
    }

    void markRemoved(ClientSession session, Collection<String> objectIds) {
        objects.updateMany(session, in("objectId", objectIds), Updates.min(REMOVED_AT, Instant.now()));
    }

    void unmarkRemoved(ClientSession session, String objectId) {
        objects.updateMany(session, eq("objectId", objectId), Updates.unset(REMOVED_AT));
    }

    boolean anyRemoved(ClientSession session, String runId) {
        return objects.find(session, and(eq("runId", runId), exists(REMOVED_AT)))
                        .first()
                != null;
    }

    /** For a run that is to read its files once more. */
    void keepObjects(ClientSession session, String runId) {
        keep(session, eq("runId", runId));
    }

    /** Refuses files that retention has given up. The write makes one of the two wait if it does so just now. */
    private void keep(ClientSession session, Bson members) {
        if (objects.updateMany(session, members, Updates.inc("uses", 1)).getMatchedCount() > 0) {
            RunObject gone =
                    objects.find(session, and(members, exists(REMOVED_AT))).first();
            if (gone != null) {
                throw new RemovedFileException(gone.object().key());
            }
        }
    }

    void addLine(ClientSession session, String runId, int number, FileResult line) {
        lines.insertOne(session, new FinishedFile(runId, number, line));
    }

    void clearLines(ClientSession session, String runId) {
        lines.deleteMany(session, eq("runId", runId));
    }

    /** By run, in their order. */
    Map<String, List<FinishedFile>> lines(Collection<String> runIds, int from, int to) {
        return lines
                .find(and(in("runId", runIds), gte("number", from), lt("number", to)))
                .sort(Sorts.ascending("runId", "number"))
                .into(new ArrayList<>())
                .stream()
                .collect(Collectors.groupingBy(FinishedFile::runId));
    }
}
