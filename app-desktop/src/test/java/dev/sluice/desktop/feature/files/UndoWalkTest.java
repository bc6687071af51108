package dev.sluice.desktop.feature.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A wrong file is undone, and another is repeated and replaced, with the real targets checked after each step. */
@Tag("slow")
class UndoWalkTest {
    private static final String HEADER = "sku;name;price;supplier\n";
    private static final String WRONG = "Preisliste März (final) v2.csv";

    @TempDir
    Path localFiles;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef pipeline = project.pipeline("articles");
    private final HttpSink shop = new HttpSink();
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) {
        runtime.apply(project, """
                connectors:
                  webshop: {type: http, url: "%s"}
                pipelines:
                  - pipelineCode: articles
                    schema:
                      fields:
                        - {name: sku, type: string, required: true}
                        - {name: price, type: decimal}
                    startNodeId: both
                    nodes:
                      both:
                        type: transformation
                        transformation_fn: add_key
                        transformation_params: {key: currency, value: EUR}
                        next: [store, post]
                      store: {type: end, target_id: articles}
                      post: {type: end, target_id: shop}
                    targets:
                      articles: {connector: local-mongodb, collection: articles, keyFields: [sku]}
                      shop: {connector: webshop}
                """.formatted(shop.url()));
        console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder);
        console.shrink();
    }

    @AfterEach
    void close() {
        console.close();
        shop.close();
    }

    @Test
    void aWrongFileIsUndoneAndAnotherIsRepeatedAndReplaced() throws IOException {
        upload("february.csv", rows(1, 100, "10.25"));
        console.sees("100 read, 100 delivered");
        upload(WRONG, rows(51, 150, "999.99") + "A151;Schraube;n/a;Müller\n");
        console.sees("101 read, 100 delivered, 1 failed", "1 still open");
        console.find(Label.class, "articles, Replaced: 50");
        console.snapshot("receipt-targets");

        articles().updateOne(Filters.eq("sku", "A60"), Updates.set("name", "Renamed by hand"));
        undoTheWrongFile();
        repeatTheFirstFile();
        replaceTheFirstFile();
        holdADuplicate();
    }

    @Test
    void aReplacementThatMayHaveACorrectedRecordAsksWhichToLoad() throws IOException {
        var files = new FileProject(runtime, project.pipeline("prices"));
        files.define(FileProject.TYPED);
        Path dirty = Files.writeString(localFiles.resolve(WRONG), "n,close\n3,n/a\n3,3.5\n");
        Path clean = Files.writeString(localFiles.resolve("corrected.csv"), "n,close\n3,3.25\n3,3.5\n");
        Path repair = Files.writeString(localFiles.resolve("repair.json"), """
        [{"transformation_fn": "add_key", "transformation_params": {"key": "close", "value": "0"}}]""");
        String prices = files.pipeline().toString();
        String run = runtime.cli("ingest", dirty.toString(), "--pipeline", prices, "--wait", "--json")
                .json()
                .path("runId")
                .asText();
        runtime.cli("failures", "replay", "--pipeline", prices, "--all", "--repair", repair.toString(), "--wait");
        runtime.cli("ingest", clean.toString(), "--pipeline", prices, "--replaces", run, "--wait");

        console.go(Place.of(Section.FILES, files.pipeline()));
        console.sees("Other records: load both", "like corrected.csv line 2");
        console.snapshot("corrections");
        console.click("The same: use the file's rows…");
        console.click("Use the file's rows");

        console.sees("2 read, 2 delivered", "Succeeded");
        assertThat(files.rows().find().map(row -> row.get("close").toString()))
                .containsExactlyInAnyOrder("3.25", "3.5");
    }

    private void undoTheWrongFile() {
        console.click("Undo…");
        console.sees(
                "Removes 50 rows", "Gives 49 rows", "Keeps 1 row", "Archives 1 open failure", "cannot be taken back");
        console.eventually(() -> assertThat(console.row("10.25")).containsSubsequence("Restored", "999.99", "10.25"));
        console.snapshot("undo-preview");
        console.press(KeyCode.ENTER);
        console.seesNo("Undo the run");
        assertThat(articles().countDocuments()).isEqualTo(150);

        console.click("Undo…");
        console.sees("Removes 50 rows");
        console.click("Undo the run");
        console.sees("Undone", "50 removed, 49 restored, 1 kept");
        console.snapshot("undo-result");
        assertThat(prices()).isEqualTo(Map.of("10.25", 99L, "999.99", 1L));
        console.click("Show 1 kept row");
        console.sees("Renamed by hand", "Kept: changed since");
        console.snapshot("undo-kept");
        console.click("Close");
    }

    private void repeatTheFirstFile() {
        articles().deleteMany(new Document());
        console.click("100 read, 100 delivered");
        console.find(Label.class, "shop, Inserted: 100");
        console.click("Run again…");
        console.sees("Send every record to shop again");
        console.snapshot("run-again");
        console.click("Run again");
        console.sees("Skipped at shop: sent before.", "Succeeded", "Run again…");
        console.snapshot("run-again-result");
        assertThat(prices()).isEqualTo(Map.of("10.25", 100L));
        assertThat(shop.received()).hasSize(200);
    }

    private void replaceTheFirstFile() throws IOException {
        console.click("Replace with a corrected file…");
        console.choosers()
                .answerWith(
                        Files.writeString(localFiles.resolve("february corrected.csv"), HEADER + rows(1, 80, "11.75")));
        console.click("Choose the file…");
        console.sees("february corrected.csv", "100 records");
        console.snapshot("replace");
        console.click("Replace");
        console.sees("80 read, 80 delivered", "Replaced by a corrected file");
        console.eventually(() -> assertThat(prices()).isEqualTo(Map.of("11.75", 80L)));
        console.click("The earlier run");
        console.sees("A corrected file has taken this run's place.");
        console.snapshot("replaced");
    }

    private void holdADuplicate() {
        var files = new FileProject(runtime, pipeline);
        files.put(files.key("again", "csv"), HEADER + rows(1, 80, "11.75"));
        console.click("This was loaded before");
        console.sees("Skip it", "Show the earlier run");
        console.snapshot("duplicate");
        console.click("Skip it");
        console.sees("The file was skipped.");
        assertThat(files.settled(files.key("again", "csv")).delivered()).isZero();
        console.snapshot("duplicate-skipped");
    }

    private void upload(String name, String rows) throws IOException {
        console.go(Place.upload(pipeline, List.of(Files.writeString(localFiles.resolve(name), HEADER + rows))));
        console.click("Upload 1 file");
    }

    private static String rows(int first, int last, String price) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(n -> "A%d;Sechskantschraube M%d, verzinkt;%s;%s\n"
                        .formatted(n, n, price, price.startsWith("9") ? "" : "Müller & Söhne"))
                .collect(Collectors.joining());
    }

    private MongoCollection<Document> articles() {
        return runtime.data(project).getCollection("articles");
    }

    /** How many articles have each price. */
    private Map<String, Long> prices() {
        return articles().find().map(row -> row.get("price").toString()).into(new ArrayList<>()).stream()
                .collect(Collectors.groupingBy(price -> price, Collectors.counting()));
    }
}
