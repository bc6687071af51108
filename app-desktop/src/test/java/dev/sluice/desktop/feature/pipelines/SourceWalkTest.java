package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.OpenSshServer;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sources from the form for a new pipeline to the receipts, on a real runtime and real servers. */
@Tag("slow")
class SourceWalkTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef orders = project.pipeline("orders");

    /** Its sources would go on failing in the runtime that other tests share. */
    @AfterEach
    void deactivate() {
        runtime.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(orders, false, null));
    }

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

    @Test
    void aTableAndAnSftpServerAreSetUpWithTheirConnectors(@TempDir Path home, @TempDir Path keys) throws Exception {
        TestPostgres postgres = TestPostgres.get();
        String table = postgres.newSchema() + ".orders";
        postgres.run("CREATE TABLE " + table
                + " (n int PRIMARY KEY, zip text, total numeric(8,2), changed timestamptz DEFAULT now());"
                + "INSERT INTO " + table + " VALUES (1, '01067', 12.50), (2, '80331', 3.10)");
        runtime.apply(project, "connectors: {mail: {type: smtp, host: 127.0.0.1, from: sluice@example.com}}");
        try (var sftp = new OpenSshServer();
                var console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), home)) {
            console.shrink();
            console.go(Place.newPipeline(List.of()));
            console.type("Organisation", project.organisation());
            console.type("Project", project.project());
            console.click("Fetch from a source…");
            console.click("New connector");
            console.type("Name", "shop");
            console.choose("Kind", "PostgreSQL");
            console.type("URL", postgres.url());
            console.type("User (optional)", TestPostgres.USER);
            console.type("Password (optional)", TestPostgres.PASSWORD);
            console.click("Save connector");
            console.click("Browse the tables");
            console.find(TableView.class, "Tables");
            console.type("Search the tables", table.substring(0, table.indexOf('.')));
            console.eventually(() -> assertThat(
                            Fx.get(console.find(TableView.class, "Tables").getItems()::size))
                    .isEqualTo(1));
            console.click(table);
            console.click("Use this table");
            console.click("Choose the cursor");
            console.click("changed");
            console.click("Use this column");
            console.click("Choose the key");
            console.click("n");
            console.click("Use these columns");
            console.snapshot("source-new-table");
            console.click("Take a sample");
            console.sees("2 records", "The key is the source's.");
            console.type("Name", "Orders");
            console.snapshot("source-table-proposal");
            console.click("Create");
            console.click("Node shop");
            console.eventually(() -> assertThat(deliveredByFile().values()).containsExactly(2L));
            console.sees("1 run");
            console.snapshot("source-table-card");
            console.click("Set the cursor…");
            console.type("Cursor", "yesterday");
            console.click("Set cursor");
            console.sees("Write a number, a date or a time");
            console.snapshot("source-cursor");
            console.type("Cursor", "2001-03-01");
            console.click("Set cursor");
            console.click("Pull now");
            console.eventually(() -> assertThat(receipts()).hasSize(2));

            Path out = sftp.newFolder();
            Files.writeString(out.resolve("more.csv"), "n,zip,total,changed\n3,20095,7.00,2026-03-01T06:00:00Z\n");
            console.click("Add a source");
            console.click("New connector…");
            console.type("Name", "partner");
            console.choose("Kind", "MySQL or MariaDB");
            console.snapshot("source-connector-mysql");
            console.choose("Kind", "SFTP server");
            console.type("Host", sftp.connector().get("host").toString());
            console.type("Port", String.valueOf(sftp.port()));
            console.type("User", sftp.connector().get("user").toString());
            console.choosers()
                    .answerWith(Files.writeString(
                            keys.resolve("id"),
                            sftp.connector().get("privateKey").toString()));
            console.click("Choose a file…");
            console.eventually(
                    () -> assertThat(console.find(TextArea.class, "Private key").getPromptText())
                            .startsWith("Read from id"));
            console.click("Save connector");
            console.type("Folder", out.toString());
            console.click("Test the source");
            console.click("Open…");
            console.sees("Confirm");
            console.snapshot("source-host-key");
            console.click("Confirm");
            console.sees("Signed in to");
            console.click("Save connector");
            console.sees("The newest is more.csv");
            console.click("Take a sample");
            console.sees("20095");
            console.snapshot("source-sftp-sample");
            console.click("Publish…");
            console.sees("Source partner: ");
            console.snapshot("source-publish");
            console.click("Publish version 2");
            console.sees("Version 2");

            console.go(Place.of(Section.ACCESS, orders));
            console.click("New connector");
            console.choose("Kind", "Mail server (SMTP)");
            console.sees("Default: starttls, or implicit on port 465");
            console.snapshot("source-connector-smtp");
            console.click("Cancel");

            console.go(Place.of(Section.OVERVIEW, orders));
            console.click("Set up alerts");
            console.choose("Send alerts to", "The console and mail");
            console.choose("E-mail reports to senders", "Yes, through mail");
            console.click("Expect a file by a certain time");
            console.click("Save");
            console.sees("Give at least one e-mail address");
            console.snapshot("source-alerts-mail");
        }
    }

    private Map<String, Long> deliveredByFile() {
        return receipts().stream().collect(Collectors.toMap(RunApi.Receipt::name, RunApi.Receipt::delivered));
    }

    private List<RunApi.Receipt> receipts() {
        return runtime.api().call(RunApi.LIST, RunApi.Query.of(orders)).runs();
    }
}
