package dev.sluice.desktop.boot;

import dev.sluice.desktop.shell.RuntimeLocation;
import dev.sluice.desktop.shell.SystemFileChoosers;
import dev.sluice.desktop.shell.local.LocalRuntime;
import dev.sluice.desktop.shell.profile.ProfileStore;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.application.Application;
import javafx.stage.Stage;

/** Opens the console, or brings forward the one that is open. */
public final class ConsoleApplication extends Application {
    private static final System.Logger LOG = System.getLogger(ConsoleApplication.class.getName());

    private final Map<String, String> environment = System.getenv();
    private final BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

    @Override
    public void start(Stage stage) throws IOException {
        List<String> arguments = getParameters().getRaw();
        Section wanted = arguments.stream()
                .flatMap(argument -> ConsoleMain.screen(argument).stream())
                .findFirst()
                .orElse(null);
        Home home = Home.of(environment);
        ConsoleLaunch launch = arguments.contains(ConsoleLaunch.ARGUMENT)
                ? Json.MAPPER.readValue(input.readLine(), ConsoleLaunch.class)
                : new ConsoleLaunch(List.of(), ConsoleLaunch.folderIn(home).toString(), false, false);
        String url = environment.getOrDefault("SLUICE_URL", "").strip();
        Path folder = folder(Path.of(launch.folder()), url);
        var lock = new SingleInstanceLock(folder, environment.getOrDefault("DISPLAY", ""));
        if (!lock.tryAcquire()) {
            lock.requestActivation(wanted);
            System.exit(ConsoleLaunch.ALREADY_OPEN);
        }
        LocalRuntime local = url.isEmpty() && !launch.taskCommand().isEmpty()
                ? new LocalRuntime(home, new ProcessCommandRunner(launch.taskCommand(), environment))
                : null;
        if (local != null && launch.starting()) {
            ProcessCommandRunner.listen(input, local.expectStart());
        }
        Supplier<RuntimeAddress> finder = () -> RuntimeAddress.find(environment);
        var profiles = new ProfileStore(Path.of(launch.folder()));
        var console = new Console(
                stage,
                url.isEmpty()
                        ? RuntimeLocation.home(finder, folder, local)
                        : RuntimeLocation.named(url, finder, folder),
                profiles,
                url.isEmpty() && !launch.local() ? profiles.chosen().orElse(null) : null,
                new SystemFileChoosers(stage));
        Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
            LOG.log(Level.ERROR, "The console failed", failure);
            console.shell().notices().failure("That did not work", TaskError.of(failure));
        });
        console.shell().show(wanted);
        lock.onActivationRequest(console.shell()::bringToFront);
    }

    /** Each runtime has its own folder, so that an unfinished upload never resumes into another. */
    private static Path folder(Path consoleFolder, String url) {
        return url.isEmpty()
                ? consoleFolder
                : consoleFolder.resolve(url.replaceFirst("/+$", "").replaceAll("[^A-Za-z0-9]+", "-"));
    }
}
