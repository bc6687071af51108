package dev.sluice.desktop.feature.pipelines.create;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Metadata;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineTemplateTest {
    @ParameterizedTest
    @EnumSource
    void deliversARecordAsItStands(PipelineTemplate template) {
        Pipeline pipeline = Pipeline.parse(template.definition("orders", "Orders"), Map.of());
        ObjectNode record = Json.object().put("id", "A1").put("amount", "1200.50");
        Metadata metadata = Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m", Instant.EPOCH);

        assertThat(Verdict.of(Engine.run(pipeline, EngineInput.of(record, metadata, Map.of()))))
                .isEqualTo(Verdict.DELIVERED);
    }
}
