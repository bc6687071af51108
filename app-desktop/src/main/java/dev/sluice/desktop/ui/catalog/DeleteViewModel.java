package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DeletionApi.Impact;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/**
 * Counts what deleting a pipeline, a project or an organisation would lose, and deletes it. The user must accept each
 * kind of lost record separately, and the runtime refuses if there is more to lose by then than was shown.
 */
final class DeleteViewModel {
    final String noun;
    final Loader<Impact> impact;
    final Submission submission;
    final BooleanProperty canDelete = new SimpleBooleanProperty();

    private final Workspace workspace;
    private final String path;
    private final Function<List<Loss>, Callable<Impact>> deletion;
    private final Set<Loss> accepted = new HashSet<>();

    DeleteViewModel(Workspace workspace, CatalogScope scope) {
        this.workspace = workspace;
        path = scope.path();
        submission = new Submission(workspace);
        impact = workspace.loader();
        switch (scope) {
            case CatalogScope.Pipeline(PipelineRef pipeline) -> {
                noun = "pipeline";
                impact.load(workspace.request(DeletionApi.PIPELINE_IMPACT, new CatalogApi.OfPipeline(pipeline)));
                deletion = lost -> workspace.request(
                        DeletionApi.DELETE_PIPELINE, new DeletionApi.PipelineDeletion(pipeline, lost));
            }
            case CatalogScope.Project(ProjectRef project) -> {
                noun = "project";
                impact.load(workspace.request(DeletionApi.PROJECT_IMPACT, new CatalogApi.OfProject(project)));
                deletion = lost ->
                        workspace.request(DeletionApi.DELETE_PROJECT, new DeletionApi.ProjectDeletion(project, lost));
            }
            case CatalogScope.Organisation(String code) -> {
                noun = "organisation";
                impact.load(workspace.request(DeletionApi.ORGANISATION_IMPACT, new CatalogApi.OfOrganisation(code)));
                deletion = lost -> workspace.request(
                        DeletionApi.DELETE_ORGANISATION, new DeletionApi.OrganisationDeletion(code, lost));
            }
            case CatalogScope.All _ -> throw new IllegalArgumentException("Only one thing can be deleted at a time.");
        }
        impact.phase().subscribe(_ -> {
            accepted.clear();
            update();
        });
        submission.busy.subscribe(_ -> update());
    }

    void accept(Loss loss, boolean agreed) {
        if (agreed) {
            accepted.add(loss);
        } else {
            accepted.remove(loss);
        }
        update();
    }

    void delete(Runnable onDeleted) {
        impact.value()
                .ifPresent(shown -> submission.send(
                        deletion.apply(shown.lost()),
                        _ -> {
                            workspace.notices().success(path + " is deleted.");
                            onDeleted.run();
                        },
                        this::refused));
    }

    private void update() {
        Predicate<Loss> isAccepted = loss -> !loss.kind().holdsRecords() || accepted.contains(loss);
        canDelete.set(!submission.busy.get()
                && impact.value()
                        .filter(now -> now.lost().stream().allMatch(isAccepted))
                        .isPresent());
    }

    private void refused(TaskError why) {
        if (why.is(ErrorCode.CONFLICT)) {
            String text =
                    "Nothing was deleted, because there is more to lose by now. Here are the new counts. If records keep arriving, deactivate the pipeline first.";
            submission.message.set(new Message(Tone.WARNING, text));
            impact.retry();
        } else {
            submission.refuse(why.message());
        }
    }
}
