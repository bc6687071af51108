package dev.sluice.desktop.shell;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.shell.local.Lobby;
import dev.sluice.desktop.ui.Activity;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Trouble;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.RuntimeApi.Service;
import dev.sluice.domain.api.RuntimeApi.Status;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Watches the runtime. The status bar shows its services and any long work, and a banner shows when it is away. */
final class RuntimeBar {

    private static final Set<String> WELL = Set.of("running", "external");

    private final StatusBar bar;
    private final Callout banner;
    private final Loader<Status> status;
    private final @Nullable Lobby lobby;

    RuntimeBar(StatusBar bar, Callout banner, Workspace shell, @Nullable Lobby lobby, Runnable onReturn) {
        this.lobby = lobby;
        this.bar = bar;
        this.banner = banner;
        bar.setText("");
        bar.getLeftItems().setAll(light(Tone.NEUTRAL, "Connecting…"));
        status = shell.requests().loader();
        status.every(Duration.ofSeconds(2)).within(Duration.ofSeconds(20)).onValue(this::show);
        status.trouble().addListener((_, before, now) -> {
            if (now == null) {
                banner.hide();
                status.value().ifPresent(this::show);
                onReturn.run();
            } else if (before == null || !before.message().equals(now.message())) {
                showLost(now);
            }
        });
        if (lobby != null) {
            lobby.stopped().subscribe(this::reconsider);
            lobby.page().addListener((_, _, _) -> {
                status.refresh();
                reconsider();
            });
        }
        status.load(() -> shell.api().call(RuntimeApi.STATUS));
    }

    void follow(Activity activity, Runnable onClick) {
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
        String host = now.url() == null ? "" : URI.create(now.url()).getAuthority();
        List<Node> lights = new ArrayList<>(List.of(light(Tone.SUCCESS, "Connected to " + host)));
        now.services().forEach(service -> lights.add(light(service)));
        bar.getLeftItems().setAll(lights);
    }

    private void reconsider() {
        Trouble why = status.trouble().get();
        if (why != null
                && lobby != null
                && (lobby.isStarting() || lobby.stopped().get())) {
            showLost(why);
        }
    }

    private void showLost(Trouble why) {
        if (lobby != null && lobby.isStarting()) {
            bar.getLeftItems().setAll(light(Tone.NEUTRAL, "Not running yet"));
            banner.hide();
            return;
        }
        bar.getLeftItems().setAll(light(Tone.DANGER, "Not connected"));
        if (lobby != null && lobby.stopped().get()) {
            banner.show(
                    Tone.WARNING,
                    "Sluice has stopped on this computer. Its work resumes when it starts.",
                    Buttons.small("Start Sluice", lobby::start));
        } else {
            banner.show(
                    Tone.WARNING,
                    "Reconnecting by itself. " + why.message(),
                    Buttons.small("Try now", status::refresh));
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
