package dev.sluice.runtime.target.http;

import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpReplayTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject prices = new FailingProject(runtime);

    @BeforeEach
    void sendRecordByRecord() {
        define("[]");
    }

    @AfterEach
    void close() {
        prices.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplayHasANewKeyOnlyIfItHasANewBody(boolean indexedByRelease3) {
        prices.sink.answer(400);
        String message = prices.fail(List.of("{\"close\": \"n/a\"}")).getFirst();
        if (indexedByRelease3) {
            removeOffersFromIndex(message);
        }

        prices.atRest(prices.start(prices.open, ZERO_FOR_NA, null));
        prices.atRest(prices.start(prices.open, null, null));
        define(ZERO_FOR_NA);
        prices.atRest(prices.start(prices.open, null, null));
        prices.atRest(prices.start(prices.open, ZERO_FOR_NA.replace("0", "1"), null));

        List<String> keys = prices.sink.requests().stream()
                .map(request -> request.headers().getFirst("Idempotency-Key"))
                .toList();
        String id = message + ".desk.1";
        assertThat(keys).hasSize(5).startsWith(id, keys.get(1), id, keys.get(1));
        assertThat(List.of(id, keys.get(1), keys.get(4))).doesNotHaveDuplicates();
    }

    @Test
    void aRecordThatAlwaysDrawsA500IsRefusedAndOneThatDrawsA409IsTriedAgain() {
        prices.sink.answer(request -> Answer.of(
                switch (request.body().path("symbol").asText()) {
                    case "S0" -> prices.sink.requests().isEmpty() ? 409 : 200;
                    case "S1", "S4" -> 500;
                    default -> 200;
                }));

        prices.send(FailingProject.records(5, "1"));

        prices.awaitOpen(2);
        assertThat(prices.sink.received())
                .extracting(sent -> sent.path("symbol").asText())
                .containsExactlyInAnyOrder("S0", "S2", "S3");
        assertThat(prices.list(prices.open))
                .allSatisfy(failure -> assertThat(prices.detail(failure.id()).toString())
                        .contains("TARGET_REFUSED", "took other records"));
    }

    @Test
    void theLastRowOfAFileFailsAloneThoughItIsABatchOfItsOwn() {
        runtime.apply(prices.project, """
                pipelines:
                  - pipelineCode: prices
                    startNodeId: notify
                    nodes: {notify: {type: end, target_id: desk}}
                    targets: {desk: {connector: desk}}
                """);
        prices.sink.answer(request -> Answer.of(request.body().toString().contains("BAD") ? 500 : 200));

        var receipt =
                new FileProject(runtime, prices.pipeline).load("symbol,close\n" + "A,1\n".repeat(1000) + "BAD,1\n");

        assertThat(FileProject.summary(receipt)).isEqualTo("partial 1001=1000+0+1");
    }

    private void removeOffersFromIndex(String message) {
        MongoCollection<Document> records =
                runtime.mongo().getDatabase("sluice").getCollection("failure_dossiers");
        Document stored = records.find(Filters.regex("json", message)).first();
        String old = stored.getString("json").replaceFirst(",\"firstOffers\":\\{[^}]*}", "");
        assertThat(records.updateOne(Filters.eq(stored.get("_id")), Updates.set("json", old))
                        .getModifiedCount())
                .isOne();
    }

    private void define(String prepare) {
        runtime.apply(prices.project, """
                pipelines:
                  - pipelineCode: prices
                    prepare: %s
                    startNodeId: notify
                    nodes: {notify: {type: end, target_id: desk}}
                    targets: {desk: {connector: desk, mode: record}}
                """.formatted(prepare));
    }
}
