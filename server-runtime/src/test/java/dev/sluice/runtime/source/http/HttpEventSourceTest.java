package dev.sluice.runtime.source.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.json.Json;
import dev.sluice.runtime.source.spi.SourceContract;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.PipelineOverview;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class HttpEventSourceTest extends SourceContract {
    @Test
    void aBadEventThatIsRepeatedInALaterBatchKeepsItsOneLog() {
        UUID requestId = UUID.randomUUID();
        List<Price> records = List.of(new Price(1, "n/a"));
        send(requestId, records);
        await().atMost(FileProject.TIMEOUT).until(() -> project.failures("open").size() == 1);
        String log = project.failures("open").getFirst().path("objectKey").asText();

        send(requestId, records);
        send(UUID.randomUUID(), List.of(new Price(2, "2.5")));
        var overview = new PipelineOverview(project.runtime(), project.pipeline());
        await().atMost(FileProject.TIMEOUT)
                .until(() -> !project.numbers().isEmpty()
                        && overview.figures().backlog().events() == 0);

        assertThat(log).endsWith(".json");
        assertThat(project.failures("open"))
                .map(open -> open.path("objectKey").asText())
                .containsExactly(log);
    }

    @Override
    protected void send(UUID requestId, List<Price> records) {
        String key = project.runtime().createKey(project.pipeline().project());
        try (var client = new EventClient(project.runtime(), key)) {
            List<String> events = records.stream().map(Json::text).toList();
            assertThat(client.sendBatch(project.code(), events, "Idempotency-Key", requestId.toString())
                            .status())
                    .isEqualTo(200);
        }
    }
}
