package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.Comparator;
import java.util.List;

/** The latest records in each of a pipeline's targets. */
final class ResultsViewModel {

    /** The targets that hold records come first. */
    final Loader<List<TargetResults>> targets;

    ResultsViewModel(Workspace workspace, PipelineRef pipeline) {
        targets = workspace.loader();
        targets.load(
                () -> workspace.api().call(ResultApi.LATEST, new ResultApi.Latest(pipeline, null)).targets().stream()
                        .sorted(Comparator.comparing(target -> target.records().isEmpty()))
                        .toList());
    }
}
