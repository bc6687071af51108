package dev.sluice.installer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.file.PathUtils;

/** The fetcher that is shipped, from conda-forge's package. */
final class Micromamba {
    private static final String PACKAGE = "micromamba=2.9.0";

    private Micromamba() {}

    static void copyTo(Path app, Path prefix, ProgramRunner tools) throws IOException, InterruptedException {
        Path unpacked = fetch(prefix, tools);
        Path program = unpacked.resolve(File.separatorChar == '/' ? "bin/micromamba" : "Library/bin/micromamba.exe");
        Files.copy(program, app.resolve(program.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
        PathUtils.copyDirectory(unpacked.resolve("info/licenses"), app.resolve("legal/micromamba"));
    }

    /** Gives the package as it was published. Installing it writes this machine's folder into the program. */
    private static Path fetch(Path prefix, ProgramRunner tools) throws IOException, InterruptedException {
        Path cache = Home.of(System.getenv()).cache();
        Path fetcher = new ProgramInstaller(cache, System.getenv())
                .fetcher()
                .orElseThrow(() -> new SetupException("Packaging needs micromamba, mamba or conda. Install one."));
        ProcessBuilder create = tools.command(
                ProgramInstaller.fetchCommand(fetcher, prefix, PACKAGE).toArray());
        create.environment().put("CONDA_PKGS_DIRS", cache.resolve("packages").toString());
        tools.run(create);
        try (DirectoryStream<Path> records = Files.newDirectoryStream(prefix.resolve("conda-meta"), "micromamba-*")) {
            JsonNode record = Json.read(Files.readString(records.iterator().next()), JsonNode.class);
            return Path.of(record.required("extracted_package_dir").asText());
        }
    }
}
