package dev.sluice.domain.home;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The folder in which one runtime keeps its settings, secrets, data and logs. Several can run side by side.
 *
 * @param cache downloaded programs, shared by all homes
 */
public record Home(Path root, Path cache) {
    /** From SLUICE_HOME and SLUICE_CACHE, else the platform's data and cache folders. Creates nothing. */
    public static Home of(Map<String, String> environment) {
        return of(environment, System.getProperty("os.name"));
    }

    static Home of(Map<String, String> environment, String system) {
        Function<String, Optional<Path>> folder = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(value -> Path.of(value).toAbsolutePath().normalize());
        Path user = folder.apply("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
        Path data;
        Path cache;
        if (system.startsWith("Mac")) {
            data = user.resolve("Library/Application Support/Sluice");
            cache = user.resolve("Library/Caches/Sluice");
        } else {
            data = folder.apply("XDG_DATA_HOME")
                    .orElse(user.resolve(".local/share"))
                    .resolve("sluice");
            cache = folder.apply("XDG_CACHE_HOME")
                    .orElse(user.resolve(".cache"))
                    .resolve("sluice");
        }
        return new Home(
                folder.apply("SLUICE_HOME").orElse(data),
                folder.apply("SLUICE_CACHE").orElse(cache));
    }

    public Path settingsFile() {
        return root.resolve("application.yaml");
    }

    /** One file for each secret, readable by the owner alone. */
    public Path secrets() {
        return root.resolve("secrets");
    }

    public Path adminTokenFile() {
        return secrets().resolve("admin-token");
    }

    /** One folder for each managed service. */
    public Path data() {
        return root.resolve("data");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /** The files that matter only while the runtime runs: its lock, its address and its process ids. */
    public Path run() {
        return root.resolve("run");
    }
}
