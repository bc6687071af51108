package dev.sluice.desktop.feature.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drags a file from a second program onto the console, with a real X server, pointer and services. */
@Tag("slow")
class RealDragTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(4);

    @TempDir
    Path folder;

    private final TestRuntime runtime = SharedRuntime.get();
    private final PipelineRef pipeline = TestRuntime.newProject().pipeline("stock_price");
    private final Deque<Process> started = new ArrayDeque<>();

    @AfterEach
    void endProcesses() {
        for (Process process : started) {
            process.destroy();
            process.onExit().join();
        }
    }

    @Test
    void aDraggedFilesGoodRowsReachMongoDbAndItsBadRowsTheTreeAndMinIo() throws Exception {
        runtime.apply(pipeline.project(), PriceFiles.BUNDLE);
        Path file = Files.writeString(folder.resolve("march.csv"), PriceFiles.csv("M", 100, RealDragTest::isBad));
        start("xvfb", Map.of(), List.of("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x900x24"));
        Map<String, String> environment = new HashMap<>(runtime.environment());
        environment.put("DISPLAY", ":" + awaitLine("xvfb", "\\d+"));
        environment.put("GDK_BACKEND", "x11");
        start("window", environment, java(DragSourceWindow.Launcher.class, file.toString()));
        awaitLine("window", DragSourceWindow.READY);

        Process console = start(
                "console",
                environment,
                java(
                        DragTargetConsole.class,
                        folder.toString(),
                        pipeline.toString(),
                        folder.resolve("window.out").toString()));

        assertThat(console.waitFor(TIMEOUT)).as(() -> output("console")).isTrue();
        assertThat(console.exitValue()).as(() -> output("console")).isZero();
        assertThat(PriceFiles.stored(runtime, pipeline.project()))
                .containsExactlyInAnyOrderElementsOf(PriceFiles.symbols("M", 100, RealDragTest::isBad));
        assertThat(failureLogs())
                .extracting(log -> log.at("/originalInput/symbol").asText())
                .containsExactlyInAnyOrder("M25", "M50", "M75", "M100");
    }

    private List<JsonNode> failureLogs() throws Exception {
        String bucket = runtime.credentials().s3().failureBucket();
        String organisationId = runtime.api().call(CatalogApi.CATALOG).organisations().stream()
                .filter(organisation ->
                        organisation.code().equals(pipeline.project().organisation()))
                .findFirst()
                .orElseThrow()
                .organisationId();
        List<JsonNode> logs = new ArrayList<>();
        for (var item : runtime.minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(bucket)
                        .prefix(organisationId + "/")
                        .recursive(true)
                        .build())) {
            try (InputStream log = runtime.minio()
                    .getObject(GetObjectArgs.builder()
                            .bucket(bucket)
                            .object(item.get().objectName())
                            .build())) {
                logs.add(Json.parse(log.readAllBytes()));
            }
        }
        return logs;
    }

    private static List<String> java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Dprism.order=sw",
                "-Dtestfx.robot=glass",
                "-Dtestfx.robot.move_max_count=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    private Process start(String name, Map<String, String> environment, List<String> command) {
        var builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".out").toFile());
        builder.environment().keySet().removeIf(variable -> variable.startsWith("SLUICE_"));
        builder.environment().putAll(environment);
        try {
            started.push(builder.start());
            return started.getFirst();
        } catch (IOException e) {
            throw new AssertionError(
                    "This test needs " + command.getFirst()
                            + ". On Debian: apt-get install xvfb xdotool libgtk-3-0 libxtst6",
                    e);
        }
    }

    private String awaitLine(String name, String pattern) {
        Process process = started.getFirst();
        Supplier<Optional<String>> line =
                () -> output(name).lines().filter(text -> text.matches(pattern)).findFirst();
        await().atMost(TIMEOUT).until(() -> line.get().isPresent() || !process.isAlive());
        return line.get().orElseThrow(() -> new AssertionError(name + " ended:\n" + output(name)));
    }

    private String output(String name) {
        try {
            return Files.readString(folder.resolve(name + ".out"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isBad(int row) {
        return row % 25 == 0;
    }
}
