package dev.sluice.desktop.feature.failures.replay;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.ReplayApi.Job;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A banner for the current replay: its progress, why it paused, and what to do next. */
public final class ReplayJobBanner extends HBox {
    private final FontIcon icon = new FontIcon();
    private final Label headline = Labels.of("", "strong");
    private final Label reason = Labels.paragraph("");
    private final ProgressBar bar = new ProgressBar();
    private final ReplayJobButtons buttons;
    private final Button dismiss;

    public ReplayJobBanner(ReplayJobsViewModel model, Runnable showDetails) {
        getStyleClass().add("job-banner");
        setMinHeight(USE_PREF_SIZE);
        setAccessibleText("The replay in hand");
        buttons = new ReplayJobButtons(model, Job::ratePerSecond);
        dismiss = Buttons.icon(
                Feather.X,
                "Dismiss the replay",
                () -> Optional.ofNullable(model.bannerJob.getValue()).ifPresent(model::dismiss));
        bar.setPrefWidth(200);
        bar.setAccessibleText("Progress of the replay");
        Button details = Buttons.small("Outcomes", showDetails);
        getChildren().addAll(icon, Layouts.lines(1, headline, reason), bar, buttons, details, dismiss);
        model.bannerJob.subscribe(this::show);
    }

    private void show(@Nullable Job job) {
        Layouts.show(this, job != null);
        if (job == null) {
            return;
        }
        ReplayJobLabels.tone(job).applyTo(this);
        icon.setIconCode(ReplayJobLabels.icon(job));
        headline.setText(ReplayJobLabels.headline(job));
        reason.setText(Objects.requireNonNullElse(job.reason(), ""));
        bar.setProgress(ReplayJobLabels.progress(job));
        buttons.show(job);
        Layouts.show(reason, job.reason() != null);
        Layouts.show(bar, job.status().isActive());
        Layouts.show(dismiss, job.status().hasEnded());
    }
}
