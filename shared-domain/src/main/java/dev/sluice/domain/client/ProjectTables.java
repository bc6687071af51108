package dev.sluice.domain.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.TableUse;
import dev.sluice.domain.model.reference.ReferenceTable;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Gives pipelines their project's current reference tables, for a preview. It fetches each version once. Thread-safe. */
public final class ProjectTables {
    private final AdminApi api;
    private final Map<TableApi.OfTable, Fetched> fetched = new ConcurrentHashMap<>();

    private record Fetched(Instant savedAt, ReferenceTable table) {}

    public ProjectTables(AdminApi api) {
        this.api = api;
    }

    /** Blocks, unless the pipeline looks nothing up. A table that the project lacks is left out. */
    public Pipeline addTo(Pipeline pipeline, ProjectRef project) {
        Set<String> used = TableUse.names(pipeline);
        if (used.isEmpty()) {
            return pipeline;
        }
        return pipeline.withTables(api.call(TableApi.LIST, new CatalogApi.OfProject(project)).tables().stream()
                .filter(table -> used.contains(table.name()))
                .collect(Collectors.toMap(TableApi.Table::name, table -> fetch(project, table))));
    }

    private ReferenceTable fetch(ProjectRef project, TableApi.Table table) {
        var id = new TableApi.OfTable(project, table.name());
        Fetched known = fetched.get(id);
        if (known == null || !known.savedAt().equals(table.savedAt())) {
            JsonNode content = api.call(TableApi.SHOW, new TableApi.OfVersion(project, table.name(), table.version()))
                    .content();
            known = new Fetched(table.savedAt(), ReferenceTable.parse(content));
            fetched.put(id, known);
        }
        return known.table();
    }
}
