package dev.sluice.desktop.boot;

import dev.sluice.desktop.shell.SystemFileChoosers;
import dev.sluice.desktop.ui.work.Trouble;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.RuntimeAddress;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Map;
import javafx.application.Application;
import javafx.stage.Stage;

/** Opens the console on the runtime that the environment names. */
public final class ConsoleApplication extends Application {
    private static final System.Logger LOG = System.getLogger(ConsoleApplication.class.getName());

    @Override
    public void start(Stage stage) {
        Map<String, String> environment = System.getenv();
        var console = new Console(
                stage, () -> RuntimeAddress.find(environment), new SystemFileChoosers(stage), folder(environment));
        Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
            LOG.log(Level.ERROR, "The console failed", failure);
            console.shell().notices().failure("That did not work", Trouble.of(failure));
        });
        console.shell()
                .show(getParameters().getRaw().stream()
                        .flatMap(argument -> ConsoleMain.screen(argument).stream())
                        .findFirst()
                        .orElse(null));
    }

    /** One for each runtime, so that an unfinished upload never resumes into another. */
    private static Path folder(Map<String, String> environment) {
        Path own = Home.of(environment).root().resolve("console");
        String url = environment.getOrDefault("SLUICE_URL", "").strip();
        return url.isEmpty() ? own : own.resolve(url.replaceFirst("/+$", "").replaceAll("[^A-Za-z0-9]+", "-"));
    }
}
