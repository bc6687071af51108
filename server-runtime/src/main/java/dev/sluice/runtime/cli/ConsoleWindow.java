package dev.sluice.runtime.cli;

import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Opens the console. It is a process of its own, so closing it stops no work and the runtime needs no JavaFX. */
final class ConsoleWindow {
    private static final String CLASS_PATH = "sluice.console.classpath";
    private static final String MAIN = "dev.sluice.desktop.boot.ConsoleMain";

    /** The exit statuses after a hang-up, Ctrl-C and SIGTERM. */
    private static final Set<Integer> DISMISSED = Set.of(129, 130, 143);

    private final Terminal terminal;
    private final Path log;

    ConsoleWindow(Terminal terminal) {
        this.terminal = terminal;
        this.log = terminal.home().logs().resolve("console.log");
    }

    /** Why the console cannot open here, if it cannot. */
    Optional<String> obstacle() {
        // JavaFX needs X11 on Linux, which a Wayland desktop also names in DISPLAY.
        if (!System.getProperty("os.name").startsWith("Mac")
                && terminal.environment().getOrDefault("DISPLAY", "").isBlank()) {
            return Optional.of("There is no display, so the console cannot open.");
        }
        return System.getProperty(CLASS_PATH) == null
                ? Optional.of("This installation has no console.")
                : Optional.empty();
    }

    /** For a runtime in another process. */
    int openAndWait(String... arguments) throws InterruptedException {
        if (launch(arguments).waitFor() != 0) {
            throw new CommandException(failure());
        }
        return Exit.DONE;
    }

    /** For the runtime in this process, which outlives the window. */
    void openBeside(Foreground runtime, String... arguments) {
        Process window = launch(arguments);
        runtime.onSignal(window::destroy);
        var _ = window.onExit().thenRun(() -> {
            if (!DISMISSED.contains(window.exitValue())) {
                terminal.say(
                        (window.exitValue() == 0 ? "The console is closed." : failure())
                                + " Sluice keeps running: `sluice` opens the console again, and Ctrl-C or `sluice stop` ends it.");
            }
        });
    }

    private Process launch(String... arguments) {
        PrivateFiles.folder(terminal.home().logs());
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-cp",
                        System.getProperty(CLASS_PATH),
                        MAIN)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.command().addAll(List.of(arguments));
        try {
            terminal.say("Opening the console.");
            return builder.start();
        } catch (IOException e) {
            throw new CommandException("The console could not be started: " + e.getMessage(), e);
        }
    }

    private String failure() {
        return "The console ended with an error, which is in " + log
                + ". On Linux it needs a display that it may use, and GTK 3 (Debian: libgtk-3-0).";
    }
}
