package dev.sluice.domain.home;

import com.fasterxml.jackson.core.JacksonException;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The file in which a running runtime records its process and its address.
 *
 * @param url null until the runtime is ready
 */
public record PidFile(ProcessId process, @Nullable String url) {
    public static Path file(Home home) {
        return home.run().resolve("runtime.json");
    }

    /** Empty if no runtime is running in the home. A file that a killed runtime left is ignored. */
    public static Optional<PidFile> read(Home home) {
        try {
            PidFile pidFile = Json.MAPPER.readValue(Files.readAllBytes(file(home)), PidFile.class);
            return Optional.of(pidFile).filter(found -> found.process().alive());
        } catch (NoSuchFileException | JacksonException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw ApiException.invalid("The home " + home.root()
                    + " cannot be read. Run as its owner, or set SLUICE_HOME to a folder of your own.");
        }
    }
}
