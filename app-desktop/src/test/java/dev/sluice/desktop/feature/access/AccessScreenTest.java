package dev.sluice.desktop.feature.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.TreeView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class AccessScreenTest {
    private static final String BUNDLE = """
            pipelines:
              - pipelineCode: stock_price
                pipelineName: Stock prices
                schema:
                  fields:
                    - {name: symbol, type: string, required: true}
                    - {name: close, type: decimal, min: 2.5}
                    - {name: day, type: date, format: dd/MM/yyyy}
                    - {name: $.venue.side, type: string, oneOf: [buy, sell]}
                    - {name: isin, type: string, pattern: "[A-Z]{2}[0-9]{10}"}
                startNodeId: store
                nodes: {store: {type: end, target_id: prices}}
                targets: {prices: {connector: local-mongodb, collection: prices}}
              - pipelineCode: trades
                pipelineName: Trades
                paused: true
                startNodeId: store
                nodes: {store: {type: end, target_id: trades}}
                targets: {trades: {connector: local-mongodb, collection: trades}}
            """;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) {
        runtime.apply(project, BUNDLE);
        runtime.api()
                .call(
                        TenantApi.EDIT_ORGANISATION,
                        new TenantApi.OrganisationEdit(project.organisation(), "Acme", null));
        runtime.api().call(TenantApi.EDIT_PROJECT, new TenantApi.ProjectEdit(project, "Markets", null));
        console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder);
        console.go(Place.of(Section.ACCESS, project.pipeline("stock_price")));
        console.sees(project.toString(), "No API keys yet", "Stock prices");
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void aNewKeysCommandDeliversAnEventAndTheKeyIsThenRevoked() throws Exception {
        console.snapshot("access-no-keys");
        console.click("New API key");
        console.type("Name", "checkout_service");
        console.press(KeyCode.ENTER);
        console.choose("Pipeline", "Trades");
        console.sees("\"pipeline_id\":\"trades\"", "Trades is paused");
        console.choose("Pipeline", "Stock prices");
        console.sees("\"pipeline_id\":\"stock_price\"");
        console.snapshot("access-new-key");
        String key = copy("Copy the key");
        String command = copy("Copy the command");
        console.click("Close");
        console.seesNo(key);
        console.eventually(() -> assertThat(console.row("checkout_service")).contains("Never"));

        var curl = new ProcessBuilder("sh", "-c", command).redirectErrorStream(true);
        curl.environment().put("no_proxy", "*");
        assertThat(new String(curl.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("Started Processing");
        console.eventually(
                () -> assertThat(runtime.data(project).getCollection("prices").countDocuments())
                        .isOne());
        console.eventually(() ->
                assertThat(console.row("checkout_service")).contains("Revoke…").doesNotContain("Never"));

        console.click("Revoke checkout_service");
        console.sees("It was last used just now");
        console.click("Revoke key");
        console.eventually(() -> assertThat(console.row("checkout_service")).contains("Revoked"));
        assertThat(send(key, "stock_price", "{}")).isEqualTo(401);
        runtime.api().call(KeyApi.CREATE, new KeyApi.NewKey(project, "Web shop"));
        console.sees("Web shop");
        console.snapshot("access-project");
    }

    @Test
    void aProcessorIsSetAtEachLevelAndItsQueueGetsAWorker() {
        setProcessor("Acme", "two words");
        console.sees("cannot name a task queue");
        console.type("Processor id", "east");
        console.click("Save");
        console.eventually(
                () -> assertThat(console.row("Trades")).contains("east", "From the organisation", "1 worker"));

        setProcessor("Markets", "slow");
        console.eventually(() -> assertThat(console.row("Trades")).contains("slow", "From the project"));
        setProcessor("Trades", "fast");
        console.eventually(() -> assertThat(console.row("Trades")).contains("fast", "Set here"));
        console.eventually(() -> assertThat(console.row("Stock prices")).contains("slow"));

        setProcessor("Markets", "");
        console.eventually(() -> assertThat(console.row("Stock prices")).contains("east"));
    }

    @Test
    void anOrganisationAndAProjectAreCreatedAndRenamed() {
        String code = TestRuntime.newProject().organisation();
        console.click("New organisation");
        console.type("Name", "Initech");
        console.type("Code", project.organisation());
        console.click("Create");
        console.sees("There already is an organisation " + project.organisation());
        console.type("Code", code);
        console.click("Create");

        console.click("Create a project");
        console.type("Name", "Café Sales!");
        console.snapshot("access-new-project");
        console.click("Create");
        console.sees(code + "/cafe-sales", "No API keys yet");
        console.click("Rename…");
        console.type("Name", "Shops");
        console.press(KeyCode.ENTER);

        console.eventually(() -> assertThat(console.text())
                .contains("Shops", code + "/cafe-sales")
                .doesNotContain("Café Sales!"));
    }

    @Test
    void deletingTakesATickForEachKindOfRecordAndAsksAgainWhenMoreArrive() {
        String key = runtime.createKey(project);
        send(key, "trades", "{}");
        new FileProject(runtime, project.pipeline("stock_price")).load("symbol,close\nA,n/a\nB,n/a\nC,3\n");

        console.click("Delete…");
        console.sees("2 pipelines, 2 versions, 1 working API key");
        console.click("Give up 2 open failures");
        assertThat(Fx.get(console.find(Button.class, "Delete project")::isDisabled))
                .isTrue();
        console.click("Give up 1 waiting event");
        console.snapshot("access-delete");
        send(key, "trades", "{}");
        console.click("Delete project");

        console.sees("Nothing was deleted", "Give up 2 waiting events");
        console.click("Give up 2 open failures");
        console.click("Give up 2 waiting events");
        console.click("Delete project");
        console.sees("No projects yet");
        assertThat(send(key, "trades", "{}")).isEqualTo(401);

        console.click("New project");
        console.type("Code", project.project());
        console.click("Create");
        console.sees("was deleted. A new one would take over");
        console.snapshot("access-adopt");
        console.click("Take it over");
        console.sees(project.toString(), "No API keys yet");
    }

    @Test
    void rotatingSaysHowManyKeysItRevokes() {
        String key = runtime.createKey(project);
        runtime.createKey(project);
        Fx.run(console.find(TreeView.class, "Organisations and projects")::requestFocus);
        console.press(KeyCode.UP);
        console.sees("Every API key in this organisation", "1 worker");
        console.snapshot("access-organisation");

        console.click("Rotate…");
        console.sees("This revokes its 2 working API keys");
        console.click("Rotate and revoke 2 keys");

        console.sees("Acme has a new secret");
        assertThat(send(key, "trades", "{}")).isEqualTo(401);
    }

    private void setProcessor(String level, String id) {
        console.click("Change the processor of " + level);
        console.type("Processor id", id);
        console.click("Save");
    }

    private String copy(String button) {
        console.click(button);
        return Fx.get(() -> Clipboard.getSystemClipboard().getString());
    }

    private int send(String key, String pipeline, String record) {
        try (var sender = new EventClient(runtime, key)) {
            return sender.send(pipeline, record).status();
        }
    }
}
