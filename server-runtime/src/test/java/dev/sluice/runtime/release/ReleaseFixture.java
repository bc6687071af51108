package dev.sluice.runtime.release;

import com.mongodb.client.MongoDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** The files that were recorded from one release. Once committed, they are never changed. */
public record ReleaseFixture(Path folder) {
    /**
     * The collections that differ from release 3's fixture after that release, on a standalone MongoDB, was killed
     * inside a transaction. It had deleted the inbox, and updated, deleted, inserted and upserted pipelines.
     */
    public static final ReleaseFixture KILLED_ON_STANDALONE =
            new ReleaseFixture(Path.of("src/test/resources/standalone"));

    private static final Path ALL = Path.of("src/test/resources/releases");
    private static final int LARGEST_PLAIN = 200_000;

    public static ReleaseFixture of(String release) {
        return new ReleaseFixture(ALL.resolve(release));
    }

    static List<ReleaseFixture> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.sorted().map(ReleaseFixture::new).toList();
        }
    }

    /** The names of the files under one of its folders, as {@link #read} takes them. */
    List<String> list(String part) {
        try (Stream<Path> paths = Files.walk(folder.resolve(part))) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> folder.relativize(path).toString().replaceFirst("\\.gz$", ""))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String read(String name) {
        Path plain = folder.resolve(name);
        try (InputStream in = Files.exists(plain)
                ? Files.newInputStream(plain)
                : new GZIPInputStream(Files.newInputStream(folder.resolve(name + ".gz")))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces each collection that was recorded from Sluice's own database. */
    public void loadCollections(MongoDatabase database) {
        list("mongodb/sluice").forEach(file -> load(database, file, read(file)));
    }

    public void loadCollection(MongoDatabase database, String name) {
        String file = "mongodb/sluice/" + name + ".json";
        load(database, file, read(file));
    }

    /** Replaces the collection that {@code file} is named for with the indexes and documents in {@code text}. */
    static void load(MongoDatabase database, String file, String text) {
        String name = file.replaceAll(".*/|\\.json$", "");
        BsonDocument stored = BsonDocument.parse(text);
        database.getCollection(name).drop();
        database.runCommand(
                new BsonDocument("createIndexes", new BsonString(name)).append("indexes", stored.getArray("indexes")));
        List<BsonDocument> documents =
                stored.getArray("documents").stream().map(BsonValue::asDocument).toList();
        if (!documents.isEmpty()) {
            database.getCollection(name, BsonDocument.class).insertMany(documents);
        }
    }

    void write(String name, String text) throws IOException {
        byte[] bytes = FixtureAnonymizer.of(name, text).getBytes(StandardCharsets.UTF_8);
        Files.createDirectories(folder.resolve(name).getParent());
        try (OutputStream out = bytes.length <= LARGEST_PLAIN
                ? Files.newOutputStream(folder.resolve(name))
                : new GZIPOutputStream(Files.newOutputStream(folder.resolve(name + ".gz")))) {
            out.write(bytes);
        }
    }

    @Override
    public String toString() {
        return "release " + folder.getFileName();
    }
}
