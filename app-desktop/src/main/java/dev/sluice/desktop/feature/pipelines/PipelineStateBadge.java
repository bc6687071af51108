package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import org.kordamp.ikonli.feather.Feather;

/** Whether a pipeline is taking and delivering records, as a badge. */
final class PipelineStateBadge {
    private PipelineStateBadge() {}

    static Badge badge(PipelineSummary pipeline) {
        if (!pipeline.active()) {
            return new Badge(Tone.NEUTRAL, Feather.POWER, "Inactive");
        }
        return pipeline.paused()
                ? new Badge(Tone.WARNING, Feather.PAUSE_CIRCLE, "Paused")
                : new Badge(Tone.SUCCESS, "Active");
    }
}
