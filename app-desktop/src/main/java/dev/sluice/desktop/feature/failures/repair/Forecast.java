package dev.sluice.desktop.feature.failures.repair;

import dev.sluice.desktop.feature.failures.parts.Figure;
import dev.sluice.desktop.feature.failures.parts.ProgressLine;
import dev.sluice.desktop.feature.failures.parts.Wording;
import dev.sluice.desktop.feature.failures.scope.Walk;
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
final class Forecast extends VBox {
    private final ReplayViewModel model;
    private final Figure passed = new Figure(Tone.SUCCESS, "would pass");
    private final Figure filtered = new Figure(Tone.INFO, "would be filtered out");
    private final Figure failed = new Figure(Tone.DANGER, "would still fail");
    private final ProgressLine progress = new ProgressLine();
    private final Label remark = Labels.of("", "small-print");
    private final Callout trouble = new Callout();

    Forecast(ReplayViewModel model) {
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
        Walk<Preview> walk = model.preview();
        Optional<Preview> soFar = walk.soFar();
        soFar.ifPresentOrElse(
                preview -> {
                    passed.show(preview.passed());
                    filtered.show(preview.filtered());
                    failed.show(preview.failed());
                },
                () -> List.of(passed, filtered, failed).forEach(Figure::clear));
        Layouts.show(filtered, soFar.filter(preview -> preview.filtered() > 0).isPresent());
        model.trouble()
                .ifPresentOrElse(
                        why -> trouble.show(
                                Tone.DANGER,
                                "The preview did not finish. " + why.message(),
                                Buttons.small("Try again", model::retry)),
                        trouble::hide);
        showProgress(walk, soFar.map(Preview::progress));
    }

    private void showProgress(Walk<Preview> walk, Optional<Progress> reached) {
        String share = reached.map(Wording::share).orElse("");
        double done = reached.map(Wording::fraction).orElse(-1.0);
        progress.hide();
        remark.setText("");
        if (model.change() == null) {
            remark.setText("The preview waits for the form to be filled in.");
        } else if (walk.state() == Walk.State.DONE) {
            remark.setText("Tried with version " + walk.whole().orElseThrow().pipelineVersion()
                    + " of the pipeline. Nothing was written or sent.");
        } else if (walk.state() == Walk.State.STOPPED) {
            progress.show("Stopped at " + share, done, "Continue", walk::proceed);
        } else if (model.trouble().isEmpty()) {
            progress.show("Previewing… " + share, done, walk.state() == Walk.State.RUNNING ? "Stop" : "", walk::stop);
        }
    }
}
