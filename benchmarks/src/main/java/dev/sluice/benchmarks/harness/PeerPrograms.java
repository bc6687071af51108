package dev.sluice.benchmarks.harness;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Fetches the programs that Sluice is measured against, and runs programs to their end. */
public final class PeerPrograms {
    private PeerPrograms() {}

    public static Path cache() {
        return Home.of(System.getenv()).cache();
    }

    /** The folder of a conda-forge package's programs. It is fetched into a folder under {@code parent} once. */
    public static Path fetch(String condaPackage, Path parent) throws IOException, InterruptedException {
        Path prefix = parent.resolve(condaPackage.replace('=', '-'));
        Path whole = prefix.resolve(".complete");
        if (!Files.exists(whole)) {
            Path fetcher = new ProgramInstaller(cache(), System.getenv())
                    .fetcher()
                    .orElseThrow(() -> new IOException("Install micromamba, which fetches " + condaPackage + "."));
            run(Files.createDirectories(parent), ProgramInstaller.fetchCommand(fetcher, prefix, condaPackage));
            Files.writeString(whole, "");
        }
        return prefix.resolve("bin");
    }

    public static String run(Path folder, List<String> command) throws IOException, InterruptedException {
        return run(new ProcessBuilder(command).directory(folder.toFile()));
    }

    /** Gives what the program printed, and throws if it failed. */
    public static String run(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(program.command().getFirst() + " failed: " + output);
        }
        return output.strip();
    }
}
