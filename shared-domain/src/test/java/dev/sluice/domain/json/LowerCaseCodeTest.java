package dev.sluice.domain.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.AlertApi;
import org.junit.jupiter.api.Test;

class LowerCaseCodeTest {

    @Test
    void aConstantIsWrittenAndReadInLowerCase() {
        assertThat(Json.text(AlertApi.Kind.RUN_HELD)).isEqualTo("\"run_held\"");
        assertThat(Json.read("\"run_held\"", AlertApi.Kind.class)).isEqualTo(AlertApi.Kind.RUN_HELD);
    }
}
