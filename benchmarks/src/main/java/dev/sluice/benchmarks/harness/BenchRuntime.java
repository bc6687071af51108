package dev.sluice.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.cli.Main;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.platform.startup.Credentials;
import dev.sluice.runtime.platform.store.ObjectStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code sluice serve} as a process of its own, with its services, in a home that is deleted afterwards. */
public final class BenchRuntime implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);

    private final Path folder;
    private final Map<String, String> environment;
    private final ProcessBuilder serve;
    private final Credentials credentials;
    private final SluiceClient api;
    private final MongoClient mongo;
    private final ObjectStore store;
    private final Thread onInterrupt = new Thread(this::end);
    private volatile Process process;

    private BenchRuntime(Path folder, Map<String, String> environment, ProcessBuilder serve, Process process) {
        this.folder = folder;
        this.environment = Map.copyOf(environment);
        this.serve = serve;
        this.process = process;
        this.credentials = Credentials.of(Home.of(environment)).orElseThrow();
        this.api = new SluiceClient(URI.create(credentials.url()), credentials.adminToken());
        this.mongo = MongoClients.create(credentials.mongoUri());
        this.store = new ObjectStore(credentials.s3());
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    /** Returns when the runtime is ready. */
    public static BenchRuntime start(List<String> jvmOptions, Map<String, String> settings)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("sluice-bench-");
        Map<String, String> environment = environmentFor(folder);
        environment.putAll(settings);

        Path output = folder.resolve("serve.out");
        ProcessBuilder serve = ChildJvm.running(Main.class, jvmOptions, "serve")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        serve.environment().clear();
        serve.environment().putAll(environment);
        try {
            return new BenchRuntime(folder, environment, serve, launch(serve));
        } catch (IllegalStateException e) {
            PrivateFiles.deleteFolder(folder);
            throw e;
        }
    }

    /** Names a home in the folder, and none of the settings of whoever runs the benchmark. */
    public static Map<String, String> environmentFor(Path folder) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("SLUICE_") && !name.equals("SLUICE_CACHE"));
        environment.put("SLUICE_HOME", folder.resolve("home").toString());
        environment.put("SLUICE_SERVER_PORT", "0");
        return environment;
    }

    /** After the runtime was killed. It keeps its home and its ports. */
    public void startAgain() throws IOException, InterruptedException {
        process = launch(serve);
    }

    private static Process launch(ProcessBuilder serve) throws IOException, InterruptedException {
        Path output = serve.redirectOutput().file().toPath();
        Process process = serve.start();
        while (!PrivateFiles.read(output).orElse("").contains("Sluice is ready at")) {
            if (process.waitFor(POLL)) {

                throw new IllegalStateException("The runtime did not start.\n" + Files.readString(output));
            }
        }
        return process;
    }

    public AdminApi api() {
        return api;
    }

    public Credentials credentials() {
        return credentials;
    }

    public ObjectStore store() {
        return store;
    }

    public BucketClient bucket(String name) {
        return new BucketClient(store.client(), name);
    }

    public Home home() {
        return Home.of(environment);
    }

    /** With this, a command or a console finds the runtime. */
    public Map<String, String> environment() {
        return environment;
    }

    /** A place for a case's files, which goes with the home. */
    public Path scratch(String name) {
        return folder.resolve(name);
    }

    /** Applies a bundle in JSON. */
    public void apply(String bundle) {
        api.call(CatalogApi.APPLY, new CatalogApi.BundleBody(Json.read(bundle, JsonNode.class)));
    }

    /** Where the project's {@code local-mongodb} targets write. */
    public MongoDatabase data(ProjectRef project) {
        return mongo.getDatabase("data_" + project.organisation() + "_" + project.project());
    }

    /** The runtime's own database. The caller closes it. */
    public Mongo openMongo() {
        return Mongo.open(credentials.mongoUri(), new Secrets(home()).vault());
    }

    /** The runtime and each service that has a process of its own. */
    public Map<String, ProcessHandle> processes() {
        Map<String, ProcessHandle> processes = new LinkedHashMap<>();
        processes.put("runtime", process.toHandle());
        api.call(RuntimeApi.STATUS).services().forEach(service -> {
            Long pid = service.pid();
            if (pid != null && pid != process.pid()) {
                ProcessHandle.of(pid).ifPresent(found -> processes.put(service.name(), found));
            }
        });
        return processes;
    }

    /** So far, of {@link #processes} and of the benchmark itself. */
    public CpuTimes cpu() {
        Map<String, ProcessHandle> processes = processes();
        processes.put("benchmark", ProcessHandle.current());
        return CpuTimes.of(processes);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        api.close();
        mongo.close();
        store.close();
        end();
    }

    /** Stops the JVM gently first, because it may have a flight recording to write. */
    private void end() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
        process.destroyForcibly().onExit().join();
        OrphanedServices.end(home());
        PrivateFiles.deleteFolder(folder);
    }
}
