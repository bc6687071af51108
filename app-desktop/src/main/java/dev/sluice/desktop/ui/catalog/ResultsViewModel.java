package dev.sluice.desktop.ui.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The latest records in each of a pipeline's targets. */
final class ResultsViewModel {
    private static final int MOST_COLUMNS = 30;

    /** Sluice's own fields get no column. They show in the whole record beside the table. */
    private static final Set<String> OWN_FIELDS = Set.of("_id", "_arrived", "_meta");

    /** The targets that hold records come first. */
    final Loader<List<TargetResults>> targets;

    ResultsViewModel(Workspace workspace, PipelineRef pipeline) {
        targets = workspace.loader();
        targets.load(
                () -> workspace.api().call(ResultApi.LATEST, new ResultApi.Latest(pipeline, null)).targets().stream()
                        .sorted(Comparator.comparing(target -> target.records().isEmpty()))
                        .toList());
    }

    static List<String> columns(List<JsonNode> records) {
        return records.stream()
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .filter(name -> !OWN_FIELDS.contains(name))
                .distinct()
                .limit(MOST_COLUMNS)
                .toList();
    }
}
