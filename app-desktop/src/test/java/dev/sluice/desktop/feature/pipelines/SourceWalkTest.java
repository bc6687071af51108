package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A watched folder, from the form for a new pipeline to the receipts, on a real runtime. */
@Tag("slow")
class SourceWalkTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef orders = project.pipeline("orders");

    @Test
    void aFolderIsPickedSampledPulledAndShownWhenItFails(@TempDir Path home, @TempDir Path share) throws IOException {
        Path folder = Files.createDirectory(share.resolve("Shop exports"));
        Files.writeString(
                folder.resolve("orders.csv"), "order_id;customer;total\n1;Müller & Söhne;12,50\n2;Bo Nilsson;3,10\n");
        Files.writeString(folder.resolve("read me.txt"), "Exports land here every night.");
        try (var console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), home)) {
            console.shrink();
            console.go(Place.newPipeline(List.of()));
            console.type("Organisation", project.organisation());
            console.type("Project", project.project());
            console.click("Fetch from a source…");
            console.click("Create project");
            console.type("Folder", share.resolve("gone").toString());
            console.click("Browse the folders");
            console.sees("Could not load the folder");
            console.click("Up");
            console.click("Shop exports");
            console.press(KeyCode.ENTER);
            console.click("orders.csv");
            console.sees("read me.txt", "Takes the files here named *.csv");
            console.snapshot("source-folders");
            console.click("Use this folder");
            console.type("Unchanged for", "0s");
            console.choose("Fetch", "Monthly");
            console.click("Test the source");
            console.sees("1 file");
            console.snapshot("source-new");
            console.click("Take a sample");
            console.sees("2 records", "order_id", "on day 1 of each month at 06:00");
            console.snapshot("source-proposal");
            console.click("Create");

            console.click("Node folder");
            console.eventually(() -> assertThat(deliveredByFile()).containsExactly(Map.entry("orders.csv", 2L)));
            console.sees("Last pull", "Next pull");
            assertThat(console.text()).doesNotContain("Upload this file");
            console.snapshot("source-card");

            Path away = Files.move(folder, share.resolve("away"));
            console.click("Pull now");
            console.sees("Last pull failed");
            console.go(Place.of(Section.OVERVIEW, orders));
            console.sees(
                    "The source folder of Orders has failed since",
                    "Shop exports",
                    "Source folder fails",
                    "1 of 1 needs attention");
            console.snapshot("source-overview");
            console.click("Set up alerts");
            console.click("Expect a file by a certain time");
            console.type("Time zone", "Europe/Berlin");
            console.snapshot("source-alerts");
            console.click("Save");
            console.sees("The alerts are saved");
            assertThat(runtime.api()
                            .call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(orders))
                            .definition()
                            .at("/alerts/expect"))
                    .isEqualTo(Json.object().put("schedule", "0 6 * * 1-5").put("zone", "Europe/Berlin"));
            console.click("Open the source");

            Files.writeString(away.resolve("late.csv"), "order_id;customer;total\n3;Cleo van Dam;7,00\n");
            Files.move(away, folder);
            console.click("Pull now");
            console.seesNo("Last pull failed");
            console.eventually(() -> assertThat(deliveredByFile()).isEqualTo(Map.of("orders.csv", 2L, "late.csv", 1L)));
            console.go(Place.receipt(orders, receipts().getFirst().runId()));
            console.sees("The source folder");
            console.snapshot("source-receipt");
            console.click("The source folder");
            console.sees("Next pull");
        }
    }

    private Map<String, Long> deliveredByFile() {
        return receipts().stream().collect(Collectors.toMap(RunApi.Receipt::name, RunApi.Receipt::delivered));
    }

    private List<RunApi.Receipt> receipts() {
        return runtime.api().call(RunApi.LIST, RunApi.Query.of(orders)).runs();
    }
}
