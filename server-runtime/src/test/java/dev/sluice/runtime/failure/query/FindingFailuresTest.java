package dev.sluice.runtime.failure.query;

import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingFailuresTest {
    private static final String LONG_NUMBER = "12345678901234567890.000000000000000000001";
    private static TestRuntime runtime;
    private static FailingProject prices;
    private static String odd;

    @BeforeAll
    static void failForThreeCauses() {
        runtime = SharedRuntime.get();
        prices = new FailingProject(runtime);
        prices.fail(records(300, "\"n/a\""));
        prices.fail(records(20, "\"tbd\""));
        prices.fail(records(5, "-1"));
        odd = prices.fail(List.of(
                        "{\"close\": 7, \"a.b\": {\"$ne\": \"Zürich (.*) \\\"x\\\"\"}, \"size\": " + LONG_NUMBER
                                + ", \"k=v\": true}",
                        "{\"close\": 8, \"bulk\": \"" + "x".repeat(40_000) + " needle in a large record\"}"))
                .getFirst();
    }

    @AfterAll
    static void close() {
        prices.close();
    }

    @Test
    void theTreeAddsCountsUpToTheOrganisation() {
        FailureApi.OrganisationNode organisation = runtime.api().call(FailureApi.TREE).organisations().stream()
                .filter(node -> node.name().equals(prices.project.organisation()))
                .findFirst()
                .orElseThrow();

        assertThat(organisation.counts()).isEqualTo(new Counts(327, 0, 0, 0));
        assertThat(organisation.projects().getFirst().counts()).isEqualTo(organisation.counts());
        assertThat(runtime.cli("failures", "counts").out()).containsPattern(prices.pipeline + " +327 ");
    }

    @Test
    void causesLeaveTheValuesOutAndCountThem() {
        List<Cause> causes = prices.causes(prices.open);

        assertThat(causes)
                .extracting(Cause::field, Cause::step, Cause::count)
                .containsExactly(
                        tuple("close", "schema", 320L), tuple("close", "schema", 5L), tuple("symbol", "schema", 2L));
        assertThat(causes.getFirst().title()).isEqualTo("close is not a decimal");
        assertThat(causes.getFirst().values())
                .containsExactly(new ValueCount("\"n/a\"", 300), new ValueCount("\"tbd\"", 20));
        assertThat(causes.getFirst().trend().stream().mapToLong(Long::longValue).sum())
                .isEqualTo(320);
        assertThat(causes.getFirst().firstSeen()).isBefore(causes.getFirst().lastSeen());
    }

    @Test
    void causesAndCountsAgreeWithTheListUnderEveryFilter() {
        List<Failure> all = prices.list(prices.open);
        Map<Selection, Integer> expected = Map.of(
                prices.open.withTime(all.get(99).timestamp(), null), 100,
                prices.open.withTime(null, all.get(99).timestamp()), 227,
                prices.open.withTime(Instant.now().minus(Duration.ofDays(400)), Instant.now()), 327,
                prices.open.withCause(all.getLast().cause()), 320,
                prices.open.withStep("schema"), 327,
                prices.open.withStep("notify"), 0,
                prices.open.withSearch("TBD"), 20,
                prices.open.withMessageId(odd), 1,
                prices.open.withIds(List.of()), 0,
                prices.all.withStatuses(FailureStatus.RESOLVED), 0);

        expected.forEach((selection, count) -> {
            assertThat(prices.list(selection)).as("%s", selection).hasSize(count);
            assertThat(runtime.api().call(FailureApi.CAUSES, selection).total())
                    .as("%s", selection)
                    .isEqualTo(count.longValue());
            assertThat(runtime.api()
                            .call(FailureApi.COUNT, new FailureApi.CountRequest(selection, null))
                            .count())
                    .as("%s", selection)
                    .isEqualTo(count.longValue());
        });
    }

    @Test
    void pagesMeetEachFailureOnceNewestFirst() {
        List<Failure> paged = new ArrayList<>();
        List<Long> examined = new ArrayList<>();
        String after = null;
        do {
            FailureApi.Page page = runtime.api().call(FailureApi.PAGE, new PageRequest(prices.open, after, 109));
            paged.addAll(page.failures());
            examined.add(page.progress().examined());
            after = page.progress().next();
        } while (after != null);

        assertThat(examined).containsExactly(109L, 218L, 327L);
        assertThat(paged).extracting(Failure::id).hasSize(327).doesNotHaveDuplicates();
        assertThat(paged).extracting(Failure::timestamp).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            zürich (.*) "x"                    | 1
            .*                                 | 1
            $ne                                | 1
            {"$ne": null}                      | 0
            not a decimal                      | 320
            needle in a large                  | 1
            $.symbol = S3                      | 3
            $.symbol == "S29"                  | 1
            $.close = -1.0                     | 5
            $.close = "-1"                     | 0
            $.close = n/a                      | 300
            $.close = 8                        | 1
            $['k=v'] = true                    | 1
            $['a.b'].$ne = Zürich (.*) "x"     | 1
            $.size = 12345678901234567890.000000000000000000001 | 1
            $.size = 12345678901234567890      | 0
            """)
    void aSearchTakesItsTextLiterally(String search, int found) {
        assertThat(prices.list(prices.open.withSearch(search))).hasSize(found);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$.[ = 1", "$.close..x = 1", "$.close != 1", "$.close >= 1"})
    void aComparisonThatIsNotWellFormedIsRefusedWithTheRightForm(String search) {
        assertThatThrownBy(() -> prices.list(prices.open.withSearch(search)))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("Write it like $.");
    }

    @Test
    void theDetailHoldsTheLogWithEveryDigit() {
        Failure failure = prices.list(prices.open.withSearch(odd)).getFirst();
        FailureApi.Detail detail = prices.detail(failure.id());

        assertThat(detail.log().originalInput().path("size").decimalValue()).isEqualTo(new BigDecimal(LONG_NUMBER));
        assertThat(detail.objectKey()).matches(prices.folder() + "/" + odd + "/EventWorkflow-schema-[0-9]{20}\\.json");
        assertThat(detail.history())
                .extracting(FailureApi.LogSummary::attempt, FailureApi.LogSummary::pipelineVersion)
                .containsExactly(tuple(1, 1));
        assertThat(runtime.cli("failures", "show", failure.id()).out())
                .contains(LONG_NUMBER, detail.log().error().description());
    }

    @Test
    void theCommandListsEachLogWithItsIdStatusAndKey() {
        List<JsonNode> lines =
                prices.cli("list", "--json", "--search", "tbd", "--limit", "7").jsonLines();

        assertThat(lines).hasSize(7).allSatisfy(line -> {
            assertThat(line.fieldNames())
                    .toIterable()
                    .containsExactly(
                            "timestamp",
                            "organisationId",
                            "projectId",
                            "pipelineId",
                            "messageId",
                            "originalInput",
                            "currentInput",
                            "error",
                            "context",
                            "id",
                            "status",
                            "objectKey");
            assertThat(line.path("status").asText()).isEqualTo("open");
        });
        assertThat(prices.cli("list", "--json").jsonLines()).hasSize(327);
        assertThat(prices.cli("list", "--limit", "2").out().lines()).hasSize(3);
        assertThat(prices.cli("list", "--status", "resolved").err()).contains("has no resolved failures");
    }

    @Test
    void wrongRequestsAreRefusedInWords() {
        assertThat(prices.cli("list", "--status", "closed").exitCode()).isEqualTo(2);
        assertThat(prices.cli("list", "--since", "yesterday").err()).contains("24h");
        assertThat(prices.cli("archive").err()).contains("--all");
        assertThat(runtime.cli("failures", "list", "--json", "--pipeline", prices.project + "/other")
                        .err())
                .contains("It has: prices");
        assertThatThrownBy(() -> runtime.api().call(FailureApi.PAGE, new PageRequest(prices.open, "7", null)))
                .hasMessageContaining("next of an earlier reply");
        assertThatThrownBy(() -> runtime.api().call(FailureApi.PAGE, new PageRequest(prices.open, null, 0)))
                .hasMessageContaining("from 1 to 1000");
        assertThatThrownBy(() -> prices.detail("nothing")).hasMessageContaining("There is no failure nothing");
    }

    @Test
    void anotherPipelineCannotReachTheseFailuresByTheirIds() {
        try (var other = new FailingProject(runtime)) {
            String id = prices.list(prices.open).getFirst().id();

            assertThat(other.list(other.open.withIds(List.of(id)))).isEmpty();
        }
    }
}
