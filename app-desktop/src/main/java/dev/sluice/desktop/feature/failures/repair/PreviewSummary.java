package dev.sluice.desktop.feature.failures.repair;

import dev.sluice.desktop.feature.failures.common.CountTile;
import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.ReplayApi.Preview;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** How many records would pass and how many would not, with the preview's progress while it runs. */
final class PreviewSummary extends VBox {
    private final ReplayViewModel model;
    private final CountTile passed = new CountTile(Tone.SUCCESS, "would pass");
    private final CountTile filtered = new CountTile(Tone.INFO, "would be filtered out");
    private final CountTile failed = new CountTile(Tone.DANGER, "would still fail");
    private final ProgressRow progress = new ProgressRow();
    private final Label remark = Labels.of("", "small-print");
    private final Callout trouble = new Callout();

    PreviewSummary(ReplayViewModel model) {
        super(6);
        this.model = model;
        var status = new StackPane(remark, progress);
        status.setAlignment(Pos.CENTER_LEFT);
        status.setMinHeight(26);
        setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(new HBox(28, passed, failed, filtered), status, trouble);
        model.onChange(this::show);
    }

    private void show() {
        PagedTask<Preview> walk = model.preview();
        Optional<Preview> soFar = walk.partialResult();
        soFar.ifPresentOrElse(
                preview -> {
                    passed.show(preview.passed());
                    filtered.show(preview.filtered());
                    failed.show(preview.failed());
                },
                () -> List.of(passed, filtered, failed).forEach(CountTile::clear));
        Layouts.show(filtered, soFar.filter(preview -> preview.filtered() > 0).isPresent());
        model.previewError()
                .ifPresentOrElse(
                        why -> trouble.show(
                                Tone.DANGER,
                                "The preview did not finish. " + why.message(),
                                Buttons.small("Try again", model::retry)),
                        trouble::hide);
        showProgress(walk, soFar.map(Preview::progress));
    }

    private void showProgress(PagedTask<Preview> walk, Optional<Progress> reached) {
        String share = reached.map(FailureLabels::examinedOfTotal).orElse("");
        double done = reached.map(FailureLabels::fraction).orElse(-1.0);
        progress.hide();
        remark.setText("");
        if (model.change() == null) {
            remark.setText("The preview waits for the form to be filled in.");
        } else if (walk.state() == PagedTask.State.DONE) {
            remark.setText("Tried with version " + walk.result().orElseThrow().pipelineVersion()
                    + " of the pipeline. Nothing was written or sent.");
        } else if (walk.state() == PagedTask.State.STOPPED) {
            progress.show("Stopped at " + share, done, "Continue", walk::resume);
        } else if (model.previewError().isEmpty()) {
            progress.show(
                    "Previewing… " + share, done, walk.state() == PagedTask.State.RUNNING ? "Stop" : "", walk::stop);
        }
    }
}
