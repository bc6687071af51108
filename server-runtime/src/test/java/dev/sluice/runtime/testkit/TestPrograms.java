package dev.sluice.runtime.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Fetches and runs the programs that only tests need. */
final class TestPrograms {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private TestPrograms() {}

    static Path cache() {
        return Home.of(System.getenv()).cache();
    }

    /** The folder of a conda-forge package's programs. It is fetched into {@code prefix} once. */
    static synchronized Path fetch(String condaPackage, Path prefix) {
        Path whole = prefix.resolve(".complete");
        if (Files.notExists(whole)) {
            Path fetcher = new ProgramInstaller(cache(), System.getenv())
                    .fetcher()
                    .orElseThrow(() -> new AssertionError("Install micromamba, which fetches " + condaPackage + "."));
            PrivateFiles.deleteFolder(prefix);
            run(
                    PrivateFiles.folder(Objects.requireNonNull(prefix.getParent())),
                    List.of(
                            fetcher.toString(),
                            "create",
                            "--yes",
                            "--prefix",
                            prefix.toString(),
                            "--override-channels",
                            "--channel",
                            "conda-forge",
                            condaPackage));
            PrivateFiles.write(whole, "");
        }
        return prefix.resolve("bin");
    }

    /** Fails the test if the program fails. */
    static void run(Path folder, List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s said: %s", command, output)
                    .isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
