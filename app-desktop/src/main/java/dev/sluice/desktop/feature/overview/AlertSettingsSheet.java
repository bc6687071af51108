package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** Sets a pipeline's alerts, which makes a new version of it. */
final class AlertSettingsSheet {
    private final Workspace workspace;
    private final PipelineRef pipeline;
    private final AsyncAction saving;
    private final Callout problem = new Callout();

    AlertSettingsSheet(Workspace workspace, PipelineRef pipeline) {
        this.workspace = workspace;
        this.pipeline = pipeline;
        saving = workspace.requests().action();
    }

    void open() {
        workspace
                .requests()
                .action()
                .run(
                        () -> workspace.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline)),
                        this::show,
                        trouble -> workspace.notices().failure("The pipeline's alerts could not be read", trouble));
    }

    private void show(PipelineDetail detail) {
        var form = new AlertSettingsForm(detail);
        form.onEdit(problem::hide);
        Button save = Buttons.primary("Save", () -> {});
        var sheet = new Sheet("Alerts of " + detail.summary().name(), new VBox(14, form, problem), save);
        save.disableProperty().bind(saving.busy());
        save.setOnAction(_ -> save(form, sheet));
        workspace.dialogs().open(sheet);
    }

    private void save(AlertSettingsForm form, Sheet sheet) {
        Optional<String> mistake = form.validationError();
        if (mistake.isPresent()) {
            problem.show(Tone.DANGER, mistake.get());
            return;
        }
        var version = new CatalogApi.NewVersion(pipeline, form.baseVersion(), form.definition(), "Change the alerts");
        saving.run(
                () -> workspace.api().call(CatalogApi.SAVE_PIPELINE, version),
                saved -> {
                    sheet.close();
                    workspace
                            .notices()
                            .success("The alerts are saved, in version "
                                    + saved.summary().version() + ".");
                },
                trouble -> problem.show(Tone.DANGER, trouble.message()));
    }
}
