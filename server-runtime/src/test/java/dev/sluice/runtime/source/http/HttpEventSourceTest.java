package dev.sluice.runtime.source.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import dev.sluice.runtime.source.spi.SourceContract;
import dev.sluice.runtime.testkit.EventClient;
import java.util.List;
import java.util.UUID;

class HttpEventSourceTest extends SourceContract {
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
