package dev.sluice.desktop.feature.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.PasswordField;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectorsScreenTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final HttpSink sink = new HttpSink();
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: stock_price
                    schema: {fields: [{name: close, type: decimal}]}
                    startNodeId: store
                    nodes: {store: {type: end, target_id: prices}}
                    targets: {prices: {connector: local-mongodb, collection: prices}}
                """);
        console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder);
    }

    @AfterEach
    void close() {
        console.close();
        sink.close();
    }

    @Test
    void aConnectorIsTestedSavedAndEditedWithoutItsSecretComingBack() {
        sink.answer(request -> Answer.of("right".equals(request.headers().getFirst("X-Token")) ? 200 : 401));
        console.go(Place.of(Section.ACCESS, project.pipeline("stock_price")));
        console.click("New connector");
        console.type("Name", "desk");
        console.choose("Kind", "HTTP endpoint");
        console.click("Test connection");
        console.sees("url is missing.");

        console.type("URL", sink.url());
        console.click("Test connection");
        console.sees("It refused the credentials");
        console.click("Add a header");
        console.type("Header name", "X-Token");
        console.type("Header value", "right");
        console.click("Test connection");
        console.sees("The endpoint answers.");
        console.snapshot("connector-form");
        console.click("Save connector");
        console.sees("No pipeline");
        console.snapshot("connectors");

        console.click("Edit desk");
        console.click("Test connection");
        console.sees("The endpoint answers.");
        assertThat(console.find(PasswordField.class, "Header value").getText()).isEmpty();
        console.click("Cancel");
        console.click("Delete desk");
        console.click("Delete connector");
        console.seesNo("HTTP endpoint");
    }

    @Test
    void aReceiptLeadsToTheRecordsInTheBuiltInTarget(@TempDir Path folder) throws Exception {
        PipelineRef pipeline = project.pipeline("stock_price");
        Path file = Files.writeString(
                folder.resolve("march.csv"), "symbol,day,close\nACME,2026-03-14,12.50\nBOLT,2026-03-15,1250.125\n");
        String runId = runtime.cli("ingest", file.toString(), "--pipeline", pipeline.toString(), "--wait", "--json")
                .json()
                .path("runId")
                .asText();
        console.go(Place.receipt(pipeline, runId));

        console.click("See the records");

        console.sees("2 records in data_" + project.organisation() + "_main.prices");
        console.eventually(() -> assertThat(console.row("BOLT")).containsExactly("BOLT", "2026-03-15", "1250.125"));
        console.snapshot("results");

        console.click("Close");
        console.seesNo("Latest records of stock_price");
        console.go(Place.recordsOf(pipeline));
        console.sees("Latest records of stock_price", "BOLT");
    }
}
