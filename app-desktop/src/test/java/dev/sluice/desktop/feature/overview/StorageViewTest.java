package dev.sluice.desktop.feature.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.Fx;
import dev.sluice.domain.api.StorageApi.Part;
import java.util.List;
import org.junit.jupiter.api.Test;

class StorageViewTest {
    @Test
    void theTotalLeavesOutOthersServicesAndIsNotGivenWhileAPartIsUnknown() {
        Fx.start();
        var logs = new Part("logs", "Logs", false, 500L);

        assertThat(StorageView.totalText(List.of(logs, new Part("raw", "Raw files", true, null))))
                .isEqualTo("Sluice holds 500 B");
        assertThat(StorageView.totalText(List.of(logs, new Part("raw", "Raw files", false, null))))
                .isEmpty();
    }
}
