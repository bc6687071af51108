package dev.sluice.domain.engine;

import static dev.sluice.domain.engine.EngineFixtures.pipeline;
import static dev.sluice.domain.engine.EngineFixtures.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.DeliveryIdStability;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeliveryIdsTest {
    private static final Pipeline FIRST = pipeline("'start': " + step("trim", "{}", "['a']"));

    @Test
    void aNewStepOrANewTargetKeepsTheIds() {
        Pipeline longer = pipeline(
                "'start': " + step("trim", "{}", "['more', 'b']") + ", 'more': " + step("trim", "{}", "['a']"));

        assertThat(DeliveryIdStability.difference(FIRST, longer)).isEmpty();
    }

    @Test
    void aSecondPathToATargetCouldTakeTheIdOfTheFirst() {
        Pipeline forked = pipeline(
                "'start': " + step("trim", "{}", "['more', 'a']") + ", 'more': " + step("trim", "{}", "['a']"));

        assertThat(DeliveryIdStability.difference(FIRST, forked))
                .hasValueSatisfying(why -> assertThat(why).endsWith("the target a"));
        assertThat(DeliveryIdStability.difference(forked, forked)).isEmpty();
    }

    @Test
    void aRenamedTargetWouldGetEveryRecordAgain() throws Exception {
        String renamed = FIRST.definition()
                .toString()
                .replace("\"target_id\":\"a\"", "\"target_id\":\"c\"")
                .replace("\"targets\":{\"a\"", "\"targets\":{\"c\"");

        assertThat(DeliveryIdStability.difference(FIRST, Pipeline.parse(Json.parse(renamed), Map.of())))
                .contains("the target c had another id");
    }
}
