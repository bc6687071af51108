package dev.sluice.runtime.testkit;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.home.RuntimeLog;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.platform.startup.Credentials;
import dev.sluice.runtime.platform.store.ObjectStore;
import io.minio.MinioClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** A real runtime with real services, as a child JVM with a home of its own. Closing it ends every process. */
public final class TestRuntime implements AutoCloseable {
    /** Covers fetching the programs on a new machine. */
    private static final Duration START_LIMIT = Duration.ofMinutes(15);

    private static final Duration END_LIMIT = Duration.ofMinutes(2);

    private final Path folder;
    private final Map<String, String> environment;
    private final Map<String, Object> settings;
    private final List<String> jvmOptions;
    private final List<String> serve;
    private Path launcher;
    private final Thread cleaner = new Thread(this::end);
    private final Deque<AutoCloseable> clients = new ArrayDeque<>();
    private volatile Process process;
    private Credentials credentials;
    private SluiceClient api;
    private MongoClient mongo;
    private ObjectStore objects;

    /** Chooses how a runtime differs from the default. */
    public static final class Builder {
        private final Map<String, Object> settings = new LinkedHashMap<>();
        private final Map<String, String> environment = new HashMap<>();
        private final List<String> jvmOptions = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-Xmx1g"));

        private final List<String> serve = new ArrayList<>(List.of("serve"));

        /** Such as {@code setting("files.maxFailures", 10)}. */
        public Builder setting(String name, Object value) {
            settings.put(name, value);
            return this;
        }

        public Builder timeout(Timeout timeout, Duration length) {
            jvmOptions.add("-D" + timeout.property() + "=" + length.toMillis());
            return this;
        }

        /** For a runtime that the test kills: its work is taken up again sooner. */
        public Builder quickTakeover() {
            return timeout(Timeout.HEARTBEAT, Duration.ofSeconds(6));
        }

        public Builder environment(String name, String value) {
            environment.put(name, value);
            return this;
        }

        public Builder serveWith(String... options) {
            serve.addAll(List.of(options));
            return this;
        }

        /** Such as {@code 512m}. */
        public Builder heap(String size) {
            jvmOptions.add("-Xmx" + size);
            return this;
        }

        /** Turns on the optimising compiler, which costs a short test more than it saves. */
        public Builder fullSpeed() {
            jvmOptions.add("-XX:TieredStopAtLevel=4");
            return this;
        }

        /** A home in which nothing has run yet. */
        public TestRuntime build() {
            return new TestRuntime(this);
        }

        public TestRuntime start() {
            TestRuntime runtime = build();
            try {
                runtime.start();
                return runtime;
            } catch (RuntimeException | AssertionError e) {
                runtime.close();
                throw e;
            }
        }
    }

    private TestRuntime(Builder builder) {
        try {
            folder = Files.createTempDirectory("sluice-test-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("SLUICE_") || name.equals("DISPLAY"));
        environment.put("SLUICE_HOME", folder.resolve("home").toString());
        environment.put("SLUICE_CACHE", Home.of(System.getenv()).cache().toString());
        environment.putAll(builder.environment);
        settings = new LinkedHashMap<>(builder.settings);
        settings.putIfAbsent("server.port", 0);
        clients.addAll(OtherServices.startFor(settings));
        serve = List.copyOf(builder.serve);
        jvmOptions = List.copyOf(builder.jvmOptions);
        writeSettings();
        Runtime.getRuntime().addShutdownHook(cleaner);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A project that no other test uses, in an organisation of its own. Applying a bundle creates it. */
    public static ProjectRef newProject() {
        return new ProjectRef("t" + UUID.randomUUID().toString().substring(0, 8), "main");
    }

    /** Starts it, or starts it again on the same home and ports, and returns when it is ready. */
    public void start() {
        process = spawn(output(), output(), serve.toArray(String[]::new));
        await().atMost(START_LIMIT)
                .until(() -> !process.isAlive() || text(output()).contains("Sluice is ready at"));
        if (!process.isAlive()) {
            throw new AssertionError("The runtime did not start.\n" + text(output()) + logTail());
        }
        LibraryClassCache.createFrom(classList());
        Credentials now = Credentials.of(home()).orElseThrow();
        if (!now.equals(credentials)) {
            credentials = now;
            api = new SluiceClient(url(), now.adminToken());
            mongo = MongoClients.create(now.mongoUri());
            objects = new ObjectStore(now.s3());
            clients.addAll(List.of(api, mongo, objects));
        }
    }

    /** Makes the next start run another build's {@code sluice}; null returns to this one. */
    public void launcher(Path sluice) {
        launcher = sluice;
    }

    /** Changes a setting for the next start. */
    public void setting(String name, Object value) {
        settings.put(name, value);
        writeSettings();
    }

    /** {@code kill -9} of the runtime's JVM. Its services keep running, as after a real crash. */
    public void kill() {
        awaitEnd(process.destroyForcibly());
    }

    /** SIGTERM. Gives the exit status. */
    public int stop() {
        process.destroy();
        return awaitEnd(process);
    }

    public long pid() {
        return process.pid();
    }

    public Home home() {
        return Home.of(environment);
    }

    /** With this, a client finds the runtime through its home. */
    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    /** Has no slash at the end. */
    public URI url() {
        return URI.create(credentials.url());
    }

    public Credentials credentials() {
        return credentials;
    }

    public AdminApi api() {
        return api;
    }

    public MongoClient mongo() {
        return mongo;
    }

    /** Where the project's {@code local-mongodb} targets write. */
    public MongoDatabase data(ProjectRef project) {
        return mongo.getDatabase("data_" + project.organisation() + "_" + project.project());
    }

    public MinioClient minio() {
        return objects.client();
    }

    /** Applies a bundle in JSON or YAML. */
    public CatalogApi.Applied apply(String bundle) {
        return api.call(CatalogApi.APPLY, new CatalogApi.BundleBody(document(bundle)));
    }

    /** Applies a bundle to {@code project}, whatever organisation and project it names, if any. */
    public CatalogApi.Applied apply(ProjectRef project, String bundle) {
        ObjectNode named = (ObjectNode) document(bundle);
        return apply(Json.text(named.put("organisation", project.organisation()).put("project", project.project())));
    }

    public String createKey(ProjectRef project) {
        return api.call(KeyApi.CREATE, new KeyApi.NewKey(project, null)).key();
    }

    /** Runs a client command against this runtime, inside the test's JVM. */
    public Cli cli(String... arguments) {
        return Cli.run(environment, arguments);
    }

    /** Runs a command to its end in a JVM of its own, as one that starts a runtime needs. */
    public Cli cliInOwnJvm(String... arguments) {
        Path out = folder.resolve("command.out");
        Path err = folder.resolve("command.err");
        Process command = spawn(out, err, arguments);
        try {
            await().atMost(START_LIMIT).until(() -> !command.isAlive());
            return new Cli(command.exitValue(), text(out), text(err));
        } finally {
            command.destroy();
        }
    }

    /** What its last start printed. */
    public String printed() {
        return text(output());
    }

    /** The end of the runtime's log, for a message that explains a failure. */
    public String logTail() {
        List<String> lines = text(RuntimeLog.file(home())).lines().toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 60), lines.size()));
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(cleaner);
        end();
    }

    private void end() {
        if (process != null) {
            kill();
        }
        for (AutoCloseable client : clients) {
            try {
                client.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
        // The data is about to be deleted, so the services need no time to save it.
        OrphanedServices.in(home())
                .forEach(service -> ProcessHandle.of(service.pid()).ifPresent(ProcessHandle::destroyForcibly));
        OrphanedServices.end(home());
        PrivateFiles.deleteFolder(folder);
    }

    private Process spawn(Path out, Path err, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(TestPrograms.JAVA);
        command.addAll(List.of(
                "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        command.addAll(jvmOptions);
        command.addAll(LibraryClassCache.options(classList()));
        command.add(ChildMain.class.getName());
        if (launcher != null) {
            command = new ArrayList<>(List.of(launcher.toString()));
        }
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .redirectErrorStream(out.equals(err));
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path classList() {
        return folder.resolve("classes.list");
    }

    private Path output() {
        return folder.resolve("serve.out");
    }

    private void writeSettings() {
        PrivateFiles.write(home().settingsFile(), Json.pretty(settings));
    }

    private static int awaitEnd(Process process) {
        return process.onExit()
                .orTimeout(END_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .exitValue();
    }

    private static String text(Path file) {
        return PrivateFiles.read(file).orElse("");
    }

    private static JsonNode document(String text) {
        try {
            return Json.parseDocument(text);
        } catch (MalformedJsonException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
