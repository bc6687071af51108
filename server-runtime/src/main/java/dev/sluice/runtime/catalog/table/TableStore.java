package dev.sluice.runtime.catalog.table;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.lte;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.reference.ReferenceTable;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.web.Caller;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.bson.Document;
import org.bson.types.Binary;

/** Keeps each version of a reference table as one document, with its rows as compressed JSON. Thread-safe. */
public final class TableStore {
    /** The revision that means each table's current version. */
    public static final long CURRENT = Long.MAX_VALUE;

    private static final int VERSIONS_KEPT = 20;
    private static final String CONTENT = "content";

    private final MongoCollection<Document> versions;
    private final CatalogCache cache;

    /** By digest. Unlike the catalog's cache it outlives writes, as a large table is slow to read. */
    private final Cache<String, ReferenceTable> contents = Caffeine.newBuilder()
            .softValues()
            .expireAfterAccess(Duration.ofHours(1))
            .build();

    /**
     * A version without its rows.
     *
     * @param revision orders the versions of all of a project's tables, so that one number pins them all
     * @param edited whether a person put it, and no bundle
     * @param applied whether a bundle has had this content
     */
    public record Version(
            String projectId,
            String name,
            int number,
            long revision,
            String key,
            List<String> columns,
            int rows,
            int bytes,
            String digest,
            String author,
            Instant savedAt,
            boolean edited,
            boolean applied) {
        private String id() {
            return projectId + "/" + name + "/" + number;
        }
    }

    private record History(List<Version> versions) {}

    public TableStore(MongoDatabase database, CatalogCache cache) {
        this.versions = database.getCollection("referenceTables");
        this.cache = cache;
        versions.createIndex(Indexes.ascending("projectId", "revision"));
    }

    /** The versions of all of the project's tables, the oldest first. */
    public List<Version> history(String projectId) {
        return cache.get(
                        "prj:" + projectId + ":tables",
                        History.class,
                        () -> Optional.of(new History(read(versions.find(eq("projectId", projectId))))))
                .orElseThrow()
                .versions();
    }

    /** With what the transaction has written. */
    public List<Version> history(ClientSession session, String projectId) {
        return read(versions.find(session, eq("projectId", projectId)));
    }

    /** Each table's last version in a history, by name. */
    public static SortedMap<String, Version> latest(List<Version> history) {
        SortedMap<String, Version> latest = new TreeMap<>();
        history.forEach(version -> latest.put(version.name(), version));
        return latest;
    }

    /** Each table's columns as the transaction sees them, by its name. */
    public Map<String, List<String>> columns(ClientSession session, String projectId) {
        return latest(history(session, projectId)).values().stream()
                .collect(Collectors.toMap(Version::name, Version::columns));
    }

    /** The number that pins the project's tables as they are now. */
    public long revision(String projectId) {
        return revision(history(projectId));
    }

    /** Those of the named tables that the project had at a revision. */
    public Map<String, ReferenceTable> load(String projectId, Set<String> names, long revision) {
        Map<String, ReferenceTable> tables = new HashMap<>();
        if (!names.isEmpty()) {
            latest(history(projectId).stream()
                            .filter(version -> names.contains(version.name()) && version.revision() <= revision)
                            .toList())
                    .forEach((name, version) -> content(version).ifPresent(table -> tables.put(name, table)));
        }
        return tables;
    }

    /** Empty if the version has been removed meanwhile. */
    public Optional<ReferenceTable> content(Version version) {
        return Optional.ofNullable(contents.getIfPresent(version.digest()))
                .or(() -> Optional.ofNullable(versions.find(and(eq(version.id()), eq("digest", version.digest())))
                                .first())
                        .map(stored -> contents.get(
                                version.digest(),
                                _ -> inflate(stored.get(CONTENT, Binary.class).getData()))));
    }

    /** Stores the table as a new version, unless it equals the current one. Returns whether it did. */
    public boolean save(ClientSession session, String projectId, String name, ReferenceTable table, boolean edited) {
        List<Version> history = history(session, projectId);
        Version before = latest(history).get(name);
        String text = Json.text(table.toJson());
        String digest = Digests.sha256(text);
        if (before != null && before.digest().equals(digest)) {
            if (!edited) {
                versions.updateOne(session, eq(before.id()), Updates.set("applied", true));
            }
            return false;
        }
        int number = before == null ? 1 : before.number() + 1;
        byte[] json = text.getBytes(StandardCharsets.UTF_8);
        Instant now = Instant.now();
        versions.insertOne(
                session,
                new Document("_id", projectId + "/" + name + "/" + number)
                        .append("projectId", projectId)
                        .append("name", name)
                        .append("number", number)
                        // The clock keeps a revision from being used again after its table was removed.
                        .append("revision", Math.max(revision(history) + 1, now.toEpochMilli()))
                        .append("key", table.key())
                        .append("columns", table.columns())
                        .append("rows", table.size())
                        .append("bytes", json.length)
                        .append("digest", digest)
                        .append("author", Caller.current().author())
                        .append("savedAt", now)
                        .append("edited", edited)
                        .append("applied", !edited)
                        .append(CONTENT, new Binary(deflate(json))));
        versions.deleteMany(
                session, and(eq("projectId", projectId), eq("name", name), lte("number", number - VERSIONS_KEPT)));
        return true;
    }

    public void delete(ClientSession session, String projectId, String name) {
        versions.deleteMany(session, and(eq("projectId", projectId), eq("name", name)));
    }

    public void deleteAll(ClientSession session, String projectId) {
        versions.deleteMany(session, eq("projectId", projectId));
    }

    private static long revision(List<Version> history) {
        return history.isEmpty() ? 0 : history.getLast().revision();
    }

    private static List<Version> read(FindIterable<Document> found) {
        return found.projection(Projections.exclude(CONTENT))
                .sort(Sorts.ascending("revision"))
                .map(stored -> new Version(
                        stored.getString("projectId"),
                        stored.getString("name"),
                        stored.getInteger("number"),
                        stored.getLong("revision"),
                        stored.getString("key"),
                        stored.getList("columns", String.class),
                        stored.getInteger("rows"),
                        stored.getInteger("bytes"),
                        stored.getString("digest"),
                        stored.getString("author"),
                        stored.getDate("savedAt").toInstant(),
                        stored.getBoolean("edited"),
                        stored.getBoolean("applied")))
                .into(new ArrayList<>());
    }

    private static byte[] deflate(byte[] json) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static ReferenceTable inflate(byte[] stored) {
        try (var in = new GZIPInputStream(new ByteArrayInputStream(stored))) {
            return ReferenceTable.parse(Json.read(in.readAllBytes(), JsonNode.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
