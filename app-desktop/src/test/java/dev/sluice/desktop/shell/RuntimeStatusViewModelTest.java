package dev.sluice.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.shell.RuntimeStatusViewModel.Indicator;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.client.UnreachableException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RuntimeStatusViewModelTest {
    @AutoClose
    private final ViewModelFixture fixture = new ViewModelFixture();

    @Test
    void aLostRuntimeGetsABannerWhoseButtonReconnectsAndRefreshesTheScreen() {
        fixture.answer(RuntimeApi.STATUS, _ -> {
            throw new UnreachableException("Nothing answers.");
        });
        var reconnects = new AtomicInteger();
        var model = new RuntimeStatusViewModel(fixture.workspace(), null, null, reconnects::incrementAndGet);
        fixture.runUntil(() -> model.banner.getValue() != null);
        assertThat(model.banner.getValue().text()).isEqualTo("Reconnecting by itself. Nothing answers.");
        assertThat(model.indicators.getValue()).extracting(Indicator::text).containsExactly("Not connected");

        fixture.answer(
                RuntimeApi.STATUS,
                _ -> new RuntimeApi.Status(true, "https://localhost:5000", 1L, List.of(), List.of()));
        model.banner.getValue().action().run();
        fixture.runUntil(() -> model.banner.getValue() == null);

        assertThat(model.indicators.getValue())
                .extracting(Indicator::text)
                .containsExactly("Connected to localhost:5000 over TLS");
        assertThat(reconnects).hasValue(1);
    }
}
