package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.ne;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Which run may load an object version into a pipeline, and which has used a bulk directory. A claim is for ever once
 * it is used; until then a run that ends gives it back. Used claims also say which content a pipeline has loaded.
 */
public final class FileClaims {
    private static final Bson USED = gt("usedAt", Instant.EPOCH);

    private final MongoCollection<Document> claims;

    /** {@code sha256} is null until the object has been read to its end. */
    public record Claim(
            String objectId,
            String runId,
            boolean used,
            @Nullable String sha256) {
        private static Claim of(Document stored) {
            String id = stored.getString("_id");
            return new Claim(
                    id.substring(id.lastIndexOf(':') + 1),
                    stored.getString("runId"),
                    stored.containsKey("usedAt"),
                    stored.getString("sha256"));
        }
    }

    FileClaims(MongoDatabase database) {
        claims = database.getCollection("file_claims");
        claims.createIndex(Indexes.ascending("runId"));
        claims.createIndex(Indexes.ascending("pipelineId", "name", "usedAt"));
        claims.createIndex(Indexes.ascending("pipelineId", "size", "sha256", "usedAt"));
    }

    /** The id of the run that has the claim: {@code runId}, unless another came first. */
    String take(ClientSession session, String runId, String pipelineId, ObjectVersion object) {
        return take(session, id(pipelineId, object), claim(runId, pipelineId, object));
    }

    /** Gives each run the claim on its origin's object, which must have none. */
    void takeNew(ClientSession session, List<Run> runs) {
        claims.insertMany(
                session,
                runs.stream()
                        .map(run -> claim(
                                        run.id(), run.pipelineId(), run.origin().object())
                                .append("_id", id(run.pipelineId(), run.origin().object())))
                        .toList());
    }

    /** The id of the run that has the directory: {@code runId}, unless another came first. */
    String takeDirectory(ClientSession session, String runId, String directory) {
        return take(
                session,
                "directory:" + Digests.sha256(directory),
                new Document("runId", runId).append("directory", directory));
    }

    /** Comes before anything of the object is delivered. False if the claim was used already. */
    public boolean markUsed(Run run, ObjectVersion object, Optional<String> sha256) {
        var fields = new Document("usedAt", Instant.now());
        sha256.ifPresent(digest -> fields.append("sha256", digest));
        return claims.updateOne(and(own(run, object), eq("usedAt", null)), new Document("$set", fields))
                        .getMatchedCount()
                > 0;
    }

    public Optional<Claim> find(String pipelineId, ObjectVersion object) {
        return Optional.ofNullable(claims.find(eq(id(pipelineId, object))).first())
                .map(Claim::of);
    }

    /** Whether the pipeline has used another object of this size. */
    public boolean anyOtherUsed(String pipelineId, ObjectVersion object) {
        return claims.find(othersUsed(pipelineId, object)).first() != null;
    }

    /** The used claims on other objects of this size, whose digest is this one or is not known. Oldest first. */
    public List<Claim> othersUsed(String pipelineId, ObjectVersion object, String sha256) {
        return claims.find(and(othersUsed(pipelineId, object), in("sha256", sha256, null)))
                .sort(Sorts.ascending("usedAt"))
                .map(Claim::of)
                .into(new ArrayList<>());
    }

    public List<Claim> usedBy(Run run) {
        return claims.find(and(eq("runId", run.id()), USED)).map(Claim::of).into(new ArrayList<>());
    }

    /** The claims that were used before this one, on objects of its size whose digests are not known to differ. */
    public List<Claim> usedBefore(String pipelineId, Claim claim) {
        Document own =
                claims.find(and(eq(pipelineId + ":" + claim.objectId()), USED)).first();
        return own == null
                ? List.of()
                : claims.find(and(
                                eq("pipelineId", pipelineId),
                                eq("size", own.get("size")),
                                claim.sha256() == null ? Filters.empty() : in("sha256", claim.sha256(), null),
                                Filters.lt("usedAt", own.getDate("usedAt"))))
                        .map(Claim::of)
                        .into(new ArrayList<>());
    }

    /** Those of the sizes of which the pipeline has used an object. */
    public Set<Long> usedSizes(String pipelineId, Set<Long> sizes) {
        return claims.distinct("size", and(eq("pipelineId", pipelineId), in("size", sizes), USED), Long.class)
                .into(new HashSet<>());
    }

    public void setDigest(String pipelineId, ObjectVersion object, String sha256) {
        claims.updateOne(eq(id(pipelineId, object)), Updates.set("sha256", sha256));
    }

    /** Takes the mark off the run's claim if {@code other} still has its own. It writes both, so two cannot both do it. */
    boolean giveWay(ClientSession session, Run run, ObjectVersion object, ObjectVersion other) {
        Bson stillUsed = and(eq(id(run.pipelineId(), other)), USED);
        if (claims.updateOne(session, stillUsed, Updates.inc("copies", 1)).getMatchedCount() == 0) {
            return false;
        }
        claims.updateOne(session, own(run, object), Updates.unset("usedAt"));
        return true;
    }

    /** The run is done with the object. */
    public void finish(Run run, ObjectVersion object, Optional<String> sha256) {
        Bson used = and(own(run, object), ne("usedAt", null));
        if (sha256.isEmpty()
                || claims.updateOne(used, Updates.set("sha256", sha256.get())).getMatchedCount() == 0) {
            claims.deleteOne(and(own(run, object), eq("usedAt", null)));
        }
    }

    /** Gives back what a run that has ended did not use. */
    void release(ClientSession session, Run run) {
        Bson unused = and(eq("runId", run.id()), eq("usedAt", null));
        claims.deleteMany(session, run.wasRejectedUnread() ? unused : and(unused, eq("directory", null)));
        if (run.status() == Status.CANCELLED && !run.mayHaveDelivered()) {
            claims.updateMany(session, eq("runId", run.id()), Updates.unset("usedAt"));
        }
    }

    UploadApi.Earlier earlier(String pipelineId, UploadApi.Candidate file) {
        Bson ofPipeline = eq("pipelineId", pipelineId);
        Bson sameSize = and(ofPipeline, eq("size", file.size()));
        return new UploadApi.Earlier(
                newest(and(ofPipeline, eq("name", RawNameConvention.comparableName(file.name())))),
                file.sha256() == null
                        ? null
                        : newest(and(sameSize, eq("sha256", file.sha256().toLowerCase(Locale.ROOT)))),
                claims.find(sameSize).first() != null);
    }

    private UploadApi.@Nullable Loaded newest(Bson filter) {
        Document claim = claims.find(filter).sort(Sorts.descending("usedAt")).first();
        return claim == null || !claim.containsKey("usedAt")
                ? null
                : new UploadApi.Loaded(
                        claim.getString("runId"),
                        claim.getString("key"),
                        claim.getDate("usedAt").toInstant());
    }

    private String take(ClientSession session, String id, Document claim) {
        return Objects.requireNonNull(claims.findOneAndUpdate(
                        session,
                        eq(id),
                        Updates.setOnInsert(claim),
                        new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER)))
                .getString("runId");
    }

    private static Document claim(String runId, String pipelineId, ObjectVersion object) {
        return new Document("runId", runId)
                .append("pipelineId", pipelineId)
                .append("key", object.key())
                .append("name", RawNameConvention.comparableName(object.key()))
                .append("size", object.size());
    }

    private static Bson othersUsed(String pipelineId, ObjectVersion object) {
        return and(eq("pipelineId", pipelineId), eq("size", object.size()), USED, ne("_id", id(pipelineId, object)));
    }

    private static Bson own(Run run, ObjectVersion object) {
        return and(eq(id(run.pipelineId(), object)), eq("runId", run.id()));
    }

    private static String id(String pipelineId, ObjectVersion object) {
        return pipelineId + ":" + object.id();
    }
}
