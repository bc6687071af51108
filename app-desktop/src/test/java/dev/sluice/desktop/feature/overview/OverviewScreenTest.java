package dev.sluice.desktop.feature.overview;

import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.StorageApi;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverviewScreenTest {
    private final TestRuntime runtime = SharedRuntime.get();

    @Test
    void figuresMessagesAndAlertsLeadToTheirRecords(@TempDir Path folder) {
        try (var project = new FailingProject(runtime);
                var console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder)) {
            Place overview = Place.of(Section.OVERVIEW, project.pipeline);
            console.go(overview);
            console.click("Hour");
            console.sees("No records in the last hour", "No input yet", "No alerts", "Unused");
            console.snapshot("overview-quiet");

            console.sees("Sluice holds", " free", "Raw files are kept for ever");
            console.click("Storage details");
            console.sees(runtime.api().call(StorageApi.USE).parts().stream()
                    .map(StorageApi.Part::title)
                    .toArray(String[]::new));
            console.snapshot("overview-storage");
            console.click("Close");

            console.click("Set up alerts");
            console.type("Failure rate over", "lots");
            console.click("Save");
            console.sees("must be a number from 0 to under 100");
            console.type("Failure rate over", "2.5");
            console.seesNo("must be a number");
            console.type("No input for over", "1.5");
            console.choose("Send alerts to", "The console and desk");
            console.snapshot("overview-alert-settings");
            console.click("Save");
            console.sees("The alerts are saved, in version 2.");
            assertThat(runtime.api()
                            .call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(project.pipeline))
                            .definition()
                            .path("alerts"))
                    .hasToString("{\"connector\":\"desk\",\"maxFailurePercent\":2.5,\"maxSilenceMinutes\":90}");

            String good = project.send(records(1193, "1")).getFirst();
            List<String> bad = project.fail(records(7, "\"n/a\""));
            console.sees("1,193", "99.4% of all", "7 open failures", "1 of 1 needs attention", "prices · sent");
            console.click("Failed in all");
            console.sees("7 failures", "Since ");

            console.go(overview);
            Fx.run(console.find(TrafficChart.class, "Chart of records")::requestFocus);
            for (int bar = 0; bar < 10 && !console.text().contains("filtered, 7 failed"); bar++) {
                console.press(KeyCode.LEFT);
            }
            console.snapshot("overview-bar");
            console.press(KeyCode.ENTER);
            console.sees("7 failures", ":00 – ");

            console.go(overview);
            console.type("Paste a message id", "\"" + good + "\"");
            console.sees("It went through", "events-");
            console.type("Paste a message id", good + "0");
            console.sees("Not known");
            console.type("Paste a message id", bad.getFirst());
            console.sees("which is not a decimal");
            console.snapshot("overview-message");
            console.click("Show the failure");
            console.sees("1 failure", "\"S0\"");

            project.fail(records(1, "-1"));
            console.sees("New cause: close is below");
            console.snapshot("overview-notice");

            console.go(overview);
            console.type("Paste a message id", "");
            project.sink.answer(503);
            project.send(records(3, "1"));
            console.sees("desk is down", "oldest ");
            console.snapshot("overview-outage");
            project.sink.answer(200);
            console.sees("1,196", "Nothing waits");
            console.click("New cause: close is not a decimal");
            console.sees("7 failures");
            console.go(overview);
            console.click("Dismiss these alerts");
            console.sees("No alerts");
            assertThat(new PipelineOverview(runtime, project.pipeline).alerts()).isEmpty();
        }
    }
}
