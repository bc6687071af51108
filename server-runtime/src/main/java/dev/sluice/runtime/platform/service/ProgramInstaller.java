package dev.sluice.runtime.platform.service;

import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds a program in the cache or on the PATH, and else fetches it from conda-forge into the cache. */
public final class ProgramInstaller {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(1);
    private static final String COMPLETE_MARKER = ".complete";

    private final Path cache;
    private final Map<String, String> environment;
    private final Optional<Path> shipped;

    /** An installed Sluice names its own micromamba in a system property. */
    public ProgramInstaller(Path cache, Map<String, String> environment) {
        this(
                cache,
                environment,
                Optional.ofNullable(System.getProperty("sluice.micromamba")).map(Path::of));
    }

    ProgramInstaller(Path cache, Map<String, String> environment, Optional<Path> shipped) {
        this.shipped = shipped;
        this.cache = cache;
        this.environment = environment;
    }

    public Optional<Path> find(Program program) {
        Path fetched = folder(program).resolve("bin").resolve(program.executable());
        return Files.exists(folder(program).resolve(COMPLETE_MARKER)) && Files.isExecutable(fetched)
                ? Optional.of(fetched)
                : onPath(program.executable());
    }

    /** The tool that fetches programs. Installers often make it a shell function and name the file in a variable. */
    public Optional<Path> fetcher() {
        return shipped.filter(ProgramInstaller::runnable)
                .or(() -> Stream.of("micromamba", "mamba", "conda")
                        .flatMap(name -> onPath(name).stream())
                        .findFirst())
                .or(() -> Stream.of("MAMBA_EXE", "CONDA_EXE")
                        .filter(environment::containsKey)
                        .map(name -> Path.of(environment.getOrDefault(name, "")))
                        .filter(ProgramInstaller::runnable)
                        .findFirst());
    }

    /** The command that installs a package of conda-forge into the folder {@code prefix}. */
    public static List<String> fetchCommand(Path fetcher, Path prefix, String condaPackage) {
        return List.of(
                fetcher.toString(),
                "create",
                "--yes",
                "--prefix",
                prefix.toString(),
                "--override-channels",
                "--channel",
                "conda-forge",
                condaPackage);
    }

    public static String noFetcher(Program program) {
        return program.title() + " is not installed and cannot be fetched: install micromamba (or mamba or conda), or"
                + " put " + program.executable() + " on the PATH.";
    }

    /**
     * Finds or fetches the program. Homes share the cache, so one process fetches at a time, and it discards what an
     * interrupted fetch left.
     */
    public Path obtain(Program program, Consumer<String> progress) throws InterruptedException {
        Optional<Path> found = find(program);
        if (found.isPresent()) {
            return found.get();
        }
        Path fetcher = fetcher().orElseThrow(() -> new SetupException(noFetcher(program)));
        Path all = cache.resolve("programs");
        try (FileChannel lock = FileChannel.open(
                Files.createDirectories(all).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                progress.accept("Waiting for another Sluice that is fetching programs.");
                lock.lock();
            }
            if (find(program).isEmpty()) {
                fetch(program, fetcher, progress);
            }
        } catch (IOException e) {
            throw PrivateFiles.unwritable(all, e);
        }
        return find(program)
                .orElseThrow(() -> new SetupException(program.condaPackage() + " holds no " + program.executable()
                        + " for this machine. Install it yourself and put it on the PATH."));
    }

    private void fetch(Program program, Path fetcher, Consumer<String> progress) throws InterruptedException {
        progress.accept("Fetching " + program.title() + " into " + cache + ". This happens once.");
        Path log = cache.resolve("programs/fetch.log");
        Path pidFile = cache.resolve("programs/fetch.pid");
        ChildProcess.endRecorded(pidFile);
        PrivateFiles.deleteFolder(folder(program));
        PrivateFiles.delete(log);
        Map<String, String> variables = new HashMap<>(environment);
        Path packages = cache.resolve("packages");
        variables.put("CONDA_PKGS_DIRS", packages.toString());
        List<String> command = fetchCommand(fetcher, folder(program), program.condaPackage());
        var fetch = new FetchProgress(log, packages);
        try (ChildProcess child = ChildProcess.start(command, variables, cache, log, pidFile)) {
            String reported = "";
            while (!child.process().waitFor(PROGRESS_INTERVAL)) {
                String now = fetch.progress();
                if (!now.equals(reported)) {
                    progress.accept("  " + program.title() + ": " + now);
                    reported = now;
                }
            }
            if (child.process().exitValue() != 0) {
                String why = fetch.lastError()
                        .orElse(fetcher.getFileName() + " ended with status "
                                + child.process().exitValue());
                throw new SetupException(program.title() + " could not be fetched from conda-forge: "
                        + why.replaceFirst("\\.$", "") + ". Check the network and the free disk space, then try again; "
                        + log + " has the details.");
            }
        }
        PrivateFiles.write(folder(program).resolve(COMPLETE_MARKER), "");
    }

    private Path folder(Program program) {
        return cache.resolve("programs").resolve(program.condaPackage().replace('=', '-'));
    }

    private Optional<Path> onPath(String name) {
        return Arrays.stream(environment.getOrDefault("PATH", "").split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(ProgramInstaller::runnable)
                .findFirst();
    }

    private static boolean runnable(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }
}
