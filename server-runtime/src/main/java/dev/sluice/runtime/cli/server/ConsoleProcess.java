package dev.sluice.runtime.cli.server;

import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.ConsoleLaunch.TaskUpdate;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.ChildLog;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The console. It is a process of its own, so closing it stops no work and the runtime needs no JavaFX. */
final class ConsoleProcess implements ForegroundRuntime.Listener {
    private static final String CLASS_PATH = "sluice.console.classpath";
    private static final String OPTIONS = "sluice.console.options";
    private static final String MAIN = "dev.sluice.desktop.boot.ConsoleMain";

    /** The exit statuses after a hang-up, Ctrl-C and SIGTERM. */
    private static final Set<Integer> SIGNAL_STATUSES = Set.of(129, 130, 143);

    private final Terminal terminal;
    private final Path log;
    private final Process process;
    private final PrintWriter input;

    private ConsoleProcess(Terminal terminal, Path log, Process process) {
        this.terminal = terminal;
        this.log = log;
        this.process = process;
        // A PrintWriter ignores the errors of writing to a console that has been closed.
        input = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
    }

    /** Why the console cannot open here, if it cannot. */
    static Optional<String> unavailableReason(Terminal terminal) {
        // JavaFX needs X11 on Linux, which a Wayland desktop also names in DISPLAY.
        if (System.getProperty("os.name").startsWith("Linux")
                && terminal.environment().getOrDefault("DISPLAY", "").isBlank()) {
            return Optional.of("There is no display, so the console cannot open.");
        }
        return System.getProperty(CLASS_PATH) == null
                ? Optional.of("This installation has no console.")
                : Optional.empty();
    }

    /** Opens the console on the runtime that it used last. If {@code starting}, {@link #send} it the outcome. */
    static ConsoleProcess open(Terminal terminal, RuntimeOptions options, boolean starting) {
        return launch(terminal, options, starting, false);
    }

    /** Opens the console on the overview of the runtime that this process uses. */
    static ConsoleProcess openOnOverview(Terminal terminal, RuntimeOptions options) {
        return launch(terminal, options, false, true, "--screen=overview");
    }

    @Override
    public void onProgress(String line) {
        send(TaskUpdate.progress(line));
    }

    @Override
    public void onSignal() {
        process.destroy();
    }

    void send(TaskUpdate update) {
        input.println(Json.text(update));
    }

    /** Waits for the console to end. False if it ended because another console was open already. */
    boolean awaitClose() throws InterruptedException {
        int status = process.waitFor();
        if (status == ConsoleLaunch.ALREADY_OPEN) {
            terminal.say(describeExit(status));
        } else if (status != 0) {
            throw new CommandException(describeExit(status));
        }
        return status == 0;
    }

    /** When the console ends, tells the user that the runtime in this process keeps running. */
    void reportWhenClosed() {
        var _ = process.onExit().thenRun(() -> {
            boolean running = PidFile.read(terminal.home()).map(PidFile::url).isPresent();
            if (running && !SIGNAL_STATUSES.contains(process.exitValue())) {
                terminal.say(
                        describeExit(process.exitValue())
                                + " Sluice keeps running: `sluice` opens the console again, and Ctrl-C or `sluice stop` ends it.");
            }
        });
    }

    private static ConsoleProcess launch(
            Terminal terminal, RuntimeOptions options, boolean starting, boolean local, String... arguments) {
        try {
            Home home = writable(terminal.home());
            Path log = home.logs().resolve("console.log");
            List<String> command = new ArrayList<>(
                    List.of(java(), "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
            command.addAll(ConsoleLaunch.JVM_OPTIONS);
            System.getProperty(OPTIONS, "")
                    .lines()
                    .filter(line -> !line.isBlank())
                    .forEach(command::add);
            command.addAll(List.of("-cp", System.getProperty(CLASS_PATH), MAIN, ConsoleLaunch.ARGUMENT));
            command.addAll(List.of(arguments));
            terminal.say("Opening the console.");
            var window = new ConsoleProcess(
                    terminal,
                    log,
                    new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                            .start());
            new ChildLog(log).trimWhile(window.process);
            window.input.println(Json.text(new ConsoleLaunch(
                    taskCommand(options), ConsoleLaunch.folderIn(home).toString(), starting, local)));
            return window;
        } catch (IOException e) {
            throw new CommandException("The console could not be started: " + e.getMessage(), e);
        }
    }

    /** The home, or a temporary one if it is unusable, so that the console can still open and show why. */
    private static Home writable(Home home) throws IOException {
        try {
            HomeFormat.check(home);
            if (Files.isWritable(PrivateFiles.folder(home.logs()))) {
                return home;
            }
        } catch (SetupException e) {
            // Starting the runtime hits the same error, and reports it.
        }
        var temporary = new Home(Files.createTempDirectory("sluice-console-"), home.cache());
        PrivateFiles.folder(temporary.logs());
        return temporary;
    }

    /** The command for a task. It repeats this JVM's options, so that it starts an identical runtime. */
    private static List<String> taskCommand(RuntimeOptions options) {
        List<String> command = new ArrayList<>(List.of(java()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), ConsoleTaskMain.class.getName()));
        command.addAll(options.arguments());
        return command;
    }

    private static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    private String describeExit(int status) {
        return switch (status) {
            case 0 -> "The console is closed.";
            case ConsoleLaunch.ALREADY_OPEN -> "The console is already open.";
            default ->
                "The console ended with an error, which is in " + log
                        + ". On Linux it needs a display that it may use, and GTK 3 (Debian: libgtk-3-0).";
        };
    }
}
