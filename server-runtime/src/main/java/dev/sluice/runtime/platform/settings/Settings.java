package dev.sluice.runtime.platform.settings;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every setting, typed. A service whose address is null is started and supervised by the runtime, and one whose port
 * is 0 gets a port that is chosen once and then kept.
 *
 * @param ttlFileNotifierQueueMessages days that processed message ids are kept
 */
public record Settings(
        String environment,
        Schedule schedule,
        int ttlFileNotifierQueueMessages,
        Server server,
        Cache cache,
        Delivery delivery,
        Events events,
        FileRuns files,
        Failures failures,
        MongoDb mongodb,
        S3 objectStore,
        TemporalServer temporal,
        ActiveMq activemq) {

    /** {@code checkFileNotifierQueue} is the longest wait between polls, in milliseconds. */
    public record Schedule(int checkFileNotifierQueue) {}

    public record Server(String host, int port) {}

    public record Cache(int ttlSeconds) {}

    public record Delivery(int outageSeconds) {}

    public record Events(int maxBacklog) {}

    public record FileRuns(int holdAfterFirst, int maxFailures, int sweepSeconds, int graceSeconds) {}

    /** {@code retentionDays} is 0 to keep failures for ever. */
    public record Failures(int retentionDays) {}

    public record MongoDb(@Nullable String uri, int port) {
        @Override
        public String toString() {
            return "mongodb";
        }
    }

    public record S3(
            @Nullable String endpoint,
            @Nullable String accessKey,
            @Nullable String secretKey,
            @Nullable String region,
            String failureBucket,
            int port) {
        @Override
        public String toString() {
            return "objectStore";
        }
    }

    public record TemporalServer(@Nullable String address, String namespace, int port) {}

    public record ActiveMq(
            @Nullable String url,
            @Nullable String user,
            @Nullable String password,
            int port) {
        @Override
        public String toString() {
            return "activemq";
        }
    }

    public static Settings defaults() {
        return read(new SettingValues(Map.of(), Map.of()));
    }

    /** The environment overrides the file, which need not exist. Throws a {@code SetupException} with every fault. */
    public static Settings load(Path file, Map<String, String> environment) {
        return read(new SettingValues(SettingsFile.read(file), environment));
    }

    public String rawBucket() {
        return environment + "-raw";
    }

    public String dataBucket() {
        return environment + "-data";
    }

    public String fileQueue() {
        return environment + "-file-notifier";
    }

    static Settings read(SettingValues values) {
        Settings settings = new Settings(
                values.text("environment", Shape.ENVIRONMENT, "oss"),
                new Schedule(values.number("schedule.checkFileNotifierQueue", 1, 5000)),
                values.number("ttlFileNotifierQueueMessages", 1, 20_000, 60),
                new Server(values.text("server.host", Shape.HOST, "127.0.0.1"), values.port("server.port", 5000)),
                new Cache(values.number("cache.ttlSeconds", 0, 300)),
                new Delivery(values.number("delivery.outageSeconds", 1, 300)),
                new Events(values.number("events.maxBacklog", 1, 1_000_000)),
                new FileRuns(
                        values.number("files.holdAfterFirst", 1, 1000),
                        values.number("files.maxFailures", 1, 10_000),
                        values.number("files.sweepSeconds", 1, 60),
                        values.number("files.graceSeconds", 0, 30)),
                new Failures(values.number("failures.retentionDays", 0, 0)),
                new MongoDb(values.text("mongodb.uri", Shape.MONGO_URI), values.port("mongodb.port", 0)),
                new S3(
                        values.text("objectStore.endpoint", Shape.HTTP_URL),
                        values.text("objectStore.accessKey", Shape.ANY),
                        values.text("objectStore.secretKey", Shape.ANY),
                        values.text("objectStore.region", Shape.ANY),
                        values.text("objectStore.failureBucket", Shape.BUCKET, "failure-logs"),
                        values.port("objectStore.port", 0)),
                new TemporalServer(
                        values.text("temporal.address", Shape.HOST_AND_PORT),
                        values.text("temporal.namespace", Shape.NAME, "default"),
                        values.port("temporal.port", 0)),
                new ActiveMq(
                        values.text("activemq.url", Shape.BROKER_URL),
                        values.text("activemq.user", Shape.ANY),
                        values.text("activemq.password", Shape.ANY),
                        values.port("activemq.port", 0)));
        values.needs("objectStore.endpoint", "objectStore.accessKey", "objectStore.secretKey");
        values.needs("objectStore.accessKey", "objectStore.endpoint");
        values.needs("objectStore.secretKey", "objectStore.endpoint");
        values.needs("activemq.user", "activemq.url");
        values.needs("activemq.password", "activemq.url");
        values.finish();
        return settings;
    }
}
