package dev.sluice.runtime.source.pull;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.source.SourceApi.LastPull;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PullStateTest {
    private static final Instant START = Instant.parse("2026-03-02T05:00:00Z");
    private static final Instant END = START.plusSeconds(10);
    private static final LiveSource DAILY = source("\"path\": \"/in\", \"schedule\": \"0 5 * * *\"");

    @Test
    void aNewOrChangedSourcePullsAtOnceAndANewScheduleCountsFromTheLastPull() {
        assertThat(PullState.first(DAILY).due(DAILY, END)).isEqualTo(END);
        PullState pulled = pulled(START, 0, null);
        assertThat(pulled.due(DAILY, END)).isEqualTo("2026-03-03T05:00:00Z");
        assertThat(pulled.due(source("\"path\": \"/in\", \"every\": \"2h\""), END))
                .isEqualTo("2026-03-02T07:00:00Z");
        assertThat(pulled.due(source("\"path\": \"/other\", \"every\": \"2h\""), END))
                .isEqualTo(END);
        assertThat(pulled(START, 0, END.plusSeconds(8)).due(DAILY, END)).isEqualTo(END.plusSeconds(8));
    }

    @Test
    void aWeekOfDowntimeMakesOnePull() {
        Instant back = Instant.parse("2026-03-09T12:00:00Z");
        assertThat(pulled(START, 0, null).due(DAILY, back)).isBefore(back);
        assertThat(pulled(back, 0, null).due(DAILY, back)).isEqualTo("2026-03-10T05:00:00Z");
    }

    @Test
    void failuresBackOffAndAFrequentSourceIsStillTriedEachMinute() {
        LiveSource frequent = source("\"path\": \"/in\", \"every\": \"1s\"");
        assertThat(IntStream.of(1, 2, 7, 100).mapToObj(failures -> secondsToRetry(DAILY, failures)))
                .containsExactly(2L, 4L, 128L, 900L);
        assertThat(IntStream.of(1, 2, 7, 100).mapToObj(failures -> secondsToRetry(frequent, failures)))
                .containsExactly(2L, 4L, 60L, 60L);
    }

    private static long secondsToRetry(LiveSource source, int failures) {
        return Duration.between(END, pulled(START, failures, null).due(source, END))
                .toSeconds();
    }

    private static PullState pulled(Instant start, int failures, Instant comeBackAt) {
        var last = new LastPull(start, start.plusSeconds(10), 0, failures == 0 ? null : "Away.", comeBackAt);
        var failing = failures == 0 ? null : new PullState.Failing(start, failures);
        return new PullState(
                "l/in",
                "l",
                "in",
                "k",
                1,
                DAILY.selection(),
                1,
                false,
                null,
                null,
                null,
                null,
                last,
                failing,
                null,
                false,
                start);
    }

    private static LiveSource source(String settings) {
        JsonNode definition = Json.read("{\"connector\": \"local-folder\", " + settings + "}", JsonNode.class);
        return new LiveSource(
                new LivePipeline(
                        new PipelineIds("o", "p", "l"), PipelineRef.parse("acme/markets/prices"), 1, null, "default"),
                "in",
                Spec.read(definition, "in", spec -> PipelineSource.parse(spec, ConnectorType.withBuiltIn(Map.of())))
                        .orElseThrow());
    }
}
