package dev.sluice.runtime.catalog.pipeline;

import dev.sluice.domain.model.pipeline.SensitiveFields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What must be hidden in the things that each version of a pipeline stored: every field that was sensitive in that version
 * or in a later one. So removing a mask, or its field, shows nothing that was hidden.
 *
 * @param byVersion the first is for version 1
 */
public record SensitiveHistory(List<SensitiveFields> byVersion) {
    public static final SensitiveHistory NONE = new SensitiveHistory(List.of(SensitiveFields.NONE));

    /** {@code versions} has what each version holds sensitive, oldest first. */
    static SensitiveHistory of(List<SensitiveFields> versions) {
        List<SensitiveFields> newestFirst = new ArrayList<>();
        SensitiveFields since = versions.getLast();
        for (SensitiveFields version : versions.reversed()) {
            since = since.with(version.keys(), List.of());
            newestFirst.add(since);
        }
        return new SensitiveHistory(List.copyOf(newestFirst.reversed()));
    }

    /** {@code version} is null if it is not known. */
    public SensitiveFields since(@Nullable Integer version) {
        return version == null ? ever() : byVersion.get(Math.clamp(version, 1, byVersion.size()) - 1);
    }

    /** For what sums up the records of all versions. */
    public SensitiveFields ever() {
        return byVersion.getFirst();
    }
}
