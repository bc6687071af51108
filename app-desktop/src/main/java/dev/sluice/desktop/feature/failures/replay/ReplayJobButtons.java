package dev.sluice.desktop.feature.failures.replay;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The buttons that suit a job's status. They are never rebuilt, so a refresh loses no click and no focus. */
final class ReplayJobButtons extends HBox {
    private final ReplayJobsViewModel model;
    private final Button pauseOrResume;
    private final Button cancel;
    private final Button save;
    private @Nullable Job job;

    /** {@code rate} gives the limit with which a job is resumed. */
    ReplayJobButtons(ReplayJobsViewModel model, Function<Job, @Nullable Integer> rate) {
        super(6);
        this.model = model;
        setAlignment(Pos.CENTER_RIGHT);
        setMinWidth(USE_PREF_SIZE);
        pauseOrResume = button("", shown -> {
            if (shown.status() == JobStatus.PAUSED) {
                model.resume(shown, rate.apply(shown));
            } else if (shown.status() != JobStatus.PAUSING) {
                model.pause(shown);
            }
        });
        cancel = button("Cancel the replay", model::cancel);
        save = button("", model::saveRepair);
    }

    void show(Job now) {
        job = now;
        pauseOrResume.setText(
                switch (now.status()) {
                    case PAUSED -> "Resume";
                    case PAUSING -> "Pausing…";
                    default -> "Pause";
                });
        pauseOrResume.getStyleClass().remove(Styles.ACCENT);
        if (now.status() == JobStatus.PAUSED) {
            pauseOrResume.getStyleClass().add(Styles.ACCENT);
        }
        boolean alive = !now.status().hasEnded() && now.status() != JobStatus.CANCELLING;
        Layouts.show(pauseOrResume, alive);
        Layouts.show(cancel, alive);
        save.setText(model.needsApproval(now) ? "Save the repair as a draft" : "Save the repair to the pipeline");
        Layouts.show(save, model.canSaveRepair(now));
    }

    private Button button(String text, Consumer<Job> action) {
        Button button = Buttons.small(text, () -> Optional.ofNullable(job).ifPresent(action));
        getChildren().add(button);
        return button;
    }
}
