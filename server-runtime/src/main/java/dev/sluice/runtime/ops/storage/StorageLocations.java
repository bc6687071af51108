package dev.sluice.runtime.ops.storage;

import com.mongodb.MongoException;
import dev.sluice.domain.api.StorageApi.Part;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.settings.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where each kind of data is stored, and its size there. An external object store is not measured. */
public final class StorageLocations {
    private static final Logger LOG = LoggerFactory.getLogger(StorageLocations.class);
    private static final Pattern KILOBYTES = Pattern.compile("[0-9]{1,15}");
    private static final String DATABASE = "database";

    private final Mongo mongo;
    private final List<Location> locations;

    private record Location(String name, String title, boolean external, Path folder) {
        Part with(@Nullable Long bytes) {
            return new Part(name, title, external, bytes);
        }
    }

    public StorageLocations(Home home, Settings settings, Mongo mongo) {
        this.mongo = mongo;
        Path data = home.data();
        Path buckets = data.resolve("minio/buckets");
        boolean store = settings.objectStore().endpoint() != null;
        this.locations = List.of(
                new Location("raw", "Raw files", store, buckets.resolve(settings.rawBucket())),
                new Location(
                        "failures",
                        "Failure logs",
                        store,
                        buckets.resolve(settings.objectStore().failureBucket())),
                new Location("data", "Delivered objects", store, buckets.resolve(settings.dataBucket())),
                new Location(DATABASE, "Database", settings.mongodb().uri() != null, data.resolve("mongodb")),
                new Location("temporal", "Workflows", settings.temporal().address() != null, data.resolve("temporal")),
                new Location("queue", "File queue", settings.activemq().url() != null, data.resolve("activemq")),
                new Location("logs", "Logs", false, home.logs()));
    }

    List<Part> unmeasured() {
        return locations.stream().map(location -> location.with(null)).toList();
    }

    List<Part> measure() {
        return locations.stream()
                .map(location -> location.with(bytes(location)))
                .toList();
    }

    private @Nullable Long bytes(Location location) {
        try {
            if (!location.external()) {
                return onDisk(location.folder());
            }
            return location.name().equals(DATABASE) ? Long.valueOf(inDatabases()) : null;
        } catch (IOException | MongoException e) {
            LOG.debug("{} could not be measured: {}", location.title(), e.toString());
            return null;
        }
    }

    /** Uses {@code du}, because Java knows only file lengths, which mislead for sparse journals and many tiny logs. */
    private static long onDisk(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            return 0;
        }
        // du warns of files that vanish while it runs, and still prints the total.
        Process du = new ProcessBuilder("du", "-sk", folder + "/")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (var out = du.getInputStream()) {
            Matcher total = KILOBYTES.matcher(new String(out.readAllBytes(), StandardCharsets.UTF_8));
            if (!total.lookingAt()) {
                throw new IOException("du gave no total.");
            }
            return Long.parseLong(total.group()) << 10;
        } finally {
            du.destroy();
        }
    }

    private long inDatabases() {
        long bytes = 0;
        for (Document database : mongo.client().listDatabases()) {
            String name = database.getString("name");
            if (name.equals(mongo.database().getName()) || name.startsWith("data_")) {
                bytes += database.get("sizeOnDisk") instanceof Number size ? size.longValue() : 0;
            }
        }
        return bytes;
    }
}
