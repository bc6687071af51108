package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.local.StartupViewModel;
import dev.sluice.desktop.shell.profile.AccountViewModel;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.RuntimeApi.Service;
import dev.sluice.domain.api.RuntimeApi.Status;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.SessionApi.Identity;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Polls the runtime for its services and for the user's roles, and explains why when it does not answer. */
final class RuntimeStatusViewModel {
    private static final Set<String> HEALTHY_STATES = Set.of("running", "external");

    final ObjectProperty<List<Indicator>> indicators =
            new SimpleObjectProperty<>(List.of(new Indicator(Tone.NEUTRAL, "Connecting…", null)));
    final ObjectProperty<@Nullable Message> banner = new SimpleObjectProperty<>();
    private final Workspace workspace;
    private final @Nullable StartupViewModel startup;
    private final @Nullable AccountViewModel account;
    private final Loader<Status> status;

    /** One item of the status bar. */
    record Indicator(Tone tone, String text, @Nullable String accessibleText) {}

    /** There is a {@code startup} if the console can start the runtime, and an {@code account} if it signs in to it. */
    RuntimeStatusViewModel(
            Workspace workspace,
            @Nullable StartupViewModel startup,
            @Nullable AccountViewModel account,
            Runnable onReconnect) {
        this.workspace = workspace;
        this.startup = startup;
        this.account = account;
        status =
                workspace.<Status>polling(2).withTimeout(Duration.ofSeconds(20)).onValue(this::showConnected);
        status.error().addListener((_, before, now) -> {
            if (now == null) {
                banner.set(null);
                status.value().ifPresent(this::showConnected);
                onReconnect.run();
            } else if (before == null || !before.message().equals(now.message())) {
                showDisconnected(now);
            }
        });
        status.load(workspace.request(RuntimeApi.STATUS));
        Loader<Identity> identity = workspace.<Identity>polling(5).onValue(this::updateRoles);
        if (workspace.remote() != null) {
            identity.load(workspace.request(SessionApi.ME));
        }
        if (startup != null) {
            startup.stopped.subscribe(_ -> recheck());
            startup.page.subscribe(_ -> recheck());
        }
        if (account != null) {
            account.signedIn.subscribe(_ -> {
                identity.refresh();
                recheck();
            });
        }
    }

    private void updateRoles(Identity identity) {
        workspace.rights().set(identity);
        if (account != null) {
            account.session.updateRoles(identity);
        }
    }

    /** For when the reason that the runtime does not answer may have changed. */
    private void recheck() {
        Optional.ofNullable(status.error().get()).ifPresent(this::showDisconnected);
        status.refresh();
    }

    private void showConnected(Status now) {
        String url = workspace.remote() == null ? now.url() : workspace.remote();
        String host = url == null ? "" : URI.create(url).getAuthority() + (url.startsWith("https:") ? " over TLS" : "");
        List<Indicator> all = new ArrayList<>(List.of(new Indicator(Tone.SUCCESS, "Connected to " + host, null)));
        now.services().forEach(service -> all.add(indicator(service)));
        indicators.set(all);
    }

    /** Where a page already says why the runtime does not answer, there is no banner. */
    private void showDisconnected(TaskError error) {
        if (account != null && !account.session.isSignedIn()) {
            String text = "Your sign-in has ended. Your edits and uploads wait for you.";
            show(
                    Tone.NEUTRAL,
                    "Signed out",
                    account.wasSignedInAtStart() ? warning(text, "Sign in…", account::signIn) : null);
        } else if (startup != null && (startup.isStarting() || startup.stopped.getValue())) {
            String text = "Sluice has stopped on this computer. Its work resumes when it starts.";
            show(
                    Tone.NEUTRAL,
                    "Not running",
                    startup.isStarting() ? null : warning(text, "Start Sluice", startup::start));
        } else {
            String text = "Reconnecting by itself. " + error.message();
            show(Tone.DANGER, "Not connected", warning(text, "Try now", status::refresh));
        }
    }

    private void show(Tone tone, String state, @Nullable Message message) {
        indicators.set(List.of(new Indicator(tone, state, null)));
        banner.set(message);
    }

    private static Message warning(String text, String verb, Runnable action) {
        return new Message(Tone.WARNING, text, verb, action);
    }

    private static Indicator indicator(Service service) {
        String title = Formats.service(service.name());
        String spoken = title + " is " + service.state();
        return HEALTHY_STATES.contains(service.state())
                ? new Indicator(Tone.SUCCESS, title, spoken)
                : new Indicator(Tone.WARNING, title + " " + service.state(), spoken);
    }
}
