package dev.sluice.desktop.shell.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.boot.ProcessCommandRunner;
import dev.sluice.desktop.shell.RuntimeLocation;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.PidFile;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.cli.server.ConsoleTaskMain;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A console on a home in which nothing has run, which it starts through the same process as the installed one. */
@Tag("slow")
class FirstRunTest {
    @TempDir
    Path folder;

    private final TestRuntime home = TestRuntime.builder().build();

    @AfterEach
    void endTheRuntime() {
        PidFile.read(home.home()).flatMap(found -> found.process().handle()).ifPresent(process -> {
            process.destroyForcibly();
            process.onExit().join();
        });
        home.close();
    }

    @Test
    void aFailedStartIsRetriedAndLeadsThroughTheWelcomeToTheSampleAndToAQuestionOnClosing() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ConsoleDriver console = openOnPort(taken.getLocalPort())) {
            console.sees("Sluice could not start", String.valueOf(taken.getLocalPort()), "The logs are in");
            console.snapshot("start-failed");

            home.setting("server.port", 0);
            console.click("Retry");
            console.sees("Starting Sluice", "MongoDB");
            console.snapshot("starting");
            console.sees("Welcome to Sluice", "Connect to a remote runtime", "Connected to");
            console.snapshot("welcome");

            console.click("Create a pipeline from a file");
            console.sees("Drop a sample file here");
        }

        try (ConsoleDriver console = open()) {
            console.click("Load the sample project");
            console.sees("Loading the sample project", "Uploading");
            console.sees("Records in the last");
            console.seesNo("Welcome to Sluice");
        }

        try (ConsoleDriver console = open();
                var target = new HttpSink();
                SluiceClient api = RuntimeAddress.find(home.environment()).connect()) {
            console.sees("Records in the last");
            target.answer(503);
            sendAnEventTo(target, api);
            console.requestClose();
            console.sees("Keep Sluice running?", "waiting for delivery");
            console.snapshot("closing");
            console.click("Keep running");
            console.eventually(() -> assertThat(console.isOpen()).isFalse());
            assertThat(api.call(RuntimeApi.STATUS).running()).isTrue();
        }

        try (ConsoleDriver console = open()) {
            console.sees("Records in the last");
            console.click("This computer");
            console.click("Stop Sluice and close…");
            console.sees("Stop Sluice?");
            assertThat(console.text()).doesNotContain("Keep running");
            console.snapshot("stopping");
            console.click("Cancel");
            console.requestClose();
            console.click("Stop Sluice");
            console.eventually(() -> assertThat(PidFile.read(home.home())).isEmpty());
            assertThat(console.isOpen()).isFalse();
        }
    }

    private void sendAnEventTo(HttpSink target, SluiceClient api) throws Exception {
        api.call(CatalogApi.APPLY, new CatalogApi.BundleBody(Json.parse("""
            {"organisation": "acme", "project": "web", "connectors": {"out": {"type": "http", "url": "%s"}},
             "pipelines": [{"pipelineCode": "clicks", "startNodeId": "send",
               "nodes": {"send": {"type": "end", "target_id": "out"}}, "targets": {"out": {"connector": "out"}}}]}
            """.formatted(target.url()))));
        String key = api.call(KeyApi.CREATE, new KeyApi.NewKey(new ProjectRef("acme", "web"), null))
                .key();
        try (var http = HttpClient.newHttpClient()) {
            HttpRequest event = HttpRequest.newBuilder(
                            RuntimeAddress.find(home.environment()).url().resolve("/api/entities/pipeline/trigger"))
                    .header("x-datanadhi-api-key", key)
                    .POST(HttpRequest.BodyPublishers.ofString(
                            "{\"pipeline_id\": \"clicks\", \"log_data\": {\"n\": 1}}"))
                    .build();
            assertThat(http.send(event, HttpResponse.BodyHandlers.discarding()).statusCode())
                    .isEqualTo(200);
        }
    }

    private ConsoleDriver openOnPort(int port) {
        home.setting("server.port", port);
        return open();
    }

    private ConsoleDriver open() {
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                ConsoleTaskMain.class.getName());
        var local = new LocalRuntime(home.home(), new ProcessCommandRunner(command, home.environment()));
        return new ConsoleDriver(RuntimeLocation.home(() -> RuntimeAddress.find(home.environment()), folder, local));
    }
}
