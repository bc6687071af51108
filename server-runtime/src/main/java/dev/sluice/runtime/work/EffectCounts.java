package dev.sluice.runtime.work;

import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.api.TargetCounts.SkipReason;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How many deliveries had each effect at each target. The names of these components are a stored format. */
public record EffectCounts(List<Count> counts) {
    public static final EffectCounts NONE = new EffectCounts(List.of());

    public record Count(String target, Effect effect, long deliveries) {}

    public static EffectCounts sum(Stream<Count> parts) {
        Map<List<Object>, Count> sums = new LinkedHashMap<>();
        parts.forEach(part -> sums.merge(
                List.of(part.target, part.effect),
                part,
                (a, b) -> new Count(a.target, a.effect, a.deliveries + b.deliveries)));
        sums.values().removeIf(count -> count.deliveries == 0);
        return new EffectCounts(List.copyOf(sums.values()));
    }

    public EffectCounts plus(EffectCounts more) {
        return sum(Stream.concat(counts.stream(), more.counts.stream()));
    }

    /** By target id, as a receipt shows them. */
    public Map<String, TargetCounts> toApi() {
        Map<String, TargetCounts> targets = new TreeMap<>();
        counts.forEach(count -> targets.merge(count.target, toApi(count.effect, count.deliveries), TargetCounts::plus));
        return targets;
    }

    private static TargetCounts toApi(Effect effect, long deliveries) {
        return switch (effect) {
            case INSERTED -> new TargetCounts(deliveries, 0, 0, Map.of());
            case REPLACED -> new TargetCounts(0, deliveries, 0, Map.of());
            case ALREADY_THERE -> TargetCounts.skipped(SkipReason.ALREADY_THERE, deliveries);
            case NEWER_ROW -> TargetCounts.skipped(SkipReason.NEWER_ROW, deliveries);
            case CHANGED_SINCE -> TargetCounts.skipped(SkipReason.CHANGED_SINCE, deliveries);
            case SENT_BEFORE -> TargetCounts.skipped(SkipReason.SENT_BEFORE, deliveries);
        };
    }
}
