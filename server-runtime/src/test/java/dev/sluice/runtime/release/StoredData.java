package dev.sluice.runtime.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.MongoIterable;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.PutObjectArgs;
import io.minio.Result;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/** Moves a home's small files, its collections and its objects between a fixture and the services of a killed runtime. */
record StoredData(ReleaseFixture fixture, TestRuntime runtime) {
    private static final List<String> MONGODB_OWN = List.of("admin", "config", "local");
    private static final Pattern ENCRYPTED = Pattern.compile("(?<=\")v1:[A-Za-z0-9+/=]+");
    private static final JsonWriterSettings EXACT =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    record StoredObject(
            String bucket, String key, String versionId, String time, Map<String, String> metadata, String text) {}

    void record() throws IOException, MinioException {
        recordHome();
        for (MongoDatabase database : databases(runtime.mongo())) {
            for (String name : database.listCollectionNames()) {
                MongoCollection<BsonDocument> collection = database.getCollection(name, BsonDocument.class);
                fixture.write(
                        "mongodb/" + database.getName() + "/" + name + ".json",
                        "{\"indexes\": %s,\n\"documents\": %s}\n"
                                .formatted(
                                        lines(collection.listIndexes(BsonDocument.class)), lines(collection.find())));
            }
        }
        recordObjects();
    }

    void loadHome() {
        for (String name : fixture.list("home")) {
            PrivateFiles.write(runtime.home().root().resolve(name.substring("home/".length())), fixture.read(name));
        }
    }

    /** {@code rewrite} rewrites each encrypted value, as one of them holds the address of the HTTP target. */
    void load(MongoClient mongo, UnaryOperator<String> rewrite) throws MinioException {
        loadHome();
        Vault vault = new Secrets(runtime.home()).vault();
        databases(mongo).forEach(MongoDatabase::drop);
        for (String name : fixture.list("mongodb")) {
            String text = ENCRYPTED
                    .matcher(fixture.read(name))
                    .replaceAll(found -> vault.encrypt(rewrite.apply(vault.decrypt(found.group()))));
            ReleaseFixture.load(
                    mongo.getDatabase(Path.of(name).getParent().getFileName().toString()), name, text);
        }
        for (String line : fixture.read("objects.jsonl").lines().toList()) {
            loadObject(Json.read(line, StoredObject.class));
        }
    }

    /** Ports and the addresses in credentials.json belong to one start on one machine. */
    private void recordHome() throws IOException {
        Path root = runtime.home().root();
        try (Stream<Path> top = Files.list(root);
                Stream<Path> secrets = Files.list(runtime.home().secrets())) {
            for (Path file :
                    Stream.concat(top, secrets).filter(Files::isRegularFile).toList()) {
                if (!file.endsWith("ports.json") && !file.endsWith("credentials.json")) {
                    fixture.write("home/" + root.relativize(file), Files.readString(file));
                }
            }
        }
    }

    private void recordObjects() throws IOException, MinioException {
        StoreAccess store = runtime.credentials().s3();
        var lines = new StringBuilder();
        for (String bucket : List.of(store.rawBucket(), store.failureBucket(), store.dataBucket())) {
            var all = ListObjectsArgs.builder().bucket(bucket).recursive(true).includeVersions(true);
            for (Result<Item> listed : runtime.minio().listObjects(all.build())) {
                lines.append(Json.text(read(bucket, listed.get()))).append('\n');
            }
        }
        fixture.write("objects.jsonl", lines.toString());
    }

    private StoredObject read(String bucket, Item item) throws IOException, MinioException {
        String version = "null".equals(item.versionId()) ? null : item.versionId();
        var request = GetObjectArgs.builder().bucket(bucket).object(item.objectName());
        try (var content = runtime.minio().getObject(request.versionId(version).build())) {
            Map<String, String> metadata = new TreeMap<>();
            content.headers().names().stream()
                    .filter(name -> name.regionMatches(true, 0, "x-amz-meta-", 0, "x-amz-meta-".length()))
                    .forEach(name -> metadata.put(name, content.headers().get(name)));
            return new StoredObject(
                    bucket,
                    item.objectName(),
                    version,
                    item.lastModified().toInstant().toString(),
                    metadata,
                    new String(content.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    /** Runs know an object by its version's id, which MinIO lets a writer choose, for the sake of replication. */
    private void loadObject(StoredObject object) throws MinioException {
        byte[] content = object.text().getBytes(StandardCharsets.UTF_8);
        Map<String, String> headers = new HashMap<>(object.metadata());
        headers.put("X-Minio-Source-Mtime", object.time());
        String version = runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(object.bucket())
                        .object(object.key())
                        .data(content, content.length)
                        .extraHeaders(headers)
                        .extraQueryParams(
                                object.versionId() == null ? Map.of() : Map.of("versionId", object.versionId()))
                        .build())
                .versionId();
        assertThat(version).isEqualTo(object.versionId());
    }

    private static List<MongoDatabase> databases(MongoClient mongo) {
        return mongo.listDatabaseNames().into(new ArrayList<>()).stream()
                .filter(name -> !MONGODB_OWN.contains(name))
                .map(mongo::getDatabase)
                .toList();
    }

    private static String lines(MongoIterable<BsonDocument> documents) {
        return documents.into(new ArrayList<>()).stream()
                .map(document -> document.toJson(EXACT))
                .collect(Collectors.joining(",\n", "[\n", "\n]"));
    }
}
