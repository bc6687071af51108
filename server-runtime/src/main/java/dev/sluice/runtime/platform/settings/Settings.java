package dev.sluice.runtime.platform.settings;

import dev.sluice.domain.model.name.Codes;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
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
        ProcessScope process,
        SharedSecrets secrets,
        Cache cache,
        Delivery delivery,
        Events events,
        FileRuns files,
        Failures failures,
        Undo undo,
        Disk disk,
        MongoDb mongodb,
        S3 objectStore,
        TemporalServer temporal,
        ActiveMq activemq) {

    /** {@code checkFileNotifierQueue} is the longest wait between polls, in milliseconds. */
    public record Schedule(int checkFileNotifierQueue) {}

    /** The files are PEM, and turn TLS on. {@code allowPlainHttp} lets other machines connect without it. */
    public record Server(
            String host,
            int port,
            @Nullable String certificateFile,
            @Nullable String keyFile,
            boolean allowPlainHttp) {}

    /** The part of the work that this process does. With no {@code queues}, a worker serves every queue in use. */
    public record ProcessScope(Set<ProcessRole> roles, List<String> queues) {
        public boolean has(ProcessRole role) {
            return roles.contains(role);
        }

        /** Whether some work is left to other processes. */
        public boolean isPartial() {
            return roles.size() < ProcessRole.values().length || !queues.isEmpty();
        }
    }

    /** What the processes of one deployment have in common. The home generates each that is null. */
    public record SharedSecrets(
            @Nullable String masterKey,
            @Nullable String adminToken,
            @Nullable String webhookToken) {
        @Override
        public String toString() {
            return "secrets";
        }
    }

    public record Cache(int ttlSeconds) {}

    public record Delivery(int outageSeconds) {}

    public record Events(int maxBacklog) {}

    /** {@code retentionDays} is 0 to keep raw files for ever. */
    public record FileRuns(
            int holdAfterFirst, int maxFailures, int sweepSeconds, int graceSeconds, int retentionDays) {}

    /** {@code retentionDays} is 0 to keep failures for ever. */
    public record Failures(int retentionDays) {}

    /** {@code retentionDays} is 0 to keep nothing for an undo. */
    public record Undo(int retentionDays) {}

    /** {@code reserveMb} is 0 to take input however full the disk is. */
    public record Disk(int reserveMb) {}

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

    public record TemporalServer(@Nullable String address, String namespace, int port, TemporalAccess access) {}

    /** The files are PEM. Without a {@code caFile}, the server's certificate must be one that Java trusts. */
    public record TemporalAccess(
            boolean tls,
            @Nullable String caFile,
            @Nullable String certificateFile,
            @Nullable String keyFile,
            @Nullable String serverName,
            @Nullable String apiKey) {
        public static final TemporalAccess PLAIN = new TemporalAccess(false, null, null, null, null, null);

        @Override
        public String toString() {
            return tls ? "TLS" : "plain";
        }
    }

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

    /** The environment overrides the file, which need not exist. Throws a {@code SetupException} with every error. */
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
                values.text("environment", SettingFormat.ENVIRONMENT, "oss"),
                new Schedule(values.number("schedule.checkFileNotifierQueue", 1, 5000)),
                values.number("ttlFileNotifierQueueMessages", 1, 20_000, 60),
                new Server(
                        values.text("server.host", SettingFormat.HOST, "127.0.0.1"),
                        values.port("server.port", 5000),
                        values.text("server.certificateFile", SettingFormat.ANY),
                        values.text("server.keyFile", SettingFormat.ANY),
                        values.flag("server.allowPlainHttp", false)),
                processScope(values),
                new SharedSecrets(
                        values.text("secrets.masterKey", SettingFormat.MASTER_KEY),
                        values.text("secrets.adminToken", SettingFormat.TOKEN),
                        values.text("secrets.webhookToken", SettingFormat.TOKEN)),
                new Cache(values.number("cache.ttlSeconds", 0, 300)),
                new Delivery(values.number("delivery.outageSeconds", 1, 300)),
                new Events(values.number("events.maxBacklog", 1, 1_000_000)),
                new FileRuns(
                        values.number("files.holdAfterFirst", 1, 1000),
                        values.number("files.maxFailures", 1, 10_000),
                        values.number("files.sweepSeconds", 1, 60),
                        values.number("files.graceSeconds", 0, 30),
                        values.number("files.retentionDays", 0, 0)),
                new Failures(values.number("failures.retentionDays", 0, 0)),
                new Undo(values.number("undo.retentionDays", 0, 20_000, 30)),
                new Disk(values.number("disk.reserveMb", 0, 512)),
                new MongoDb(values.text("mongodb.uri", SettingFormat.MONGO_URI), values.port("mongodb.port", 0)),
                new S3(
                        values.text("objectStore.endpoint", SettingFormat.HTTP_URL),
                        values.text("objectStore.accessKey", SettingFormat.ANY),
                        values.text("objectStore.secretKey", SettingFormat.ANY),
                        values.text("objectStore.region", SettingFormat.ANY),
                        values.text("objectStore.failureBucket", SettingFormat.BUCKET, "failure-logs"),
                        values.port("objectStore.port", 0)),
                new TemporalServer(
                        values.text("temporal.address", SettingFormat.HOST_AND_PORT),
                        values.text("temporal.namespace", SettingFormat.NAME, "default"),
                        values.port("temporal.port", 0),
                        temporalAccess(values)),
                new ActiveMq(
                        values.text("activemq.url", SettingFormat.BROKER_URL),
                        values.text("activemq.user", SettingFormat.ANY),
                        values.text("activemq.password", SettingFormat.ANY),
                        values.port("activemq.port", 0)));
        values.needs("objectStore.endpoint", "objectStore.accessKey", "objectStore.secretKey");
        values.needs("server.certificateFile", "server.keyFile");
        values.needs("server.keyFile", "server.certificateFile");
        values.needs("objectStore.accessKey", "objectStore.endpoint");
        values.needs("objectStore.secretKey", "objectStore.endpoint");
        values.needs("activemq.user", "activemq.url");
        values.needs("activemq.password", "activemq.url");
        values.finish();
        return settings;
    }

    private static ProcessScope processScope(SettingValues values) {
        Set<ProcessRole> roles = EnumSet.noneOf(ProcessRole.class);
        values.list("process.roles", code -> ProcessRole.named(code).isPresent(), ProcessRole.RULE)
                .forEach(code -> ProcessRole.named(code).ifPresent(roles::add));
        var processScope = new ProcessScope(
                Collections.unmodifiableSet(roles.isEmpty() ? EnumSet.allOf(ProcessRole.class) : roles),
                values.list("process.queues", Codes::isProcessorId, "task queues, each " + Codes.PROCESSOR_RULE));
        if (!processScope.has(ProcessRole.WORKER)) {
            values.refuse("process.queues", "is for a process with the role worker. Add that role, or remove it.");
        }
        return processScope;
    }

    private static TemporalAccess temporalAccess(SettingValues values) {
        String ca = values.text("temporal.caFile", SettingFormat.ANY);
        String certificate = values.text("temporal.certificateFile", SettingFormat.ANY);
        String key = values.text("temporal.keyFile", SettingFormat.ANY);
        String serverName = values.text("temporal.serverName", SettingFormat.DNS_NAME);
        String apiKey = values.text("temporal.apiKey", SettingFormat.HEADER);
        boolean tls = values.flag(
                "temporal.tls", Stream.of(ca, certificate, serverName, apiKey).anyMatch(Objects::nonNull));
        for (String name : List.of("caFile", "certificateFile", "keyFile", "serverName")) {
            values.needs("temporal." + name, "temporal.address");
            if (!tls && !name.equals("keyFile")) {
                values.refuse("temporal." + name, "is for TLS, which temporal.tls turns off. Remove one of them.");
            }
        }
        if (tls) {
            values.needs("temporal.tls", "temporal.address");
        }
        values.needs("temporal.apiKey", "temporal.address");
        values.needs("temporal.certificateFile", "temporal.keyFile");
        values.needs("temporal.keyFile", "temporal.certificateFile");
        return new TemporalAccess(tls, ca, certificate, key, serverName, apiKey);
    }
}
