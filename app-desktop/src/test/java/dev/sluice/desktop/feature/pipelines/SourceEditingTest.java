package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.DefinitionChanges;
import dev.sluice.desktop.feature.pipelines.draft.DraftStore;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.Item;
import dev.sluice.domain.api.source.SourceApi.ItemKind;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javafx.scene.Parent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms of sources and of their connectors. */
class SourceEditingTest {
    private static final PipelineRef ORDERS = PipelineRef.parse("acme/shop/orders");
    private static final String HOST_KEY = "SHA256:" + "k".repeat(43);
    private static final String DEFINITION = """
            {"pipelineCode": "orders", "startNodeId": "store",
             "sources": {"share": {"connector": "local-folder", "path": "/srv/in"},
                         "sales": {"connector": "shop", "table": "sales", "cursor": "id", "every": "90m"}},
             "nodes": {"store": {"type": "end", "target_id": "db"}},
             "targets": {"db": {"connector": "local-mongodb", "collection": "orders"}}}
            """;

    private final ViewModelFixture fixture = new ViewModelFixture();
    private final JsonNode published = Json.read(DEFINITION, JsonNode.class);
    private final Map<String, ConnectorType> connectors =
            new ConcurrentHashMap<>(Map.of("shop", ConnectorType.POSTGRES));
    private ConsoleDriver console;
    private EditorViewModel editor;

    @BeforeEach
    void open(@TempDir Path folder) {
        var summary = new PipelineSummary("id", ORDERS, "Orders", 1, true, false);
        fixture.answer(
                CatalogApi.PIPELINE,
                _ -> new PipelineDetail(
                        summary, published, Map.copyOf(connectors), "default", "owner", Instant.EPOCH, null));
        fixture.answer(TrafficApi.NODES, _ -> {
            throw ApiException.notFound("No traffic.");
        });
        var sales = new SourceApi.SourceInfo(
                ORDERS,
                "sales",
                "shop",
                ConnectorType.POSTGRES,
                "sales",
                false,
                new SourceApi.LastPull(Instant.EPOCH, Instant.EPOCH, 0, "shop has no table sales. Choose another."),
                Instant.EPOCH,
                "1042");
        fixture.answer(SourceApi.LIST, _ -> new SourceApi.Sources(List.of(sales)));
        fixture.answer(SourceApi.SET_CURSOR, _ -> sales);
        console = new ConsoleDriver(fixture, workspace -> {
            editor = new EditorViewModel(workspace, new DraftStore(folder), () -> {});
            var view =
                    new EditorView(workspace, editor, new PreviewViewModel(workspace, editor.draft, editor.validation));
            Fxml.style((Parent) view.view(), EditorView.class, "pipelines.css");
            editor.open(ORDERS);
            return view.view();
        });
    }

    @AfterEach
    void close() {
        console.close();
        fixture.close();
    }

    @Test
    void aTableItsCursorAndItsKeyArePickedAndEachEditCanBeUndone() {
        fixture.answer(
                SourceApi.BROWSE,
                asked -> new SourceApi.Listing(
                        asked.path(),
                        asked.path() == null
                                ? List.of(new Item("order_lines", "order_lines", ItemKind.TABLE, null, null, null))
                                : List.of(
                                        column("line_id", "bigint"), column("updated_at", "timestamp with time zone")),
                        false));
        console.sees("Last pull failed");
        console.click("Node sales");
        console.sees("shop has no table sales.", "1042");
        console.snapshot("source-table");
        console.click("Set the cursor…");
        console.type("Cursor", "");
        console.click("Set cursor");
        console.eventually(() -> assertThat(fixture.sent(SourceApi.NewCursor.class))
                .containsExactly(new SourceApi.NewCursor(ORDERS, "sales", null)));

        console.type("Table", "");
        console.sees("Give either a table or a query.", "1 problem");
        console.click("Browse the tables");
        console.click("order_lines");
        console.sees("timestamp with time zone");
        console.snapshot("source-tables");
        console.click("Use this table");
        console.click("Choose the cursor");
        console.click("updated_at");
        console.click("Use this column");
        console.click("Choose the key");
        console.click("line_id");
        console.snapshot("source-keys");
        console.click("Use these columns");
        console.choose("Fetch", "On chosen days");
        console.click("Thu");
        console.type("Time of day", "5:3");
        console.sees("Write the time as", "1 problem");
        console.type("Time of day", "5:30");
        console.type("Time zone", "Europe/Berlin");
        console.sees("Next: ");
        console.seesNo("1 problem");
        console.snapshot("source-schedule");

        assertThat(draft().at("/sources/sales")).isEqualTo(Json.read("""
                {"connector": "shop", "table": "order_lines", "cursor": "updated_at", "keyFields": ["line_id"],
                 "schedule": "30 5 * * 1,4", "zone": "Europe/Berlin"}""", JsonNode.class));
        console.click("Node share");
        console.click("Delete");
        assertThat(DefinitionChanges.between(published, draft()))
                .extracting(DefinitionChanges.Change::text)
                .contains(
                        "Source sales: every 90 minutes → on Mon, Thu at 05:30 (Europe/Berlin)",
                        "Source sales: cursor \"id\" → \"updated_at\"",
                        "Source share: /srv/in");
        Fx.run(() -> {
            while (editor.draft.undoable().isPresent()) {
                editor.draft.undo();
            }
        });
        assertThat(draft()).isEqualTo(published);
        console.sees("sales, every 90 minutes");
    }

    @Test
    void anSftpConnectorIsMadeInPlaceWithAKeyFromAFileAndAConfirmedHostKey(@TempDir Path folder) throws IOException {
        String key = "-----BEGIN-----\nsecond line\n-----END-----\n";
        fixture.answer(
                ConnectorApi.TEST,
                trial -> new ConnectorApi.Findings(List.of(
                        trial.definition().has("hostKey")
                                ? Finding.good("It lets acme in.")
                                : new Finding(
                                        Finding.Level.FAULT,
                                        "The server's key is not confirmed.",
                                        new Finding.Offer("hostKey", HOST_KEY)))));
        fixture.answer(ConnectorApi.CREATE, sent -> {
            connectors.put(sent.name(), ConnectorType.SFTP);
            return new ConnectorApi.ConnectorInfo(sent.name(), ConnectorType.SFTP, Json.object(), List.of(), List.of());
        });
        console.click("Add a source");
        console.click("New connector…");
        console.type("Name", "partner");
        console.choose("Kind", "SFTP server");
        console.type("Host", "sftp.example.com");
        console.type("User", "acme");
        console.choosers().answerWith(Files.writeString(folder.resolve("id.pub"), "ssh-ed25519 AAAA\n"));
        console.click("Choose a file…");
        console.sees("id.pub holds no private key.");
        console.choosers().answerWith(Files.writeString(folder.resolve("id"), key));
        console.click("Choose a file…");
        console.seesNo("holds no private key");
        console.click("Test connection");
        console.sees(HOST_KEY);
        console.snapshot("connector-host-key");
        console.click("Confirm");
        console.sees("It lets acme in.");
        assertThat(console.text()).doesNotContain("second line");
        console.click("Save connector");

        console.sees("It starts fetching when you publish", "Fill this in.");
        JsonNode saved = fixture.sent(ConnectorApi.Definition.class).getFirst().definition();
        assertThat(saved.path("privateKey").asText()).isEqualTo(key);
        assertThat(saved.path("hostKey").asText()).isEqualTo(HOST_KEY);
        console.click("Rename the source");
        console.type("Name", "share");
        console.click("Rename");
        console.sees("Another source is called share.");
        console.type("Name", "nightly");
        console.click("Rename");
        console.seesNo("Another source");
        console.eventually(() ->
                assertThat(draft().at("/sources/nightly/connector").asText()).isEqualTo("partner"));
    }

    @Test
    void anAdminIsToldThatAFolderIsTheOwnersAlsoAfterAReload() {
        Fx.run(() -> fixture.workspace()
                .rights()
                .set(new SessionApi.Identity("admin", false, Map.of("acme", Role.ADMIN), null)));
        console.click("Node share");
        console.sees("Only the owner of this Sluice");
        console.snapshot("source-not-owner");
        assertThat(console.text()).doesNotContain("Take a sample");

        Fx.run(() -> editor.open(ORDERS));
        console.eventually(() -> assertThat(Fx.get(() -> editor.draft.live())).isPresent());
        console.sees("Only the owner of this Sluice");
    }

    private JsonNode draft() {
        return Fx.get(() -> editor.draft.now().definition());
    }

    private static Item column(String name, String type) {
        return new Item(name, name, ItemKind.COLUMN, null, null, type);
    }
}
