package dev.sluice.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.name.PipelineIds;
import dev.sluice.domain.name.PipelineRef;
import dev.sluice.domain.pipeline.Pipeline;
import dev.sluice.runtime.boot.Credentials;
import dev.sluice.runtime.boot.Server;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;

/** A runtime with its own services and home, and one pipeline of prices. */
final class Rig implements AutoCloseable {
    static final PipelineRef PRICES = PipelineRef.parse("bench/markets/prices");

    private static final String BUNDLE = """
            {"organisation": "bench", "project": "markets", "pipelines": [{
              "pipelineCode": "prices",
              "schema": {"fields": [
                {"name": "symbol", "type": "string", "required": true},
                {"name": "close", "type": "decimal", "min": 0},
                {"name": "volume", "type": "int"},
                {"name": "day", "type": "date"}]},
              "startNodeId": "store",
              "nodes": {"store": {"type": "end", "target_id": "prices"}},
              "targets": {"prices": {"connector": "local-mongodb", "collection": "prices"}}}]}""";

    private final Home home;
    private final Server server;
    private final SluiceClient api;
    private final Thread onInterrupt = new Thread(this::end);

    Rig() throws IOException, InterruptedException {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("SLUICE_") && !name.equals("SLUICE_CACHE"));
        environment.put(
                "SLUICE_HOME", Files.createTempDirectory("sluice-bench-").toString());
        environment.put("SLUICE_SERVER_PORT", "0");
        home = Home.of(environment);
        server = new Server(home, Settings.load(home.settingsFile(), environment), environment, System.err::println);
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        api = server.start().connect();
        api.call(CatalogApi.APPLY, new CatalogApi.BundleBody(Json.read(BUNDLE, JsonNode.class)));
    }

    static String machine() {
        return Runtime.getRuntime().availableProcessors() + " cores, " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch") + ", Java " + Runtime.version().feature();
    }

    AdminApi api() {
        return api;
    }

    Credentials credentials() {
        return Credentials.of(home).orElseThrow();
    }

    /** The runtime's own database. The caller closes it. */
    Mongo openMongo() {
        return Mongo.open(credentials().mongoUri(), new Secrets(home).vault());
    }

    LivePipeline pipeline() {
        CatalogApi.Organisation organisation =
                api.call(CatalogApi.CATALOG).organisations().getFirst();
        CatalogApi.PipelineDetail detail = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(PRICES));
        return new LivePipeline(
                new PipelineIds(
                        organisation.organisationId(),
                        organisation.projects().getFirst().projectId(),
                        detail.summary().pipelineId()),
                PRICES,
                detail.summary().version(),
                Pipeline.parse(detail.definition(), Map.of()),
                detail.taskQueue());
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        api.close();
        end();
    }

    private void end() {
        server.close();
        PrivateFiles.deleteFolder(home.root());
    }
}
