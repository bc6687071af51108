package dev.sluice.desktop.ui.question;

import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.ProjectTables;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.spi.ColumnMismatch;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.upload.Transfer;
import java.util.List;
import java.util.stream.Stream;

/** A pipeline's current version, with what its earlier runs settled. */
public record SavedPipeline(Pipeline pipeline, ReadHistory history) {
    /** Blocks while it asks the runtime. */
    public static SavedPipeline load(AdminApi api, PipelineRef pipeline) {
        var request = new CatalogApi.OfPipeline(pipeline);
        PipelineDetail saved = api.call(CatalogApi.PIPELINE, request);
        return new SavedPipeline(
                new ProjectTables(api)
                        .addTo(Pipeline.parse(saved.definition(), saved.connectors()), pipeline.project()),
                api.call(AnswerApi.HISTORY, request));
    }

    /**
     * The plan that the run of this upload will have with these answers. In an archive, an answer such as an encoding must
     * not override what another member plainly shows, so only answers about columns are given as options.
     */
    public ReadPlan readPlan(Transfer upload, FileOptions answers) {
        boolean archive = FileNames.ARCHIVES.contains(FileNames.extension(upload.path()));
        FileOptions given = answers.filtered(name -> !archive || QuestionViewModel.MAPPING_OPTIONS.contains(name));
        var remembered =
                new ReadHistory(answers.withDefaults(history.answers()), history.accepted(), history.lastFile());
        return pipeline.readPlan().with(remembered).with(given.withDefaults(upload.options()));
    }

    /** As if this mismatch had been accepted earlier. Unlike the option {@code acceptColumns}, that lets no other pass. */
    public SavedPipeline accepting(ColumnMismatch mismatch) {
        List<ColumnMismatch> accepted =
                Stream.concat(history.accepted().stream(), Stream.of(mismatch)).toList();
        return new SavedPipeline(pipeline, new ReadHistory(history.answers(), accepted, history.lastFile()));
    }

    public FieldRoles roles() {
        return FieldRoles.of(pipeline);
    }
}
