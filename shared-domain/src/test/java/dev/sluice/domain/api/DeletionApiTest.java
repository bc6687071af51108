package dev.sluice.domain.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import org.junit.jupiter.api.Test;

class DeletionApiTest {

    @Test
    void kindsOfLossKeepTheirNamesInJson() {
        String names = """
                ["openFailures","waitingEvents","unfinishedRuns","unfinishedReplays",\
                "projects","pipelines","versions","keys","connectors","tables"]""";

        assertThat(Json.text(DeletionApi.Kind.values())).isEqualTo(names);
        assertThat(Json.read(names, DeletionApi.Kind[].class)).containsExactly(DeletionApi.Kind.values());
    }
}
