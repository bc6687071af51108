package dev.sluice.desktop.shell;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.StatusBarActivity;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.RuntimeApi.Service;
import dev.sluice.domain.api.RuntimeApi.Status;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Watches the runtime. The status bar shows its services and any long work, and a banner shows when it is away. */
final class RuntimeStatusBar {

    private static final Set<String> WELL = Set.of("running", "external");

    private final StatusBar bar;
    private final Callout banner;
    private final Loader<Status> status;
    private final Supplier<Optional<Absence>> absence;
    private final @Nullable String remote;

    /** A known reason for getting no answer. With no {@code explanation}, a page says it and there is no banner. */
    record Absence(String state, String explanation, Button remedy) {}

    RuntimeStatusBar(
            StatusBar bar, Callout banner, Workspace shell, Supplier<Optional<Absence>> absence, Runnable onReturn) {
        this.absence = absence;
        remote = shell.remote();
        this.bar = bar;
        this.banner = banner;
        bar.setText("");
        bar.getLeftItems().setAll(light(Tone.NEUTRAL, "Connecting…"));
        status = shell.requests().loader();
        status.every(Duration.ofSeconds(2)).withTimeout(Duration.ofSeconds(20)).onValue(this::show);
        status.error().addListener((_, before, now) -> {
            if (now == null) {
                banner.hide();
                status.value().ifPresent(this::show);
                onReturn.run();
            } else if (before == null || !before.message().equals(now.message())) {
                showLost(now);
            }
        });
        status.load(() -> shell.api().call(RuntimeApi.STATUS));
    }

    void follow(StatusBarActivity activity, Runnable onClick) {
        var progress = new ProgressBar();
        progress.progressProperty().bind(activity.progress());
        Label percent = Labels.of("");
        percent.textProperty().bind(activity.progress().map(done -> Formats.percent(done.doubleValue())));
        Button button = Buttons.plain("", onClick);
        button.getStyleClass().addAll(Styles.FLAT, "activity");
        button.textProperty().bind(activity.text());
        button.setGraphic(Layouts.row(progress, percent));
        button.setContentDisplay(ContentDisplay.RIGHT);
        Layouts.showWhen(button, activity.text().map(text -> !text.isEmpty()));
        bar.getRightItems().add(button);
    }

    private void show(Status now) {
        String url = remote == null ? now.url() : remote;
        String host = url == null ? "" : URI.create(url).getAuthority() + (url.startsWith("https:") ? " over TLS" : "");
        List<Node> lights = new ArrayList<>(List.of(light(Tone.SUCCESS, "Connected to " + host)));
        now.services().forEach(service -> lights.add(light(service)));
        bar.getLeftItems().setAll(lights);
    }

    /** For when the reason for an absence may have changed. */
    void reconsider() {
        TaskError why = status.error().get();
        if (why != null) {
            showLost(why);
        }
        status.refresh();
    }

    private void showLost(TaskError why) {
        Absence known = absence.get().orElse(null);
        if (known == null) {
            bar.getLeftItems().setAll(light(Tone.DANGER, "Not connected"));
            banner.show(
                    Tone.WARNING,
                    "Reconnecting by itself. " + why.message(),
                    Buttons.small("Try now", status::refresh));
            return;
        }
        bar.getLeftItems().setAll(light(Tone.NEUTRAL, known.state()));
        if (known.explanation().isEmpty()) {
            banner.hide();
        } else {
            banner.show(Tone.WARNING, known.explanation(), known.remedy());
        }
    }

    private static Node light(Service service) {
        String title = Formats.service(service.name());
        boolean well = WELL.contains(service.state());
        Label light = light(well ? Tone.SUCCESS : Tone.WARNING, well ? title : title + " " + service.state());
        light.setAccessibleText(title + " is " + service.state());
        return light;
    }

    private static Label light(Tone tone, String text) {
        Label light = Labels.of(text, "light");
        light.setGraphic(new FontIcon(tone.icon()));
        tone.applyTo(light);
        return light;
    }
}
