package dev.sluice.domain.source;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a pipeline fetches data from.
 *
 * @param connector the connector's name
 * @param type the connector's type when the pipeline was saved
 */
public record PipelineSource(String connector, ConnectorType type, Schedule schedule, Options options) {
    public static final String KEY = "sources";

    /** What the source takes, read and checked. */
    public sealed interface Options permits FileSelection, TableSelection {}

    /** How often a source on such a connector pulls if it names no schedule. */
    public static Duration usualInterval(ConnectorType type) {
        return type.can(Capability.GIVES_FILES) ? Duration.ofMinutes(1) : Duration.ofHours(1);
    }

    public static boolean canUse(ConnectorType type) {
        return !settings(type).isEmpty();
    }

    /** The settings of a source on such a connector, other than {@code connector} and those of its schedule. */
    public static List<Setting> settings(ConnectorType type) {
        if (type.can(Capability.GIVES_FILES)) {
            return FileSelection.SETTINGS;
        }
        return type.can(Capability.GIVES_TABLES) ? TableSelection.SETTINGS : List.of();
    }

    /** Returns empty, and notes an error in {@code spec}, if the source names no connector that it can use. */
    public static Optional<PipelineSource> parse(Spec spec, Map<String, ConnectorType> connectors) {
        List<String> usable = connectors.entrySet().stream()
                .filter(entry -> canUse(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        return spec.get("connector")
                .choice("connector to fetch from", usable)
                .map(connectors::get)
                .map(type -> read(spec, type));
    }

    private static PipelineSource read(Spec spec, ConnectorType type) {
        spec.object(Stream.of(
                        List.of("connector"),
                        settings(type).stream().map(Setting::name).toList(),
                        Schedule.KEYS)
                .flatMap(List::stream)
                .toList());
        Options options = type.can(Capability.GIVES_FILES) ? FileSelection.parse(spec) : TableSelection.parse(spec);
        return new PipelineSource(
                spec.get("connector").text(),
                type,
                Schedule.parse(spec).orElse(new Schedule.Every(usualInterval(type))),
                options);
    }
}
