package dev.sluice.installer;

import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The classes that a start needs, ready parsed and verified. They are made from the very jars beside which they are
 * shipped, and Java does without them if a jar's size or time has changed since.
 */
final class ClassCaches {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration QUIET = Duration.ofSeconds(3);

    private final Path image;
    private final Path training;
    private final ProgramRunner tools;
    private final Map<String, String> variables;

    ClassCaches(Path image, Path training, ProgramRunner tools) {
        this.image = image;
        this.training = training;
        this.tools = tools.in(image.resolve("lib/app"));
        this.variables = Map.of(
                "SLUICE_HOME",
                training.resolve("home").toString(),
                "SLUICE_CACHE",
                Home.of(System.getenv()).cache().toString());
    }

    void make() throws IOException, InterruptedException {
        Files.createDirectories(training);
        Process runtime = tools.start(sluice("serve", "--port=0"));
        try {
            while (PidFile.read(Home.of(variables))
                    .filter(it -> it.url() != null)
                    .isEmpty()) {
                if (runtime.waitFor(POLL)) {
                    throw tools.failure("The packaged runtime");
                }
            }
            tools.run(sluice("demo"));
            openConsole();
        } finally {
            runtime.destroy();
            runtime.waitFor();
        }
        Process first = dump("runtime", "serve", "demo");
        Process second = dump("console", "console");
        tools.await(first, "Caching the runtime's classes");
        tools.await(second, "Caching the console's classes");
    }

    /** Keeps the console open, with no display, until it loads no more classes. */
    private void openConsole() throws InterruptedException {
        Process console = tools.start(java(
                "console",
                "-Dglass.platform=headless",
                "-Dprism.order=sw",
                "-cp",
                "console.jar",
                "dev.sluice.desktop.boot.ConsoleMain"));
        try {
            long listed;
            do {
                listed = list("console").toFile().length();
                if (console.waitFor(QUIET)) {
                    Packages.say(
                            "The console cannot run here, which needs GTK 3, so the packaged one starts more slowly.");
                    return;
                }
            } while (listed == 0 || list("console").toFile().length() > listed);
        } finally {
            console.destroy();
            console.waitFor();
        }
    }

    private Process dump(String program, String... runs) throws IOException {
        Set<String> lines = new LinkedHashSet<>();
        for (String run : runs) {
            // Each class list has its own ids, which are dropped so that lists can be joined.
            Files.readAllLines(list(run)).stream()
                    .filter(line -> !line.contains(" source: "))
                    .forEach(line -> lines.add(line.replaceFirst(" id: \\d+$", "")));
        }
        Path merged = Files.write(training.resolve(program + ".merged"), lines);
        return tools.start(tools.command(
                image.resolve("lib/runtime/bin/java"),
                "-Xshare:dump",
                "-XX:+UseG1GC",
                "-XX:SharedClassListFile=" + merged,
                "-XX:SharedArchiveFile=" + program + ".jsa",
                "-cp",
                // The cache records this path, so it must say nothing of this machine. Java allows for a move.
                "/proc/self/cwd/" + program + ".jar"));
    }

    private ProcessBuilder sluice(String command, String... options) {
        ProcessBuilder builder = java(command, "-cp", "runtime.jar", "dev.sluice.runtime.cli.Main", command);
        builder.command().addAll(List.of(options));
        return builder;
    }

    private ProcessBuilder java(String run, String... arguments) {
        ProcessBuilder builder = tools.command(
                image.resolve("lib/runtime/bin/java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:DumpLoadedClassList=" + list(run));
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().removeIf(name -> name.startsWith("SLUICE_") || name.equals("DISPLAY"));
        builder.environment().putAll(variables);
        return builder;
    }

    private Path list(String run) {
        return training.resolve(run + ".classes");
    }
}
