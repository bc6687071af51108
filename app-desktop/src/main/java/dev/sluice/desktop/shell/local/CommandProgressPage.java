package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Logo;
import dev.sluice.desktop.ui.control.Tone;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows a command's steps as they come, and if it fails, why. */
final class CommandProgressPage extends VBox {
    private static final int STEPS_SHOWN = 6;

    private final String title;
    private final String failedTitle;
    private final Label headline = Labels.of("", "page-title");
    private final VBox steps = new VBox();
    private final Label detail = Labels.paragraph("", "small-print");
    private final ProgressBar bar = new ProgressBar();
    private final Callout reason = new Callout();
    private final Button retry;
    private final Node logs;
    private String failure = "";

    /** {@code alternative} is for a user who does not want to wait or try again. */
    CommandProgressPage(String title, String failedTitle, Path logFolder, Runnable onRetry, Button alternative) {
        this.title = title;
        this.failedTitle = failedTitle;
        retry = Buttons.primary("Retry", onRetry);
        logs = Layouts.row(
                Labels.of("The logs are in " + logFolder, "small-print"),
                Buttons.copy("Copy the reason and the logs' folder", () -> failure + "\n" + logFolder));
        steps.getStyleClass().add("steps");
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setAccessibleText(title);
        var card = Layouts.styled(new VBox(steps, bar, detail, reason, logs), "card", "padded", "command-progress");
        HBox actions = Layouts.row(retry, alternative);
        actions.setAlignment(Pos.CENTER);
        getStyleClass().add("page");
        getChildren().addAll(Logo.view(64), headline, card, actions);
    }

    void show(CommandProgress progress) {
        failure = Objects.requireNonNullElse(progress.failure(), "");
        boolean failed = !failure.isEmpty();
        headline.setText(failed ? failedTitle : title);
        List<String> all = progress.steps();
        steps.getChildren().clear();
        for (int at = Math.max(0, all.size() - STEPS_SHOWN); at < all.size(); at++) {
            Tone last = failed ? Tone.DANGER : Tone.INFO;
            steps.getChildren().add(step(all.get(at), at < all.size() - 1 ? Tone.SUCCESS : last));
        }
        bar.setProgress(progress.fraction().orElse(ProgressBar.INDETERMINATE_PROGRESS));
        detail.setText(progress.detail());
        Layouts.show(detail, !progress.detail().isEmpty());
        Layouts.show(bar, !failed);
        Layouts.show(logs, failed);
        Layouts.show(retry, failed);
        reason.showIfAny(Tone.DANGER, failure);
        if (failed) {
            retry.requestFocus();
        }
    }

    private static Node step(String text, Tone tone) {
        Label line = Labels.paragraph(text, "step");
        line.setGraphic(new FontIcon(tone == Tone.INFO ? Feather.ARROW_RIGHT_CIRCLE : tone.icon()));
        tone.applyTo(line);
        return line;
    }
}
