package dev.sluice.runtime.failure.query;

import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SeveralProblemsTest {
    private static final String SCHEMA = "schema: {fields: [{name: close, type: decimal}, {name: day, type: date},"
            + " {name: pin, type: int, sensitive: %s}]}";

    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject prices = new FailingProject(runtime);

    @AfterEach
    void close() {
        prices.close();
    }

    @Test
    void aRecordHasOneFailureThatCountsUnderEachOfItsCauses() throws Exception {
        prices.define(SCHEMA.formatted(false));
        prices.fail(List.of("{\"close\": \"n/a\", \"day\": \"soon\"}", "{\"close\": \"n/a\"}"));
        prices.fail(List.of("{\"close\": \"n/a\", \"day\": \"soon\"}", "{\"day\": \"never\"}"));
        List<Failure> all = prices.list(prices.open);
        // Without an end, the bars of a trend move on with each full hour.
        Selection untilNow = prices.open.withTime(null, Instant.now());
        List<Cause> causes = prices.causes(untilNow);
        Selection ofDay = prices.open.withCause(causes.stream()
                .filter(cause -> cause.field().equals("day"))
                .findFirst()
                .orElseThrow()
                .id());

        assertThat(prices.logs()).hasSize(4);
        assertThat(causes)
                .extracting(Cause::field, Cause::count, cause -> cause.values().getFirst())
                .containsExactlyInAnyOrder(
                        tuple("close", 3L, new ValueCount("\"n/a\"", 3)),
                        tuple("day", 3L, new ValueCount("\"soon\"", 2)));
        Map.of(
                        prices.open,
                        4,
                        prices.open.withStep("schema"),
                        4,
                        prices.open.withTime(all.get(1).timestamp(), null),
                        2,
                        prices.open.withSearch("is not a date"),
                        3,
                        ofDay,
                        3,
                        ofDay.withSearch("soon"),
                        2)
                .forEach((selection, count) -> {
                    assertThat(prices.list(selection)).as("%s", selection).hasSize(count);
                    assertThat(runtime.api().call(FailureApi.CAUSES, selection).total())
                            .as("%s", selection)
                            .isEqualTo(count.longValue());
                });
        String both = "close is \"n/a\", which is not a decimal; day is \"soon\", which is not a date";
        JsonNode log = prices.cli("list", "--id", all.getLast().id(), "--json").json();
        assertThat(log.at("/context/problems").findValuesAsText("field")).containsExactly("close", "day");
        assertThat(runtime.cli("failures", "show", all.getLast().id()).out()).contains(both);
        assertThat(prices.cli("export", "--format", "csv").out()).contains(both.replace("\"", "\"\""));
        ReplayApi.Preview preview =
                runtime.api().call(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(prices.open, null, null, null));
        assertThat(preview.failed()).isEqualTo(4);
        assertThat(preview.causes()).extracting(ReplayApi.Remaining::count).containsExactly(3L, 3L);

        runtime.cli("failures", "reindex");
        assertThat(prices.counts()).isEqualTo(new Counts(4, 0, 0, 0));
        assertThat(prices.causes(untilNow)).isEqualTo(causes);

        prices.atRest(prices.start(prices.open, ZERO_FOR_NA, null));
        assertThat(prices.counts()).isEqualTo(new Counts(3, 0, 1, 0));
        assertThat(prices.causes(prices.open))
                .extracting(Cause::field, Cause::count)
                .containsExactly(tuple("day", 3L));
        assertThat(runtime.api().call(FailureApi.CAUSES, prices.open).total()).isEqualTo(3);
    }

    @Test
    void aSensitiveValueIsHiddenAmongTheOtherProblemsAlsoInLogsFromBeforeItWasSensitive() throws Exception {
        prices.define(SCHEMA.formatted(false));
        prices.fail(List.of("{\"close\": \"n/a\", \"pin\": \"older-secret\"}"));
        prices.define(SCHEMA.formatted(true));
        prices.fail(List.of("{\"close\": \"n/a\", \"pin\": \"newer-secret\"}"));

        List<Failure> all = prices.list(prices.open);

        assertThat(all)
                .extracting(Failure::message)
                .containsOnly("close is \"n/a\", which is not a decimal; pin is not a whole number");
        assertThat(Json.text(List.of(
                        all,
                        all.stream().map(failure -> prices.detail(failure.id())).toList(),
                        prices.causes(prices.open),
                        prices.cli("export").out(),
                        runtime.api()
                                .call(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(prices.open, null, null, null)))))
                .doesNotContain("-secret");
        assertThat(prices.list(prices.open.withSearch("-secret"))).isEmpty();
        assertThat(prices.logs().values()).noneMatch(log -> log.contains("newer-secret"));
    }
}
