package dev.sluice.runtime.target.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.ConnectionOptions;
import dev.sluice.domain.target.HttpKind.HttpConnector;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpWriterTest {
    private final HttpSink sink = new HttpSink();
    private final HttpDriver driver = new HttpDriver();

    @AfterEach
    void close() {
        driver.close();
        sink.close();
    }

    @Test
    void aBatchIsAnArrayOfEnvelopesWithEveryDigit() throws Exception {
        ObjectNode data = (ObjectNode) Json.parse("{\"n\":12345678901234567890.10,\"city\":\"東京\"}");

        assertThat(open(false).deliver(List.of(delivery(1, data)))).isEmpty();

        assertThat(sink.requests().getFirst().body())
                .hasToString(
                        "[{\"id\":\"m1.t.1\",\"messageId\":\"m1\",\"data\":{\"n\":12345678901234567890.10,\"city\":\"東京\"}}]");
        assertThat(sink.requests().getFirst().headers().getFirst("Authorization"))
                .isEqualTo("Bearer t0p-s3cret");
    }

    @Test
    void recordModeSendsBareRecordsWithTheirIds() throws Exception {
        open(true).deliver(numbered(2));

        assertThat(sink.requests())
                .extracting(request -> request.headers().getFirst("Idempotency-Key") + " " + request.body())
                .containsExactly("m0.t.1 {\"n\":0}", "m1.t.1 {\"n\":1}");
    }

    @Test
    void aRefusalFailsOnlyTheRecordsThatCausedIt() throws Exception {
        sink.answer(request -> request.body().findValuesAsText("n").stream().anyMatch(Set.of("7", "611")::contains)
                ? new Answer(422, Map.of(), "n is unlucky")
                : Answer.of(200));

        List<DeliveryFailure> failures = open(false).deliver(numbered(700));

        assertThat(failures).extracting(failure -> failure.delivery().id()).containsExactly("m7.t.1", "m611.t.1");
        assertThat(failures.getFirst().problem().type()).isEqualTo(Problem.Type.TARGET_REFUSED);
        assertThat(failures.getFirst().problem().message()).isEqualTo("alerts answered 422: n is unlucky");
        assertThat(sink.received()).hasSize(698).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 429, 500, 503})
    void anOutageFailsEveryRecordAfterOneRequestAndPassesOnTheWait(int status) throws Exception {
        sink.answer(_ -> new Answer(status, Map.of("Retry-After", "7"), ""));

        assertThat(open(true).deliver(numbered(5))).hasSize(5).allSatisfy(failure -> {
            assertThat(failure.problem().type()).isEqualTo(Problem.Type.TARGET_UNAVAILABLE);
            assertThat(failure.retryAfter()).hasSeconds(7);
        });
        assertThat(sink.requests()).hasSize(1);
    }

    @Test
    void aRecordThatCrashesTheEndpointDoesNotHoldUpThoseBehindIt() throws Exception {
        sink.answer(request -> Answer.of(request.body().path("n").asInt() == 1 ? 500 : 200));

        assertThat(open(true).deliver(numbered(4)))
                .extracting(failure -> failure.delivery().id())
                .containsExactly("m1.t.1");
    }

    @ParameterizedTest
    @CsvSource({"false, 500", "true, 500", "false, 404", "true, 404", "false, 409"})
    void badRecordsFailAloneWhereverTheyStand(boolean oneByOne, int status) throws Exception {
        IntPredicate bad = n -> n < 12 || n == 50 || n == 51 || n >= 98;
        sink.answer(request ->
                Answer.of(request.body().findValues("n").stream().anyMatch(n -> bad.test(n.asInt())) ? status : 200));

        List<DeliveryFailure> failures = open(oneByOne).deliver(numbered(100));

        assertThat(failures)
                .allMatch(DeliveryFailure::suspect)
                .extracting(failure -> failure.delivery().data().path("n").asInt())
                .isEqualTo(IntStream.range(0, 100).filter(bad).boxed().toList());
        assertThat(sink.received()).hasSize(84).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "false, 401, 1",
        "false, 403, 8",
        "false, 404, 8",
        "true, 404, 8",
        "false, 500, 8",
        "true, 500, 8",
        "true, 409, 8"
    })
    void anEndpointThatTakesNothingGetsFewRequests(boolean oneByOne, int status, int requests) throws Exception {
        sink.answer(status);

        assertThat(open(oneByOne).deliver(numbered(1200)))
                .hasSize(1200)
                .noneMatch(DeliveryFailure::suspect)
                .allMatch(failure -> failure.isOutage() == (status == 500 || status == 409));
        assertThat(sink.requests()).hasSize(requests);
    }

    @Test
    void anEndpointThatGoesDownWithinABatchIsAnOutage() throws Exception {
        sink.answer(request -> Answer.of(request.body().path("n").asInt() < 3 ? 200 : 500));

        assertThat(open(true).deliver(numbered(20)))
                .hasSize(17)
                .allMatch(failure -> failure.isOutage() && !failure.suspect());
    }

    @Test
    void oneErrorKeepsTheOrderOfABatch() throws Exception {
        sink.answer(_ -> Answer.of(sink.requests().isEmpty() ? 500 : 200));

        assertThat(open(false).deliver(numbered(10))).isEmpty();
        assertThat(sink.received())
                .extracting(sent -> sent.at("/data/n").asInt())
                .hasSize(10)
                .isSorted();
    }

    @Test
    void silenceIsAnOutage() throws Exception {
        var released = new Semaphore(0);
        sink.answer(_ -> {
            released.acquireUninterruptibly();
            return Answer.of(200);
        });
        try {
            var shortTimeout = new HttpConnector(
                    URI.create(sink.url()), Map.of(), new ConnectionOptions(Duration.ofMillis(200), List.of()));
            List<DeliveryFailure> failures =
                    new HttpWriter(driver.endpoint("alerts", shortTimeout), false, new Random(1)).deliver(numbered(1));

            assertThat(failures.getFirst().problem().type()).isEqualTo(Problem.Type.TARGET_UNAVAILABLE);
            assertThat(failures.getFirst().problem().message()).isEqualTo("alerts did not answer in time");
        } finally {
            released.release();
        }
    }

    @Test
    void aRedirectIsNotFollowedAndAnEchoedTokenIsHidden() throws Exception {
        sink.answer(request -> new Answer(
                307,
                Map.of("Location", sink.url()),
                "not with " + request.headers().getFirst("Authorization")));

        List<DeliveryFailure> failures = open(false).deliver(numbered(3));

        assertThat(sink.requests()).hasSize(1);
        assertThat(failures).hasSize(3);
        assertThat(failures.getFirst().problem().toString())
                .contains("answered 307: not with")
                .doesNotContain("s3cret");
    }

    @Test
    void retryAfterMayBeADate() {
        Instant now = Instant.parse("2026-03-15T09:00:00Z");

        assertThat(RetryAfter.parse("Sun, 15 Mar 2026 09:00:30 GMT", now)).hasSeconds(30);
        assertThat(RetryAfter.parse("Sun, 15 Mar 2026 08:00:00 GMT", now)).isZero();
        assertThat(RetryAfter.parse("soon", now)).isZero();
    }

    private TargetWriter open(boolean oneByOne) {
        return new HttpWriter(driver.endpoint("alerts", connector()), oneByOne, new Random(1));
    }

    private HttpConnector connector() {
        return new HttpConnector(
                URI.create(sink.url()), Map.of("Authorization", "Bearer t0p-s3cret"), ConnectionOptions.DEFAULT);
    }

    private static List<Delivery> numbered(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> delivery(n, Json.object().put("n", n)))
                .toList();
    }

    private static Delivery delivery(int n, ObjectNode data) {
        return new Delivery(
                new DeliveryId(MessageId.of("m" + n), "t", 1),
                Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m" + n, Instant.EPOCH),
                data);
    }
}
