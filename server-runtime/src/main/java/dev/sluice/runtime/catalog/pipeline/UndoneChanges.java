package dev.sluice.runtime.catalog.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.VersionApi.Stamp;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.PipelineStore.Head;
import dev.sluice.runtime.catalog.pipeline.PipelineStore.Version;
import dev.sluice.runtime.catalog.tenant.Project;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the versions of a pipeline that no bundle made, and that a bundle would undo. Call it within a catalog write. */
public final class UndoneChanges {
    private UndoneChanges() {}

    /** One sentence for each such version after {@code basedOn}, or else after the last apply. It quotes no value. */
    public static List<String> find(
            PipelineStore store, Project project, String code, JsonNode proposed, @Nullable Integer basedOn) {
        Head head = store.head(project.id(), code).orElse(null);
        if (head == null) {
            return List.of();
        }
        // A version that this pipeline has never had is that of another pipeline with its code, and says nothing here.
        int base = basedOn != null && basedOn <= head.version() ? basedOn : store.lastApplied(head.id());
        JsonNode current = store.current(head).definition();
        List<String> undone = new ArrayList<>();
        for (Version version : store.notApplied(head.id(), base)) {
            Stamp stamp = version.stamp();
            JsonNode before = store.version(head.id(), stamp.version() - 1)
                    .map(Version::definition)
                    .orElseGet(Json::object);
            List<String> paths = DefinitionEdit.undonePaths(before, version.definition(), current, proposed);
            if (!paths.isEmpty()) {
                undone.add("%s version %d, by %s at %s%s, changed %s"
                        .formatted(
                                head.code(),
                                stamp.version(),
                                stamp.author(),
                                stamp.savedAt().truncatedTo(ChronoUnit.SECONDS),
                                stamp.note() == null ? "" : " (" + stamp.note() + ")",
                                String.join(", ", paths)));
            }
        }
        return undone;
    }
}
